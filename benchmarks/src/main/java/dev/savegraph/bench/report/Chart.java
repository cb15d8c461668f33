package dev.savegraph.bench.report;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Draws each cell's ratio as a bar from 1×, on a logarithmic scale: saves left, loads right. */
final class Chart {
  private static final List<String> COLORS = List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7");
  private static final int LABELS = 150;
  private static final int PANEL = 350;
  private static final int GAP = 20;
  private static final int TOP = 84;
  private static final int BAR = 11;
  private static final String MEAN = "mean without text";

  private final StringBuilder svg = new StringBuilder();
  private final Map<String, List<Cell>> series;
  private final List<String> rows;
  private final int rowHeight;
  private final int bottom;
  private final double lowest;
  private final double highest;

  private Chart(List<Cell> cells) {
    series = Cell.byJdk(cells);
    rows = Stream.concat(cells.stream().map(Cell::label).distinct(), Stream.of(MEAN)).toList();
    rowHeight = BAR * series.size() + 8;
    bottom = TOP + rowHeight * rows.size();
    var ratios =
        cells.stream()
            .flatMapToDouble(cell -> DoubleStream.of(cell.ratio("save"), cell.ratio("load")))
            .summaryStatistics();
    lowest = Math.min(0.7, ratios.getMin() / 1.2);
    highest = Math.max(2, ratios.getMax()) * 1.6;
  }

  static String of(List<Cell> cells) {
    return new Chart(cells).draw();
  }

  private String draw() {
    int width = LABELS + 2 * (PANEL + GAP);
    svg.append(
        "<svg xmlns='http://www.w3.org/2000/svg' width='"
            + width
            + "' height='"
            + (bottom + 28)
            + "' font-family='sans-serif'>\n");
    rect(0, 0, width, bottom + 28, "white");
    text(10, 22, 15, "start", "Savegraph's speed as a multiple of the faster of Fory and Kryo");
    int index = 0;
    for (String jdk : series.keySet()) {
      rect(10 + 120 * index, 35, BAR, BAR, color(index));
      text(26 + 120 * index++, 45, 12, "start", jdk);
    }
    for (int row = 0; row < rows.size(); row++) {
      rect(0, TOP + row * rowHeight, width, rowHeight, row % 2 == 0 ? "#f4f4f4" : "white");
      text(LABELS - 10, TOP + (row + 0.5) * rowHeight + 4, 12, "end", rows.get(row));
    }
    panel("save", LABELS);
    panel("load", LABELS + PANEL + GAP);
    return svg.append("</svg>\n").toString();
  }

  private void panel(String name, int left) {
    text(left + PANEL / 2.0, TOP - 10, 14, "middle", name);
    for (int power = -6; power <= 8; power++) {
      double tick = Math.scalb(1.0, power);
      if (tick >= lowest && tick <= highest) {
        rect(left + x(tick), TOP, 1, bottom - TOP, power == 0 ? "#333333" : "#d0d0d0");
        text(
            left + x(tick),
            bottom + 16,
            11,
            "middle",
            (power < 0 ? "1/" + (1 << -power) : "" + (1 << power)) + "×");
      }
    }
    int index = 0;
    for (List<Cell> cells : series.values()) {
      for (Cell cell : cells) {
        bar(left, cell.label(), index, cell.ratio(name));
      }
      bar(
          left,
          MEAN,
          index++,
          Cell.geometricMean(Cell.withoutText(cells), cell -> cell.ratio(name)));
    }
  }

  private void bar(int left, String row, int index, double ratio) {
    int y = TOP + rows.indexOf(row) * rowHeight + 4 + index * BAR;
    rect(left + Math.min(x(1), x(ratio)), y, Math.abs(x(ratio) - x(1)), BAR - 1, color(index));
    text(left + Math.max(x(1), x(ratio)) + 4, y + 9, 10, "start", Tables.times(ratio));
  }

  private double x(double ratio) {
    return PANEL * Math.log(ratio / lowest) / Math.log(highest / lowest);
  }

  private static String color(int index) {
    return COLORS.get(index % COLORS.size());
  }

  private void rect(double x, double y, double width, double height, String color) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>\n",
            x,
            y,
            width,
            height,
            color));
  }

  private void text(double x, double y, int size, String anchor, String text) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<text x='%.1f' y='%.1f' font-size='%d' text-anchor='%s'>%s</text>\n",
            x,
            y,
            size,
            anchor,
            text));
  }
}
