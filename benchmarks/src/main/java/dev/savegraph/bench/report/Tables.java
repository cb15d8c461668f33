package dev.savegraph.bench.report;

import dev.savegraph.bench.Serializer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Writes a part's figures as Markdown. */
final class Tables {
  private static final Map<String, String> OTHERS =
      Map.of(
          "java",
          "Java serialization",
          "protobuf",
          "Protobuf",
          "savegraph-existing",
          "Savegraph on existing classes");

  private final StringBuilder text = new StringBuilder();

  private Tables() {}

  static String of(String part, List<Figure> figures) {
    Tables tables = new Tables();
    if (part.equals("warm")) {
      tables.text.append(
          "\n![Savegraph's speed as a multiple of the faster peer's](performance.svg)\n");
    }
    Cell.byJdk(Cell.of(figures))
        .forEach(
            (jdk, cells) -> {
              tables.text.append(
                  "\n**" + jdk + "**, " + cells.get(0).figures().get(0).machine() + ":\n");
              switch (part) {
                case "warm" -> {
                  tables.warm(cells);
                  tables.context(cells);
                }
                case "small", "untuned" -> tables.warm(cells);
                case "first" -> tables.first(cells);
                case "packed" -> tables.packed(cells);
                case "heap" -> tables.heap(cells);
                case "scale" -> tables.scale(cells.get(0), cells.get(1));
                default -> tables.features(cells.get(0));
              }
            });
    return tables.text.append('\n').toString();
  }

  private void warm(List<Cell> cells) {
    head("workload", "save", "Fory", "Kryo", "ratio", "load", "Fory", "Kryo", "ratio", "deep copy");
    for (Cell cell : cells) {
      List<String> row = new ArrayList<>(List.of(cell.label()));
      for (String name : List.of("save", "load")) {
        row.addAll(
            List.of(
                time(cell.ours(name)),
                time(cell.get("fory", name)),
                time(cell.get("kryo", name)),
                speed(cell.ratio(name))));
      }
      row.add(time(cell.get("copy", "copy")));
      row(row.toArray(String[]::new));
    }
    if (cells.size() > 1) {
      row("geometric mean", "", "", "", mean(cells, "save"), "", "", "", mean(cells, "load"), "");
    }
  }

  private void context(List<Cell> cells) {
    head("workload", "snapshot", "faster peer's save", "ratio");
    for (Cell cell : cells) {
      double snapshot = cell.ours("snapshot");
      if (!Double.isNaN(snapshot)) {
        row(
            cell.label(),
            time(snapshot),
            time(cell.peer("save")),
            speed(cell.peer("save") / snapshot));
      }
    }
    if (cells.stream().allMatch(cell -> Double.isNaN(cell.get("java", "save")))) {
      return;
    }
    head(
        "workload",
        "also timed",
        "save",
        "against the faster peer",
        "load",
        "against the faster peer");
    for (Cell cell : cells) {
      new TreeMap<>(OTHERS)
          .forEach(
              (contender, title) -> {
                double save = cell.get(contender, "save");
                double load = cell.get(contender, "load");
                if (!Double.isNaN(save)) {
                  row(
                      cell.label(),
                      title,
                      time(save),
                      times(cell.peer("save") / save),
                      time(load),
                      times(cell.peer("load") / load));
                }
              });
    }
  }

  private void first(List<Cell> cells) {
    head("workload", "first", "Savegraph", "Fory", "Fory, interpreted", "Kryo", "ratio");
    for (Cell cell : cells) {
      for (String name : List.of("save", "load", "save alone", "load alone")) {
        row(
            cell.label(),
            name,
            time(cell.ours(name)),
            time(cell.get("fory", name)),
            time(cell.get("fory-interpreted", name)),
            time(cell.get("kryo", name)),
            speed(cell.ratio(name)));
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
    head("task", "time");
    cell.figures().forEach(figure -> row(figure.name(), time(figure.value())));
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
