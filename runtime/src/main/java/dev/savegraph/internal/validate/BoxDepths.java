package dev.savegraph.internal.validate;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.Type;
import java.util.Arrays;

/**
 * Works out how deep each box, a value in an {@code any}, lies in other boxes, and refuses those
 * that are shared or too deep. A load makes the deepest first.
 */
public final class BoxDepths {
  private static final int NO_BOX = -1;

  private final ColumnGraph graph;

  /** For each box, the box that holds it, {@link #NO_BOX}, or 0 while no referrer is known. */
  private final int[] holders;

  private final byte[] levels;

  /** For each box, in the keys of how many maps of its holder it lies. */
  private final byte[] keyDepths;

  private BoxDepths(ColumnGraph graph) {
    this.graph = graph;
    holders = new int[graph.objectCount() + 1];
    levels = new byte[holders.length];
    keyDepths = new byte[holders.length];
  }

  /**
   * For each ID, 0 for an object, 1 for an outermost box, 2 for a box in that, and so on. The array
   * is empty if the graph has no boxes.
   *
   * @throws Fault if a box is shared, holds itself or lies too deep
   */
  public static byte[] of(ColumnGraph graph) {
    return graph.hasBoxes() ? new BoxDepths(graph).measure() : new byte[0];
  }

  private byte[] measure() {
    for (ClassRange range : graph.classes()) {
      if (Boxes.isBox(range.type())) {
        Arrays.fill(levels, range.firstId(), range.firstId() + range.count(), (byte) 1);
      }
    }
    noteHolders(graph.roots(), NO_BOX);
    for (ClassRange range : graph.classes()) {
      for (Column column : range.columns()) {
        noteHolders(column, Boxes.isBox(range.type()) ? range.firstId() : NO_BOX);
      }
    }
    for (ClassRange range : graph.classes()) {
      int ownKeyDepth = Boxes.isBox(range.type()) ? keyDepthWithin(range.columns()[0]) : 0;
      for (int row = 0; Boxes.isBox(range.type()) && row < range.count(); row++) {
        int level = 1;
        int keyDepth = ownKeyDepth + keyDepths[range.firstId() + row];
        for (int id = holders[range.firstId() + row]; id > 0; id = holders[id]) {
          if (++level > Boxes.MAX_NESTING) {
            throw tooDeep(range.columns()[0], row);
          }
          keyDepth += keyDepths[id];
        }
        if (keyDepth > Validator.MAX_KEY_DEPTH) {
          throw Validator.tooDeepInKeys(range.columns()[0], row);
        }
        levels[range.firstId() + row] = (byte) level;
      }
    }
    return levels;
  }

  private static int keyDepthWithin(Column field) {
    int deepest = 0;
    for (NestedColumn site : NestedColumn.within(field)) {
      deepest = Math.max(deepest, site.keyDepth());
    }
    return deepest;
  }

  public static CellFault tooDeep(Column box, int row) {
    return CellFault.overLimit(
        box, row, "lies in itself, or in more than " + Boxes.MAX_NESTING + " values of type any");
  }

  private void noteHolders(Column field, int firstBoxId) {
    for (NestedColumn site : NestedColumn.within(field)) {
      if (site.column instanceof VectorColumn vector && site.plainType() == Type.Builtin.ANY) {
        int[] fieldRows = firstBoxId == NO_BOX ? null : site.fieldRows();
        int[] ids = vector.ints();
        byte keyDepth = (byte) site.keyDepth();
        for (int row = 0, rows = vector.rows(); row < rows; row++) {
          if (levels[ids[row]] != 0) {
            if (holders[ids[row]] != 0) {
              throw new CellFault(vector, row, "shares its box with another value");
            }
            holders[ids[row]] = fieldRows == null ? NO_BOX : firstBoxId + fieldRows[row];
            keyDepths[ids[row]] = keyDepth;
          }
        }
      }
    }
  }
}
