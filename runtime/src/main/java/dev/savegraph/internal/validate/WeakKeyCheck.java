package dev.savegraph.internal.validate;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import java.util.BitSet;

/**
 * The language allows no weak reference inside a set's item or a map's key, since clearing it could
 * make two keys equal and the save unloadable. A struct in an {@code any} gets past that rule, so
 * it is enforced here.
 */
public final class WeakKeyCheck {
  private WeakKeyCheck() {}

  /**
   * Throws a {@link CellFault} for such a key. Cleared references must not have been dropped yet.
   */
  public static void refuse(ColumnGraph graph) {
    BitSet holders = new BitSet();
    while (addHolders(graph, holders)) {
      // Each round reaches one level further out, and the nesting of boxes is limited.
    }
    if (!holders.isEmpty()) {
      for (Column column : graph.columns()) {
        check(column, false, holders);
      }
    }
  }

  /** Adds the boxes that hold a weak reference or a box that does, and says if there were any. */
  private static boolean addHolders(ColumnGraph graph, BitSet holders) {
    int before = holders.cardinality();
    for (ClassRange range : graph.classes()) {
      if (!Boxes.isBox(range.type())) {
        continue;
      }
      for (NestedColumn site : NestedColumn.within(range.columns()[0])) {
        boolean isWeak = TypeParts.isWeak(site.plainType());
        if (isWeak || (site.plainType() == Type.Builtin.ANY && !holders.isEmpty())) {
          int[] ids = ((VectorColumn) site.column).ints();
          int[] owners = site.fieldRows();
          for (int row = 0; row < owners.length; row++) {
            if (isWeak || holders.get(ids[row])) {
              holders.set(range.firstId() + owners[row]);
            }
          }
        }
      }
    }
    return holders.cardinality() > before;
  }

  private static void check(Column column, boolean isInKey, BitSet holders) {
    if (column instanceof TableColumn table) {
      boolean hasKeys = ReferenceRules.hasKeys(table.layout().type());
      for (int i = 0; i < table.children().length; i++) {
        check(table.children()[i], isInKey || (hasKeys && i == 1), holders);
      }
    } else if (isInKey && column instanceof VectorColumn ids && ids.element() == Element.ID) {
      for (int row = 0; row < ids.rows(); row++) {
        if (holders.get(ids.ints()[row])) {
          throw new CellFault(
              ids, row, "holds a weak reference, and clearing it could make two keys equal");
        }
      }
    }
  }
}
