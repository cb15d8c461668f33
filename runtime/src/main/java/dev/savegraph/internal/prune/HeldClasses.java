package dev.savegraph.internal.prune;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reach.ReferenceGraph;
import java.util.ArrayList;
import java.util.List;

/**
 * A quick proof that the roots hold every object. Most graphs list all objects of a class
 * somewhere, and then all that the columns of that class name is held too, whichever row names it.
 * That takes no {@link ReferenceGraph}.
 */
public final class HeldClasses {
  /** Each pass goes at least one class deeper. */
  private static final int MAX_PASSES = 8;

  private final boolean[] held;

  private HeldClasses(ColumnGraph graph) {
    held = new boolean[graph.objectCount() + 1];
  }

  /** False means only that this way does not tell. */
  public static boolean proveAllHeld(ColumnGraph graph) {
    HeldClasses proof = new HeldClasses(graph);
    proof.markTargets(graph.roots());
    List<ClassRange> open = graph.classes();
    for (int pass = 0; pass < MAX_PASSES && !open.isEmpty(); pass++) {
      List<ClassRange> rest = new ArrayList<>();
      for (ClassRange range : open) {
        if (!proof.holdsAll(range)) {
          rest.add(range);
          continue;
        }
        for (Column column : range.columns()) {
          proof.markTargets(column);
        }
      }
      open = rest;
    }
    return open.isEmpty();
  }

  private boolean holdsAll(ClassRange range) {
    for (int id = range.firstId(), end = id + range.count(); id < end; id++) {
      if (!held[id]) {
        return false;
      }
    }
    return true;
  }

  private void markTargets(Column field) {
    for (NestedColumn site : NestedColumn.within(field)) {
      if (site.isStrong()) {
        int[] ids = ((VectorColumn) site.column).ints();
        for (int row = 0, rows = site.column.rows(); row < rows; row++) {
          held[ids[row]] = true;
        }
      }
    }
  }
}
