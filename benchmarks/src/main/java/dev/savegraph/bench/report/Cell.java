package dev.savegraph.bench.report;

import dev.savegraph.bench.Serializer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The figures of one workload at one size, on one JDK. */
record Cell(String jdk, String workload, int objects, List<Figure> figures) {
  static List<Cell> of(List<Figure> figures) {
    Map<List<?>, Cell> cells = new LinkedHashMap<>();
    for (Figure each : figures) {
      cells
          .computeIfAbsent(
              List.of(each.jdk(), each.workload(), each.objects()),
              unused -> new Cell(each.jdk(), each.workload(), each.objects(), new ArrayList<>()))
          .figures()
          .add(each);
    }
    return List.copyOf(cells.values());
  }

  static Map<String, List<Cell>> byJdk(List<Cell> cells) {
    return cells.stream()
        .collect(Collectors.groupingBy(Cell::jdk, TreeMap::new, Collectors.toList()));
  }

  /** Text is left out of the means of speed, as its time is that of the JDK's coder. */
  static List<Cell> withoutText(List<Cell> cells) {
    return cells.stream().filter(cell -> !cell.workload.equals("text")).toList();
  }

  static double geometricMean(List<Cell> cells, ToDoubleFunction<Cell> value) {
    return Math.exp(cells.stream().mapToDouble(value).map(Math::log).average().orElseThrow());
  }

  String label() {
    return Plan.REAL.contains(workload)
        ? workload
        : String.format(Locale.ROOT, "%s %,d", workload, objects);
  }

  /** The median over the JVMs that measured it, or NaN if none did. */
  double get(String contender, String name) {
    double[] values =
        figures.stream()
            .filter(each -> each.contender().equals(contender) && each.name().equals(name))
            .mapToDouble(Figure::value)
            .sorted()
            .toArray();
    return values.length == 0 ? Double.NaN : values[values.length / 2];
  }

  double ours(String name) {
    return get(Serializer.SAVEGRAPH, name);
  }

  /** The set-up of Fory or Kryo with the lowest figure. */
  String bestPeer(String name) {
    return figures.stream()
        .map(Figure::contender)
        .filter(each -> each.startsWith("fory") || each.startsWith("kryo"))
        .distinct()
        .min(Comparator.comparingDouble(each -> get(each, name)))
        .orElseThrow();
  }

  double peer(String name) {
    return get(bestPeer(name), name);
  }

  /** How many times faster than the faster peer Savegraph is. */
  double ratio(String name) {
    return ratio(Serializer.SAVEGRAPH, name);
  }

  double ratio(String contender, String name) {
    return peer(name) / get(contender, name);
  }
}
