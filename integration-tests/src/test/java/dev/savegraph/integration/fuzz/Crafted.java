package dev.savegraph.integration.fuzz;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A sealed file of the schema {@code Fuzzed}, made of columns that nothing checks. */
final class Crafted {
  final List<String> strings = new ArrayList<>(List.of("", "main"));
  final List<OutsideTarget> outside = new ArrayList<>();
  final Schema schema;
  private final String descriptors;
  private final Layouts layouts;
  private final Map<String, ClassRange> byName = new HashMap<>();
  private final List<ClassRange> ranges;

  /** {@code counts} has the number of objects of each class, or of a box such as {@code $map}. */
  Crafted(int version, String descriptors, Map<String, Integer> counts) {
    this.descriptors = descriptors;
    schema = SchemaText.parse("Fuzzed", version, descriptors);
    layouts = new Layouts(schema);
    List<ClassDef> classes =
        ClassRange.inIdOrder(schema, counts.keySet().stream().map(this::find).toList());
    ranges =
        ClassRange.number(
            classes,
            classes.stream().mapToInt(type -> counts.getOrDefault(type.name(), 0)).toArray());
    for (ClassRange range : ranges) {
      byName.put(range.type().name(), range);
      Column[] empty = new TableColumn(layouts.of(range.type())).children();
      System.arraycopy(empty, 0, range.columns(), 0, empty.length);
    }
  }

  private ClassDef find(String name) {
    return Boxes.BUILT_IN.stream()
        .filter(box -> box.name().equals(name))
        .findAny()
        .orElseGet(() -> schema.classDef(name));
  }

  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count)
        .mapToObj(i -> line.apply(i) + "\n")
        .collect(Collectors.joining());
  }

  /** Adds rows to the vector at a path of positions: a field, a part of that, and so on. */
  Crafted fill(String type, int rows, IntUnaryOperator value, int... path) {
    Column column = byName.get(type).columns()[path[0]];
    for (int i = 1; i < path.length; i++) {
      column = ((TableColumn) column).children()[path[i]];
    }
    VectorColumn vector = (VectorColumn) column;
    for (int first = vector.grow(rows), row = 0;
        vector.array() instanceof int[] ints && row < rows;
        row++) {
      ints[first + row] = value.applyAsInt(row);
    }
    return this;
  }

  /** The file, whose one root has this ID. */
  byte[] toBytes(int root) {
    TableColumn roots = (TableColumn) Column.empty(layouts.of(Layouts.ROOTS));
    roots.ends().add(1);
    ((VectorColumn) roots.keys()).add(1);
    ((VectorColumn) roots.values()).add(root);
    ColumnGraph graph =
        new ColumnGraph(layouts, ranges, strings.toArray(String[]::new), roots, outside);
    return SaveWriter.write(
        graph, descriptors, FileSummary.EMPTY, List.of(), false, Long.MAX_VALUE);
  }
}
