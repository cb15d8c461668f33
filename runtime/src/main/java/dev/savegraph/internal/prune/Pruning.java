package dev.savegraph.internal.prune;

import dev.savegraph.error.LimitException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.LeavingItems;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.reach.ReverseEdges;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a graph all that cannot stay once some references have lost their targets.
 *
 * <p>A lost value becomes null where it is optional, and leaves the collection that holds it. Where
 * neither is possible, it takes its struct or object along, whose references are then lost in turn.
 * So are the references to objects that only lost values led to, since no later save could hold
 * those.
 *
 * <p>A conversion uses the same passes, but there a lost value takes nothing along: it leaves a
 * required place without a target, and validation then refuses the save.
 */
public final class Pruning {
  /** What the caller puts into each cell whose target is gone. */
  public static final int LOST = -1;

  /** Each round is a pass over the graph, so a crafted file must not ask for one an object. */
  public static final int MAX_ROUNDS = 100;

  private ColumnGraph graph;
  private final boolean takesHoldersAlong;
  private final BitSet dropped = new BitSet();
  private final Map<String, Long> clearedByField = new LinkedHashMap<>();

  private Pruning(ColumnGraph graph, boolean takesHoldersAlong) {
    this.graph = graph;
    this.takesHoldersAlong = takesHoldersAlong;
  }

  /**
   * The valid rest of a graph that has {@link #LOST} cells. It takes over the arrays.
   *
   * @param losses gains the objects that go, by class, and the references to them, by field
   * @param survivors if given, gains the old IDs of the objects that stay, and 0
   */
  public static ColumnGraph prune(
      ColumnGraph graph, List<Loss> losses, @Nullable BitSet survivors) {
    Pruning pruning = new Pruning(graph, /* takesHoldersAlong= */ true);
    pruning.run();
    pruning.report(losses);
    if (survivors != null) {
      survivors.or(Orphans.others(pruning.graph));
    }
    return Orphans.drop(pruning.graph);
  }

  /** Adds to some IDs, outside ones too, those of the objects that need one of them. */
  public static void addDependents(ColumnGraph graph, BitSet ids) {
    Pruning pruning = new Pruning(graph, /* takesHoldersAlong= */ true);
    pruning.dropped.or(ids);
    pruning.dropDependents();
    ids.or(pruning.dropped);
  }

  /**
   * The graph without the cross references to objects that the roots do not hold, which would fail
   * the next save, and without the objects to which nothing then leads. It takes over the arrays.
   * If a reference was cleared, the result may be invalid.
   *
   * @param pinned the IDs of objects that count as held
   * @param losses gains the objects that go, by class, and the cleared references, by field
   */
  public static ColumnGraph dropUnheld(ColumnGraph graph, BitSet pinned, List<Loss> losses) {
    ColumnGraph rest = graph;
    BitSet starts = (BitSet) pinned.clone();
    starts.set(0);
    for (int round = 0; round < MAX_ROUNDS; round++) {
      BitSet held =
          HeldClasses.proveAllHeld(rest) ? null : new ReferenceGraph(rest).reachedFrom(starts);
      if (held == null || (starts.length() == 1 && held.nextClearBit(0) > rest.objectCount())) {
        return round == 0 ? rest : Orphans.withUsedTables(rest);
      }
      markCrossReferences(rest, held);
      BitSet reached = ReferenceGraph.byEveryReference(rest).reachedFrom(0);
      reportUnreached(rest, reached, losses);
      rest = Orphans.keepOnly(rest, reached);
      Pruning pruning = new Pruning(rest, /* takesHoldersAlong= */ false);
      pruning.clearFields();
      rest = pruning.graph;
      pruning.report(losses);
      // An entry that has left a map may have held something that is still here.
      if (pruning.clearedByField.isEmpty()) {
        return Orphans.withUsedTables(rest);
      }
      starts = renumbered(starts, reached);
    }
    throw tooManyRounds();
  }

  private static void markCrossReferences(ColumnGraph graph, BitSet held) {
    for (VectorColumn vector : graph.vectors(Element.ID)) {
      if (vector.layout().type().withoutMaybe() instanceof Type.Reference reference
          && reference.kind() == Type.Reference.Kind.CROSSREF) {
        int[] ids = vector.ints();
        for (int row = 0; row < vector.rows(); row++) {
          if (ids[row] <= graph.objectCount() && !held.get(ids[row])) {
            ids[row] = LOST;
          }
        }
      }
    }
  }

