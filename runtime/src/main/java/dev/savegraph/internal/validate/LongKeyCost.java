package dev.savegraph.internal.validate;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import java.util.HashMap;
import java.util.Map;

/**
 * Charges for long strings in keys that share a hash. A hash table compares their text each time
 * that they meet, and a file can have them meet again for a few bytes.
 */
public final class LongKeyCost {
  /** A graph without a longer string costs nothing. */
  public static final int LONG = 1024;

  /** For each character: such a key may meet many others of its hash. */
  private static final int CHARGE = 16;

  private final ColumnGraph graph;
  private final Budget budget;

  /** By hash, the first long key: its index in the pool, or the complement of its outside row. */
  private final Map<Integer, Integer> firstWithHash = new HashMap<>();

  private LongKeyCost(ColumnGraph graph, Budget budget) {
    this.graph = graph;
    this.budget = budget;
  }

  /** The graph must be valid. */
  public static void charge(ColumnGraph graph, Budget budget) {
    LongKeyCost keys = new LongKeyCost(graph, budget);
    for (int row = 0; row < graph.outside().size(); row++) {
      keys.useOutside(row);
    }
    for (ClassRange range : graph.classes()) {
      for (Column column : range.columns()) {
        keys.visit(column, Boxes.isBox(range.type())); // Any box may be a key.
      }
    }
  }

  private void visit(Column column, boolean isInKey) {
    if (column instanceof TableColumn table) {
      boolean hasKeys = ReferenceRules.hasKeys(table.layout().type());
      for (int i = 0; i < table.children().length; i++) {
        visit(table.children()[i], isInKey || (hasKeys && i == 1));
      }
    } else if (isInKey && column instanceof VectorColumn vector) {
      if (vector.element() == Element.STRING) {
        int[] indices = vector.ints();
        for (int row = 0, rows = vector.rows(); row < rows; row++) {
          use(graph.strings()[indices[row]], indices[row]);
        }
      } else if (vector.element() == Element.ID && !firstWithHash.isEmpty()) {
        for (int row = 0; row < vector.rows(); row++) {
          useOutside(vector.ints()[row] - graph.objectCount() - 1);
        }
      }
    }
  }

  private void useOutside(int row) {
    if (row >= 0 && graph.outside().get(row).key() instanceof String key) {
      use(key, ~row);
    }
  }

  private void use(String text, int source) {
    if (text.length() > LONG) {
      Integer first = firstWithHash.putIfAbsent(text.hashCode(), source);
      if (first != null && first != source) {
        budget.charge((long) CHARGE * text.length(), "comparing long keys that share a hash");
      }
    }
  }
}
