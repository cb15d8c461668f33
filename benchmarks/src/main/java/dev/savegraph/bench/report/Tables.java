package dev.savegraph.bench.report;

import dev.savegraph.bench.Serializer;
import dev.savegraph.bench.trial.FeatureTrials;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Writes a part's figures as Markdown. */
final class Tables {
  private static final List<String> CALLS = List.of("save", "load");

  private static final List<String> GUESTS =
      List.of(Serializer.EXISTING, "fory-shipped", "kryo-shipped", "java", "protobuf");

  private final StringBuilder text = new StringBuilder();

  private Tables() {}

  static String of(String part, List<Figure> figures) {
    Tables tables = new Tables();
    if (part.equals("warm")) {
      tables.text.append(
          "\n![Savegraph's speed as a multiple of the faster peer's](performance.svg)\n");
    }
    boolean isFirst = true;
    for (List<Cell> cells : Cell.byJdk(Cell.of(figures)).values()) {
      Cell any = cells.get(0);
      tables.text.append("\n**" + any.jdk() + "**, " + any.figures().get(0).machine() + ":\n");
      if (!isFirst && List.of("warm", "small", "untuned").contains(part)) {
        tables.ratios(cells);
      } else {
        tables.whole(part, cells);
      }
      isFirst = false;
    }
    return tables.text.append('\n').toString();
  }

  private void whole(String part, List<Cell> cells) {
    switch (part) {
      case "warm" -> {
        warm(cells);
        guests(cells);
        coder(cells);
      }
      case "summary" -> summary(cells);
      case "small", "untuned" -> warm(cells);
      case "first" -> first(cells);
      case "packed" -> packed(cells);
      case "heap" -> heap(cells);
      case "scale" -> scale(cells.get(0), cells.get(1));
      default -> features(cells.get(0));
    }
  }

  /** For a further JDK, whose times would double the page. */
  private void ratios(List<Cell> cells) {
    head("save / load", "ratio", "one thread", "existing classes", "time over the coder's");
    for (Cell cell : cells) {
      row(
          cell.label(),
          speed(cell.ratio("save")) + " / " + speed(cell.ratio("load")),
          pair(name -> cell.ratio(Serializer.ONE_THREAD, name)),
          pair(name -> cell.ratio(Serializer.EXISTING, name)),
          pair(name -> cell.ours(name) / cell.get(Serializer.CODER, name)));
    }
    List<Cell> counted = Cell.withoutText(cells);
    List<Cell> bound =
        cells.stream()
            .filter(cell -> !Double.isNaN(cell.get(Serializer.EXISTING, "save")))
            .toList();
    if (counted.size() > 1) {
      row(
          "mean, as above",
          mean(counted, "save") + " / " + mean(counted, "load"),
          pair(name -> mean(counted, Serializer.ONE_THREAD, name)),
          bound.isEmpty() ? "" : pair(name -> mean(bound, Serializer.EXISTING, name)),
          "");
    }
  }

  private void warm(List<Cell> cells) {
    head(
        "workload",
        "save",
        "Fory",
        "Kryo",
        "ratio",
        "one thread",
        "load",
        "Fory",
        "Kryo",
        "ratio",
        "one thread",
        "deep copy");
    for (Cell cell : cells) {
      List<String> row = new ArrayList<>(List.of(cell.label()));
      for (String name : CALLS) {
        row.addAll(
            List.of(
                time(cell.ours(name)),
                time(cell.get("fory", name)),
                time(cell.get("kryo", name)),
                speed(cell.ratio(name)),
                times(cell.ratio(Serializer.ONE_THREAD, name))));
      }
      row.add(time(cell.get("copy", "copy")));
      row(row.toArray(String[]::new));
    }
    List<Cell> counted = Cell.withoutText(cells);
    if (counted.size() > 1) {
      List<String> row =
          new ArrayList<>(List.of(counted.size() < cells.size() ? "mean without text" : "mean"));
      for (String name : CALLS) {
        row.addAll(
            List.of(
                "",
                "",
                "",
                mean(counted, name),
                times(mean(counted, Serializer.ONE_THREAD, name))));
      }
      row.add("");
      row(row.toArray(String[]::new));
    }
  }

  /** For the README. */
  private void summary(List<Cell> cells) {
    head("graph", "save", "load");
    for (Cell cell : cells) {
      if (List.of("town", "text").contains(cell.workload()) && cell.objects() <= 100_000) {
        row(cell.label(), speed(cell.ratio("save")), speed(cell.ratio("load")));
      }
    }
    List<Cell> counted = Cell.withoutText(cells);
    row(
        "geometric mean of the " + counted.size() + " graphs other than text",
        mean(counted, "save"),
        mean(counted, "load"));
  }

  private void guests(List<Cell> all) {
    List<Cell> cells = all.stream().filter(cell -> !Double.isNaN(cell.ours("snapshot"))).toList();
    head(
        "save / load",
        "snapshot",
        "existing classes",
        "Fory as shipped",
        "Kryo as shipped",
        "Java serialization",
        "Protobuf");
    for (Cell cell : cells) {
      List<String> row =
          new ArrayList<>(List.of(cell.label(), times(cell.peer("save") / cell.ours("snapshot"))));
      GUESTS.forEach(guest -> row.add(pair(name -> cell.ratio(guest, name))));
      row(row.toArray(String[]::new));
    }
    List<String> row = new ArrayList<>(List.of("mean of these", ""));
    GUESTS.forEach(guest -> row.add(pair(name -> mean(cells, guest, name))));
    row(row.toArray(String[]::new));
  }