  /** A box is no object to the user, who sees it counted with the field that held it. */
  private static void reportUnreached(ColumnGraph graph, BitSet reached, List<Loss> losses) {
    for (ClassRange range : graph.classes()) {
      int kept = reached.get(range.firstId(), range.firstId() + range.ownCount()).cardinality();
      if (kept < range.ownCount() && !Boxes.isBox(range.type())) {
        losses.add(
            new Loss(Loss.Kind.DROPPED_OBJECT, range.type().name(), range.ownCount() - kept));
      }
    }
  }

  private static BitSet renumbered(BitSet ids, BitSet kept) {
    BitSet moved = new BitSet();
    for (int id = 0, next = 0; id >= 0 && id < ids.length(); id = kept.nextSetBit(id + 1)) {
      moved.set(next++, ids.get(id));
    }
    return moved;
  }

  public static LimitException tooManyRounds() {
    return new LimitException(
        "leaving out what needs a missing target takes more than " + MAX_ROUNDS + " rounds");
  }

  private void run() {
    BitSet reached = new ReferenceGraph(graph).reachedFrom(0);
    for (int round = 0; round < MAX_ROUNDS; round++) {
      dropDependents();
      clearRoots();
      clearFields();
      BitSet stranded = reached;
      reached = new ReferenceGraph(graph).reachedFrom(0);
      stranded.andNot(reached);
      stranded.andNot(dropped);
      if (stranded.isEmpty()) {
        return;
      }
      dropped.or(stranded);
    }
    throw tooManyRounds();
  }

  /** Drops each object that has a lost or dropped target in a place where it needs one. */
  private void dropDependents() {
    List<VectorColumn> required = new ArrayList<>();
    List<Integer> firstIds = new ArrayList<>();
    int cells = 0;
    for (ClassRange range : graph.classes()) {
      for (Column column : range.columns()) {
        collectRequired(column, required);
      }
      while (firstIds.size() < required.size()) {
        firstIds.add(range.firstId());
        cells += range.count();
      }
    }
    if (cells == 0) {
      return;
    }
    int idLimit = graph.objectCount() + graph.outside().size() + 1;
    ReverseEdges edges = new ReverseEdges(idLimit, cells);
    for (int c = 0; c < required.size(); c++) {
      int[] ids = required.get(c).ints();
      for (int row = 0, owner = firstIds.get(c); row < required.get(c).rows(); row++, owner++) {
        if (ids[row] == LOST) {
          dropped.set(owner);
        } else if (ids[row] > 0 && ids[row] < idLimit) {
          edges.add(owner, ids[row]);
        }
      }
    }
    int[] queue = new int[idLimit];
    int tail = 0;
    for (int id = dropped.nextSetBit(0); id >= 0; id = dropped.nextSetBit(id + 1)) {
      queue[tail++] = id;
    }
    for (int head = 0; head < tail; head++) {
      for (int edge = edges.first(queue[head]); edge != 0; edge = edges.next(edge)) {
        if (!dropped.get(edges.referrer(edge))) {
          dropped.set(edges.referrer(edge));
          queue[tail++] = edges.referrer(edge);
        }
      }
    }
  }

  /** Finds the references that may not be null, and that lie in nothing but structs. */
  private static void collectRequired(Column column, List<VectorColumn> required) {
    if (column instanceof TableColumn table) {
      for (int i = 0; !table.layout().hasEnds() && i < table.children().length; i++) {
        collectRequired(table.children()[i], required);
      }
    } else if (column instanceof VectorColumn vector
        && vector.element() == Element.ID
        && !vector.layout().type().isNullable()) {
      required.add(vector);
    }
  }

  /** A root without a value is no root, so it leaves as a key would. */
  private void clearRoots() {
    graph.roots().dropItems(clear(graph.roots().values(), "roots", false, true));
  }

  /** The entries that {@link #clear} takes out. */
  private final class LostEntries extends LeavingItems {
    @Override
    protected boolean leaves(Type collection, Column parts, int row, boolean isValue) {
      boolean isKey = !isValue && ReferenceRules.hasKeys(collection);
      return cannotStay(parts, row, ReferenceRules.losesEntries(collection), isKey);
    }

