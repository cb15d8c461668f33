package dev.savegraph.internal.prune;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.type.ClassDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the objects, outside objects and strings that nothing leads to from the roots. */
public final class Orphans {
  private final ColumnGraph graph;

  /** By ID less 1. */
  private final BitSet unreached;

  private Orphans(ColumnGraph graph) {
    this(graph, others(graph));
  }

  private Orphans(ColumnGraph graph, BitSet reached) {
    this.graph = graph;
    unreached = reached.get(1, graph.objectCount() + 1);
    unreached.flip(0, graph.objectCount());
  }

  /** The IDs of the objects that are no orphans, and 0. */
  public static BitSet others(ColumnGraph graph) {
    return ReferenceGraph.byEveryReference(graph).reachedFrom(0);
  }

  /** The graph without them. It takes over the arrays. */
  public static ColumnGraph drop(ColumnGraph graph) {
    Orphans orphans = new Orphans(graph);
    return withUsedTables(orphans.unreached.isEmpty() ? graph : orphans.remainder());
  }

  /** The same in new arrays, which leaves the graph as it was even if memory runs out. */
  public static ColumnGraph copyWithout(ColumnGraph graph, BitSet others) {
    return withUsedTables(keepOnly(graph, others));
  }

  /** Only the objects with these IDs, which refer to no others. Lost cells stay marked. */
  public static ColumnGraph keepOnly(ColumnGraph graph, BitSet kept) {
    return new Orphans(graph, kept).remainder();
  }

  /** The graph without the strings and outside objects that no cell names. */
  public static ColumnGraph withUsedTables(ColumnGraph rest) {
    List<String> strings = keepUsed(rest, Element.STRING, 1, Arrays.asList(rest.strings()), 0);
    int firstOutside = rest.objectCount() + 1;
    List<OutsideTarget> outside =
        keepUsed(rest, Element.ID, firstOutside, rest.outside(), firstOutside);
    return new ColumnGraph(
        rest.layouts(), rest.classes(), strings.toArray(new String[0]), rest.roots(), outside);
  }

  /**
   * The entries of a table that cells name, with the cells renumbered to match.
   *
   * @param first the number of the first entry that may go
   * @param offset the number of the table's entry 0
   */
  private static <T> List<T> keepUsed(
      ColumnGraph graph, Element element, int first, List<T> table, int offset) {
    List<T> kept = new ArrayList<>(table.size());
    kept.addAll(table.subList(0, first - offset));
    int[] newNumbers = new int[table.size()];
    for (VectorColumn vector : graph.vectors(element)) {
      int[] cells = vector.ints();
      for (int row = 0; row < vector.rows(); row++) {
        int entry = cells[row] - offset;
        if (cells[row] >= first) {
          if (newNumbers[entry] == 0) {
            newNumbers[entry] = offset + kept.size();
            kept.add(table.get(entry));
          }
          cells[row] = newNumbers[entry];
        }
      }
    }
    return kept;
  }

  private ColumnGraph remainder() {
    List<ClassRange> kept = new ArrayList<>();
    List<ClassDef> classes = new ArrayList<>();
    int[] counts = new int[graph.classes().size()];
    for (ClassRange range : graph.classes()) {
      if (rowsOf(range, range.count()).cardinality() < range.count()) {
        counts[kept.size()] = range.ownCount() - rowsOf(range, range.ownCount()).cardinality();
        kept.add(range);
        classes.add(range.type());
      }
    }
    List<ClassRange> ranges = ClassRange.number(classes, Arrays.copyOf(counts, kept.size()));
    for (int r = 0; r < kept.size(); r++) {
      BitSet dropped = rowsOf(kept.get(r), kept.get(r).count());
      for (int i = 0; i < kept.get(r).columns().length; i++) {
        ranges.get(r).columns()[i] = kept.get(r).columns()[i].without(dropped);
      }
    }
    TableColumn roots = (TableColumn) graph.roots().without(new BitSet());
    ColumnGraph rest =
        new ColumnGraph(graph.layouts(), ranges, graph.strings(), roots, graph.outside());
    closeGaps(rest);
    return rest;
  }

  /** The orphans among the first rows of a class. */
  private BitSet rowsOf(ClassRange range, int rows) {
    return unreached.get(range.firstId() - 1, range.firstId() - 1 + rows);
  }

  private void closeGaps(ColumnGraph rest) {
    int[] newIds = new int[graph.objectCount() + graph.outside().size() + 1];
    for (int id = 1, next = 1; id < newIds.length; id++) {
      newIds[id] = unreached.get(id - 1) ? 0 : next++;
    }
    for (VectorColumn vector : rest.vectors(Element.ID)) {
      int[] ids = vector.ints();
      for (int row = 0; row < vector.rows(); row++) {
        ids[row] = ids[row] == Pruning.LOST ? Pruning.LOST : newIds[ids[row]];
      }
    }
  }
}
