package dev.savegraph.internal.dormant;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.GrowingPool;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.type.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Copies columns of a load's whole graph into the IDs and the string pool of a save.
 *
 * <p>An object that the save does not hold becomes {@link Pruning#LOST}. A box that the program has
 * seen has no ID in the save, as it has no identity. It becomes {@link #shownBox} of its old ID.
 */
final class DormantIdMapper {
  final HostPositions share;

  /** For each old ID, the new one. The caller fills in those of the objects that the save has. */
  final int[] ids;

  /** The strings of the save, which gain those of the share as they are needed. */
  final GrowingPool strings;

  /** The indexes there of those that have come from the share. */
  final BitSet addedStrings = new BitSet(0);

  /** For each of the share's strings, its index there, or 0. */
  private final int[] stringIndexes;

  private final List<OutsideTarget> outside;
  private final int firstOutside;
  private final Map<Integer, Integer> leaving = new HashMap<>();

  /**
   * Adds the share's outside objects to those of the save.
   *
   * @param firstOutside the new ID of the first entry of {@code outside}
   */
  DormantIdMapper(
      HostPositions share, GrowingPool strings, List<OutsideTarget> outside, int firstOutside) {
    this.share = share;
    this.strings = strings;
    this.outside = outside;
    this.firstOutside = firstOutside;
    ColumnGraph graph = share.split.graph;
    stringIndexes = new int[graph.strings().length];
    ids = new int[1 + graph.objectCount() + graph.outside().size()];
    Arrays.fill(ids, 1, ids.length, Pruning.LOST);
    for (ClassRange range : graph.classes()) {
      for (int row = 0; Boxes.isBox(range.type()) && row < range.count(); row++) {
        ids[range.firstId() + row] = shownBox(range.firstId() + row);
      }
    }
    for (int i = 0; i < graph.outside().size(); i++) {
      ids[1 + graph.objectCount() + i] = add(graph.outside().get(i));
    }
  }

  /** Turns the old ID of a shown box into what a translated cell holds, and that back. */
  static int shownBox(int id) {
    return Pruning.LOST - id;
  }

  static boolean isCrossReference(VectorColumn vector) {
    return vector.layout().type().withoutMaybe() instanceof Type.Reference reference
        && reference.kind() == Type.Reference.Kind.CROSSREF;
  }

  private int add(OutsideTarget target) {
    outside.add(target);
    return firstOutside + outside.size() - 1;
  }

  /** A translated copy of a whole column. */
  Column copy(Column column) {
    Column copy = column.without(new BitSet(0));
    translate(copy, 0);
    return copy;
  }

  /** Translates the rows of a column from this one on, in place. */
  void translate(Column column, int first) {
    if (column instanceof TableColumn table) {
      int firstPart = table.layout().hasEnds() ? table.start(first) : first;
      for (Column child : table.children()) {
        translate(child, firstPart);
      }
    } else if (column instanceof VectorColumn vector && vector.element() == Element.STRING) {
      int[] cells = vector.ints();
      for (int row = first, rows = vector.rows(); row < rows; row++) {
        int index = cells[row];
        if (index != 0 && stringIndexes[index] == 0) {
          stringIndexes[index] = strings.add(share.split.graph.strings()[index]);
          addedStrings.set(stringIndexes[index]);
        }
        cells[row] = stringIndexes[index];
      }
    } else if (column instanceof VectorColumn vector && vector.element() == Element.ID) {
      boolean mayLeave = !share.elsewhere.isEmpty() && isCrossReference(vector);
      int[] cells = vector.ints();
      for (int row = first, rows = vector.rows(); row < rows; row++) {
        int id = cells[row];
        cells[row] =
            mayLeave && share.elsewhere.get(id)
                ? leaving.computeIfAbsent(id, this::leave)
                : ids[id];
      }
    }
  }

  private int leave(int id) {
    ColumnGraph graph = share.split.graph;
    Object key = Objects.requireNonNull(DormantData.keyOf(graph, id));
    return add(new OutsideTarget(graph.rangeOf(id).type(), key));
  }
}