    private boolean cannotStay(Column column, int row, boolean isEntry, boolean isInKey) {
      Type type = column.layout().type();
      if (column instanceof VectorColumn vector) {
        return vector.element() == Element.ID
            && (vector.ints()[row] == LOST || dropped.get(vector.ints()[row]))
            && !becomesNull(type, isEntry, isInKey);
      }
      boolean isLost = false;
      if (takesHoldersAlong && type instanceof Type.Struct) {
        for (Column field : ((TableColumn) column).children()) {
          isLost |= cannotStay(field, row, false, isInKey);
        }
      }
      return isLost;
    }
  }

  private static boolean becomesNull(Type type, boolean isEntry, boolean isInKey) {
    return !isInKey && (isEntry ? type instanceof Type.Maybe : type.isNullable());
  }

  private void clearFields() {
    graph = graph.withStrings(new LostEntries().renumber(graph, Budget.withinHeap(), false));
    for (ClassRange range : graph.classes()) {
      for (int i = 0; i < range.columns().length; i++) {
        String field = Boxes.nameOf(range.type(), range.type().fields().get(i));
        // The rows that are lost here are of objects that are dropped already, or will be refused.
        var unused = clear(range.columns()[i], field, false, false);
      }
    }
  }

  /**
   * Clears the lost references of a column, and returns the rows that cannot stay.
   *
   * @param isEntry whether the values are the items of a collection that loses entries
   * @param isInKey whether they lie in a key, which leaves whole: changed, it could equal another
   */
  private BitSet clear(Column column, String field, boolean isEntry, boolean isInKey) {
    BitSet lost = new BitSet(0);
    Type type = column.layout().type();
    if (column instanceof TableColumn table) {
      if (!takesHoldersAlong && type instanceof Type.Struct struct) {
        clearWithin(table, graph.schema().structDef(struct.name()));
        return lost;
      }
      boolean isWholeKey = isInKey && takesHoldersAlong;
      for (int i = 0; i < table.children().length; i++) {
        boolean isKey = isWholeKey || (i == 1 && ReferenceRules.hasKeys(type));
        lost.or(clear(table.children()[i], field, ReferenceRules.losesEntries(type), isKey));
      }
      return table.layout().hasEnds() && !lost.isEmpty()
          ? dropItems(table, lost, isWholeKey)
          : lost;
    }
    VectorColumn vector = (VectorColumn) column;
    boolean becomesNull = becomesNull(type, isEntry, isInKey);
    long cleared = 0;
    for (int row = 0; vector.element() == Element.ID && row < vector.rows(); row++) {
      int id = vector.ints()[row];
      if (id == LOST || dropped.get(id)) {
        vector.ints()[row] = 0;
        // The caller of prune has reported the cells that it marked, as missing targets.
        cleared += id == LOST && takesHoldersAlong ? 0 : 1;
        lost.set(row, !becomesNull);
      }
    }
    if (cleared > 0) {
      clearedByField.put(field, clearedByField.getOrDefault(field, 0L) + cleared);
    }
    return lost;
  }

  /** Clears the fields of structs that stay where they are, whatever they lose. */
  private void clearWithin(TableColumn structs, StructDef type) {
    for (int i = 0; i < structs.children().length; i++) {
      String field = Boxes.nameOf(type, type.fields().get(i));
      var unused = clear(structs.children()[i], field, false, false);
    }
  }

  private static BitSet dropItems(TableColumn collection, BitSet items, boolean isInKey) {
    BitSet rows = new BitSet(0);
    for (int i = items.nextSetBit(0); isInKey && i >= 0; i = items.nextSetBit(i + 1)) {
      rows.set(collection.rowOf(i));
    }
    collection.dropItems(items);
    return rows;
  }

  private void report(List<Loss> losses) {
    for (ClassRange range : graph.classes()) {
      int count = dropped.get(range.firstId(), range.firstId() + range.ownCount()).cardinality();
      if (count > 0) {
        losses.add(new Loss(Loss.Kind.DROPPED_OBJECT, Boxes.nameOf(range.type()), count));
      }
    }
    for (Map.Entry<String, Long> entry : clearedByField.entrySet()) {
      losses.add(new Loss(Loss.Kind.DROPPED_TARGET, entry.getKey(), entry.getValue()));
    }
  }
}
