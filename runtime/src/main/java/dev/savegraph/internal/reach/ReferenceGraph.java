package dev.savegraph.internal.reach;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.VectorColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The references between the objects of a graph as adjacency lists, for searches from the roots. An
 * object is said to hold those that it refers to strongly, also through a value of type {@code
 * any}.
 */
public final class ReferenceGraph {
  /** ID {@code i} holds {@code targets} from {@code starts[i]}. ID 0 stands for the roots. */
  private final int[] starts;

  private final int[] targets;

  /** For each target, the number of its cell, if that was asked for. */
  private final int[] cells;

  /** A vector of IDs, and for each of its rows the ID of the object that has it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Source(VectorColumn vector, int[] owners) {}

  public ReferenceGraph(ColumnGraph graph) {
    this(sources(graph, false), graph.objectCount() + 1, false);
  }

  /**
   * IDs that are negative or not below {@code idLimit} count as null.
   *
   * @param numbersCells whether {@link #lastCells} will be called
   */
  public ReferenceGraph(List<Source> sources, int idLimit, boolean numbersCells) {
    starts = new int[idLimit + 1];
    for (Source source : sources) {
      for (int id : source.owners) {
        starts[id]++;
      }
    }
    for (int id = 1; id < starts.length; id++) {
      starts[id] += starts[id - 1];
    }
    // Filling backwards turns each end into a start, and keeps the order of fields and items.
    targets = new int[starts[idLimit]];
    cells = new int[numbersCells ? targets.length : 0];
    for (int s = sources.size() - 1, cell = targets.length; s >= 0; s--) {
      int[] held = sources.get(s).vector.ints();
      int[] owners = sources.get(s).owners;
      for (int row = owners.length - 1; row >= 0; row--) {
        int edge = --starts[owners[row]];
        targets[edge] = held[row] > 0 && held[row] < idLimit ? held[row] : 0;
        if (numbersCells) {
          cells[edge] = cell--;
        }
      }
    }
  }

  /** Counts weak and cross references as holding their targets too. */
  public static ReferenceGraph byEveryReference(ColumnGraph graph) {
    return new ReferenceGraph(sources(graph, true), graph.objectCount() + 1, false);
  }

  private static List<Source> sources(ColumnGraph graph, boolean everyKind) {
    List<Source> sources = new ArrayList<>();
    collect(graph.roots(), 0, everyKind, sources);
    for (ClassRange range : graph.classes()) {
      for (Column column : range.columns()) {
        collect(column, range.firstId(), everyKind, sources);
      }
    }
    return sources;
  }

  private static void collect(Column field, int firstId, boolean everyKind, List<Source> sources) {
    for (NestedColumn site : NestedColumn.within(field)) {
      if (site.column instanceof VectorColumn vector
          && (everyKind ? vector.element() == Element.ID : site.isStrong())) {
        int[] owners = site.fieldRows();
        for (int row = 0; row < owners.length; row++) {
          owners[row] += firstId;
        }
        sources.add(new Source(vector, owners));
      }
    }
  }

  /** The IDs that an object, or for 0 the roots, leads to, with its own. */
  public BitSet reachedFrom(int start) {
    BitSet only = new BitSet();
    only.set(start);
    return reachedFrom(only);
  }

  /** The IDs that any of these lead to, with their own. */
  public BitSet reachedFrom(BitSet first) {
    return search(first, null);
  }

  /**
   * For each ID, the last cell on a shortest way from the roots, or 0 if there is no way. The rows
   * of all sources in turn are the cells, numbered from 1.
   */
  public int[] lastCells() {
    int[] lastCells = new int[starts.length - 1];
    search(BitSet.valueOf(new long[] {1}), lastCells);
    return lastCells;
  }

  private BitSet search(BitSet first, int @Nullable [] lastCells) {
    BitSet reached = new BitSet(starts.length);
    int[] queue = new int[starts.length];
    int tail = 0;
    for (int id = first.nextSetBit(0); id >= 0; id = first.nextSetBit(id + 1)) {
      queue[tail++] = id;
    }
    reached.set(0);
    reached.or(first);
    for (int head = 0; head < tail; head++) {
      for (int edge = starts[queue[head]], end = starts[queue[head] + 1]; edge < end; edge++) {
        if (!reached.get(targets[edge])) {
          reached.set(targets[edge]);
          queue[tail++] = targets[edge];
          if (lastCells != null) {
            lastCells[targets[edge]] = cells[edge];
          }
        }
      }
    }
    return reached;
  }

  /** As few IDs as possible that, together with the roots, lead to all others. */
  public BitSet unheldTops() {
    BitSet tops = new BitSet();
    BitSet reached = reachedFrom(0);
    int[] order = heldFirst();
    int[] stack = new int[order.length];
    for (int i = order.length - 1; i >= 0; i--) {
      int size = reached.get(order[i]) ? 0 : 1;
      if (size == 1) {
        tops.set(order[i]);
      }
      reached.set(order[i]);
      stack[0] = order[i];
      while (size > 0) {
        int id = stack[--size];
        for (int edge = starts[id]; edge < starts[id + 1]; edge++) {
          if (!reached.get(targets[edge])) {
            reached.set(targets[edge]);
            stack[size++] = targets[edge];
          }
        }
      }
    }
    return tops;
  }

  /**
   * Every ID, and 0, in the order in which a depth-first walk from the roots leaves them: each
   * after all that it holds, except those on the way to it. What the roots do not lead to comes
   * last.
   */
  public int[] heldFirst() {
    int[] order = new int[starts.length - 1];
    int[] next = starts.clone();
    int[] stack = new int[order.length];
    boolean[] seen = new boolean[order.length];
    for (int start = 0, count = 0; start < order.length; start++) {
      int top = seen[start] ? -1 : 0;
      seen[start] = true;
      stack[0] = start;
      while (top >= 0) {
        int id = stack[top];
        if (next[id] == starts[id + 1]) {
          order[count++] = stack[top--];
          continue;
        }
        int held = targets[next[id]++];
        if (!seen[held]) {
          seen[held] = true;
          stack[++top] = held;
        }
      }
    }
    return order;
  }
}
