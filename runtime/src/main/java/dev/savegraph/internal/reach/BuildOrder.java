package dev.savegraph.internal.reach;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.VectorColumn;
import java.util.Arrays;

/**
 * An order for the objects that are made with their fields, such as records: each comes after those
 * of them that it refers to. Such a class has no base and no subclass.
 */
public final class BuildOrder {
  private final boolean[] isConstructed;
  private final char[] classOf;

  /** For each object, how many of its references are to objects that are not in the order yet. */
  private final int[] missing;

  private final ReverseEdges edges;

  /** Each is a round above an ID. The objects of one round do not refer to each other. */
  private final long[] order;

  /**
   * @param isConstructed for each class of the graph
   * @throws Fault if some of the objects refer to each other in a circle
   */
  public BuildOrder(ColumnGraph graph, boolean[] isConstructed) {
    this.isConstructed = isConstructed;
    classOf = graph.classIndexes();
    missing = new int[graph.objectCount() + 1];
    edges = new ReverseEdges(missing.length, 15);
    int count = 0;
    for (int c = 0; c < isConstructed.length; c++) {
      if (isConstructed[c]) {
        count += graph.classes().get(c).count();
        visitReferences(graph.classes().get(c), false);
      }
    }
    order = new long[count];
    int placed = place();
    for (int c = 0; placed < count && c < isConstructed.length; c++) {
      if (isConstructed[c]) {
        visitReferences(graph.classes().get(c), true);
      }
    }
    Arrays.sort(order);
  }

  /** Refuses a graph that has no such order. */
  public static void check(ColumnGraph graph, boolean[] isConstructed) {
    var unused = new BuildOrder(graph, isConstructed);
  }

  public int size() {
    return order.length;
  }

  public int id(int position) {
    return (int) order[position];
  }

  /** How many objects from this position have one class and rising IDs, and can be made at once. */
  public int runFrom(int position, int most) {
    int count = 1;
    while (count < most
        && position + count < order.length
        && order[position + count] == order[position] + count
        && classOf[id(position + count)] == classOf[id(position)]) {
      count++;
    }
    return count;
  }

  private int place() {
    int placed = 0;
    for (int id = 1; id < missing.length; id++) {
      if (isConstructed[classOf[id]] && missing[id] == 0) {
        order[placed++] = id;
      }
    }
    for (int i = 0; i < placed; i++) {
      long nextRound = (order[i] >>> Integer.SIZE) + 1;
      for (int edge = edges.first(id(i)); edge != 0; edge = edges.next(edge)) {
        if (--missing[edges.referrer(edge)] == 0) {
          order[placed++] = nextRound << Integer.SIZE | edges.referrer(edge);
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
            if (target == 0 || target >= missing.length || !isConstructed[classOf[target]]) {
              continue;
            }
            if (!seeksCircle) {
              edges.add(range.firstId() + rows[row], target);
              missing[range.firstId() + rows[row]]++;
            } else if (missing[target] > 0) {
              throw new CellFault(
                  vector,
                  row,
                  "leads to a record that holds itself, with only records and collections between,"
                      + " so no constructor could make it; make one of those records a class");
            }
          }
        }
      }
    }
  }
}
