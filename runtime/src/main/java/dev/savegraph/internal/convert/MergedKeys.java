package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Fault;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.Type;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds items of a set, or keys of a map, that a conversion has made equal: they differed only in a
 * field that is dropped or a constant that is replaced.
 */
final class MergedKeys {
  private final ColumnGraph graph;
  private final Map<String, Integer> firstIndexes = new HashMap<>();
  private final StringBuilder spelling = new StringBuilder();

  private MergedKeys(ColumnGraph graph) {
    this.graph = graph;
  }

  /** Throws a {@link Fault} for the first pair. */
  static void check(ColumnGraph graph) {
    MergedKeys keys = new MergedKeys(graph);
    for (Column column : graph.columns()) {
      keys.check(column);
    }
  }

  private void check(Column column) {
    if (!(column instanceof TableColumn table)) {
      return;
    }
    for (Column child : table.children()) {
      check(child);
    }
    Column keys = Step.hasKeys(table.layout().type()) ? table.children()[1] : null;
    for (int row = 0; keys != null && canMerge(keys) && row < table.rows(); row++) {
      // Keys are compared as text, which a hash table orders when too many share a hash.
      Map<String, Integer> seen = new HashMap<>();
      for (int item = table.start(row); item < table.start(row + 1); item++) {
        spelling.setLength(0);
        spell(keys, item);
        Integer earlier = seen.put(spelling.toString(), item);
        if (earlier != null) {
          String problem = "differed only in data that is dropped or replaced, and now equals";
          throw new Fault(keys, item, problem, earlier);
        }
      }
    }
  }

  private static boolean canMerge(Column keys) {
    Type type = keys.layout().type().withoutMaybe();
    return !(type instanceof Type.Scalar
        || type instanceof Type.Reference
        || type == Type.Builtin.STRING);
  }

  private void spell(Column column, int row) {
    if (column instanceof VectorColumn vector) {
      spellCell(vector, row);
      return;
    }
    TableColumn table = (TableColumn) column;
    if (!table.layout().hasEnds()) {
      for (Column child : table.children()) {
        spell(child, row);
      }
      return;
    }
    spelling.append('[');
    for (int item = table.start(row); item < table.start(row + 1); item++) {
      for (int i = 1; i < table.children().length; i++) {
        spell(table.children()[i], item);
      }
    }
    spelling.append(']');
  }

  private void spellCell(VectorColumn vector, int row) {
    Object value = PrimitiveArrays.get(vector.array(), row);
    if (vector.element() == Element.STRING && (int) value != 0) {
      String text = graph.strings()[(int) value];
      firstIndexes.putIfAbsent(text, (Integer) value);
      value = firstIndexes.get(text);
    } else if (vector.layout().type().withoutMaybe() == Type.Builtin.ANY && (int) value != 0) {
      ClassRange range = graph.classes().get(graph.classIndexes()[(int) value]);
      // Arrays, and so bytes, are equal only to themselves.
      if (Boxes.isBox(range.type()) && range.columns()[0].layout().type() != Type.Builtin.BYTES) {
        spelling.append('$').append(range.type().number()).append(':');
        spell(range.columns()[0], (int) value - range.firstId());
        return;
      }
    }
    spelling.append(value instanceof Character c ? (Object) (int) c : value).append(',');
  }
}