  private void coder(List<Cell> cells) {
    head("save / load", "time as a multiple of the JDK's coder alone", "one thread");
    for (Cell cell : cells) {
      if (!Double.isNaN(cell.get(Serializer.CODER, "save"))) {
        row(
            cell.label(),
            pair(name -> cell.ours(name) / cell.get(Serializer.CODER, name)),
            pair(name -> cell.get(Serializer.ONE_THREAD, name) / cell.get(Serializer.CODER, name)));
      }
    }
  }

  private static String pair(ToDoubleFunction<String> ratio) {
    double save = ratio.applyAsDouble("save");
    return Double.isNaN(save) ? "" : times(save) + " / " + times(ratio.applyAsDouble("load"));
  }

  private static double mean(List<Cell> cells, String contender, String name) {
    return Cell.geometricMean(cells, cell -> cell.ratio(contender, name));
  }

  private void first(List<Cell> cells) {
    head(
        "workload",
        "first",
        "Savegraph",
        "Fory",
        "Fory, interpreted",
        "Kryo",
        "ratio",
        "ratio alone");
    for (Cell cell : cells) {
      for (String name : CALLS) {
        List<String> row = new ArrayList<>(List.of(cell.label(), name));
        for (String who : List.of(Serializer.SAVEGRAPH, "fory", "fory-interpreted", "kryo")) {
          row.add(time(cell.get(who, name)) + " (" + time(cell.get(who, name + " alone")) + ")");
        }
        row.addAll(List.of(speed(cell.ratio(name)), speed(cell.ratio(name + " alone"))));
        row(row.toArray(String[]::new));
      }
    }
  }

  private void packed(List<Cell> cells) {
    head(
        "workload",
        "plain",
        "packed",
        "smallest peer",
        "after zstd",
        "size ratio",
        "packed save",
        "peer and deflate",
        "ratio",
        "packed load");
    for (Cell cell : cells) {
      row(
          cell.label(),
          size(cell.ours("plain bytes")),
          size(cell.ours("bytes")),
          cell.bestPeer("bytes"),
          size(cell.peer("bytes")),
          times(1 / cell.ratio("bytes")),
          time(cell.ours("save")),
          time(cell.peer("save")),
          speed(cell.ratio("save")),
          time(cell.ours("load")));
    }
    row(
        "geometric mean",
        "",
        "",
        "",
        "",
        times(1 / Cell.geometricMean(cells, cell -> cell.ratio("bytes"))),
        "",
        "",
        mean(cells, "save"),
        "");
  }

  private void heap(List<Cell> cells) {
    head("workload", "file", "`save` to a file", "`toBytes`", "`load` from a file");
    for (Cell cell : cells) {
      row(
          cell.label(),
          size(cell.ours("bytes")),
          times(cell.ours("save")),
          times(cell.ours("toBytes")),
          times(cell.ours("load")));
    }
  }

  private void scale(Cell small, Cell large) {
    head("per object", small.label(), large.label(), "growth");
    for (String name : List.of("save", "load", "copy")) {
      String contender = name.equals("copy") ? name : Serializer.SAVEGRAPH;
      double before = small.get(contender, name) / small.objects();
      double after = large.get(contender, name) / large.objects();
      row(name, time(before), time(after), times(after / before));
    }
  }

  private void features(Cell cell) {
    head("task", "time", "task", "time");
    List<String> paired =
        List.of(
            FeatureTrials.KNOWN, FeatureTrials.DORMANT, FeatureTrials.SMALL, FeatureTrials.LARGE);
    List<Figure> all =
        cell.figures().stream().filter(each -> !paired.contains(each.contender())).toList();
    for (int i = 0; i < all.size(); i += 2) {
      Figure next = i + 1 < all.size() ? all.get(i + 1) : null;
      row(
          all.get(i).name(),
          time(all.get(i).value()),
          next == null ? "" : next.name(),
          next == null ? "" : time(next.value()));
    }
    pairs(cell, "a load and a save of 100,000 objects", FeatureTrials.KNOWN, FeatureTrials.DORMANT);
    pairs(cell, "growth", FeatureTrials.SMALL, FeatureTrials.LARGE);
  }

  /** The figures that two contenders both have, and their ratio. */
  private void pairs(Cell cell, String title, String first, String second) {
    head(title, first, second, "ratio");
    for (Figure figure : cell.figures()) {
      if (figure.contender().equals(first)) {
        double other = cell.get(second, figure.name());
        row(figure.name(), time(figure.value()), time(other), times(other / figure.value()));
      }
    }
  }

  private void head(String... titles) {
    text.append('\n');
    row(titles);
    text.append("|---|").append("--:|".repeat(titles.length - 1)).append('\n');
  }

  private void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static String mean(List<Cell> cells, String name) {
    return speed(Cell.geometricMean(cells, cell -> cell.ratio(name)));
  }

  private static String speed(double ratio) {
    return ratio < 1 ? "**" + times(ratio) + ", slower**" : times(ratio);
  }

  static String times(double ratio) {
    if (Double.isNaN(ratio)) {
      return "";
    }
    return Double.isInfinite(ratio) ? "8× or more" : String.format(Locale.ROOT, "%.2f×", ratio);
  }

  private static String size(double bytes) {
    return String.format(Locale.ROOT, "%,.0f kB", bytes / 1000);
  }

  private static String time(double seconds) {
    if (Double.isNaN(seconds)) {
      return "";
    }
    double value = seconds * 1e9;
    for (String unit : List.of("ns", "µs", "ms")) {
      if (value < 999.5) {
        return String.format(Locale.ROOT, "%.3g %s", value, unit);
      }
      value /= 1000;
    }
    return String.format(Locale.ROOT, "%.3g s", value);
  }
}
