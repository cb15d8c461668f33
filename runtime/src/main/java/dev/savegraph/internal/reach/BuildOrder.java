package dev.savegraph.internal.reach;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.VectorColumn;

/**
 * An order for the objects that are made with their fields, such as records: each comes after those
 * of them that it refers to.
 */
public final class BuildOrder {
  private final boolean[] isConstructed;
  private final char[] classOf;

  /** For each object, how many of its references are to objects that are not in the order yet. */
  private final int[] missing;

  private final ReverseEdges edges;

  private final int[] order;

  /**
   * @param isConstructed for each class of the graph
   * @throws Fault if some of the objects refer to each other in a circle
   */
  private BuildOrder(ColumnGraph graph, boolean[] isConstructed) {
    this.isConstructed = isConstructed;
    classOf = graph.classIndexes();
    missing = new int[graph.objectCount() + 1];
    edges = new ReverseEdges(missing.length, 15);
    int count = 0;
    for (int c = 0; c < isConstructed.length; c++) {
      count += isConstructed[c] ? graph.classes().get(c).ownCount() : 0;
      if (hasSuch(graph.classes().get(c))) {
        visitReferences(graph.classes().get(c), false);
      }
    }
    order = new int[count];
    int placed = place();
    for (int c = 0; placed < count && c < isConstructed.length; c++) {
      if (hasSuch(graph.classes().get(c))) {
        visitReferences(graph.classes().get(c), true);
      }
    }
  }

  /** Refuses a graph that has no such order. */
  public static void check(ColumnGraph graph, boolean[] isConstructed) {
    var unused = new BuildOrder(graph, isConstructed);
  }

  /** Whether a class or a subclass is made with its fields. */
  private boolean hasSuch(ClassRange range) {
    boolean has = false;
    for (int c = classOf[range.firstId()]; c <= classOf[range.firstId() + range.count() - 1]; c++) {
      has |= isConstructed[c];
    }
    return has;
  }

  private int place() {
    int placed = 0;
    for (int id = 1; id < missing.length; id++) {
      if (isConstructed[classOf[id]] && missing[id] == 0) {
        order[placed++] = id;
      }
    }
    for (int i = 0; i < placed; i++) {

      for (int edge = edges.first(order[i]); edge != 0; edge = edges.next(edge)) {
        if (--missing[edges.referrer(edge)] == 0) {
          order[placed++] = edges.referrer(edge);
        }
      }
    }
    return placed;
  }

  /** Notes the edges from a class, or else looks for one that is left in a circle. */
  private void visitReferences(ClassRange range, boolean seeksCircle) {
    for (Column field : range.columns()) {
      for (NestedColumn site : NestedColumn.within(field)) {
        if (site.column instanceof VectorColumn vector && vector.element() == Element.ID) {
          int[] rows = site.fieldRows();
          for (int row = 0; row < rows.length; row++) {
            int target = vector.ints()[row];
            if (target == 0
                || target >= missing.length
                || !isConstructed[classOf[target]]
                || !isConstructed[classOf[range.firstId() + rows[row]]]) {
              continue;
            }
            if (!seeksCircle) {
              edges.add(range.firstId() + rows[row], target);
              missing[range.firstId() + rows[row]]++;
            } else if (missing[target] > 0) {
              throw new CellFault(
                  vector,
                  row,
                  "leads to a record that holds itself, with only records, collections and objects that"
                      + " `writeReplace` replaces between,"
                      + " so no constructor could make it; make one of those records a class");
            }
          }
        }
      }
    }
  }
}
