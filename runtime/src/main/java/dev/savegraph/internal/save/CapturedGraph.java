package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.file.EarlyStrings;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.LeavingItems;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prune.Orphans;
import dev.savegraph.internal.reach.BuildOrder;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.validate.DuplicateKeyCheck;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.internal.validate.WeakKeyCheck;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns that {@link Capture} has copied, still under provisional IDs. They share nothing
 * mutable with the objects, so any thread may {@link #finish} them.
 */
public final class CapturedGraph {
  private final ClassModels bindings;
  private final Workspace workspace;

  private final StringPool strings;
  private final @Nullable EarlyStrings early;
  private final int[] settled;
  private final List<OutsideTarget> outside;
  private final boolean hasForeignKeys;
  private final boolean anyLoopFailed;

  /** For each block of provisional IDs, what to add to make them final. */
  private final int[] shifts;

  /** The graph with its final IDs, from when it has them until it has passed the checks. */
  private @Nullable ColumnGraph numbered;

  private @Nullable KeptObjects survivors;

  private boolean anyCleared;
  private boolean mayHaveOrphans;

  /** {@code settled} is from {@link PendingReferences#settle}. */
  CapturedGraph(Capture walk, int[] settled, boolean hasForeignKeys) {
    bindings = walk.bindings;
    workspace = walk.workspace;
    strings = walk.strings;
    early = walk.early;
    outside = walk.pending.outside();
    anyLoopFailed = walk.anyLoopFailed;
    shifts = new int[walk.ids.blockCount()];
    this.settled = settled;
    this.hasForeignKeys = hasForeignKeys;
  }

  /** The keys of the objects, without the objects. Call it before {@link #finish}. */
  public List<KeyGroup> keys() {
    List<KeyGroup> groups = new ArrayList<>();
    for (ClassBucket bucket : workspace.buckets) {
      for (int level = 0; !bucket.model.isBox && level < bucket.levels.length; level++) {
        ClassDef owner = (ClassDef) bucket.model.levels[level].type;
        if (owner.keyIndex() >= 0) {
          VectorColumn column = (VectorColumn) bucket.levels[level].children()[owner.keyIndex()];
          Object[] keys = new Object[bucket.count];
          for (int row = 0; row < keys.length; row++) {
            keys[row] = column.keyAt(row, strings.unsized());
          }
          groups.add(new KeyGroup(bindings.model(owner).binding().javaType(), keys, new Object[0]));
        }
      }
    }
    return groups;
  }

  /** Names the object with a key in a message, by its class and its path. It uses the graph up. */
  public String describe(Class<?> scope, Object key) {
    ColumnGraph graph = finish();
    for (ClassRange range : graph.classes()) {
      int field = range.type().keyIndex();
      if (field >= 0 && bindings.model(range.type()).binding().javaType() == scope) {
        for (int row = 0; row < range.count(); row++) {
          if (key.equals(((VectorColumn) range.columns()[field]).keyAt(row, graph.strings()))) {
            return PathFinder.describe(graph, range.firstId() + row);
          }
        }
      }
    }
    return "an object";
  }

  /** Leaves the columns to the next save, once they have become a file of this size. */
  public void release(int fileSize) {
    if (anyCleared || anyLoopFailed) {
      for (ClassBucket bucket : workspace.buckets) {
        bucket.bindLoops();
      }
    }
    workspace.release(strings.size(), fileSize);
  }

  /**
   * Makes the valid graph out of the captured columns, which it uses up. After a failure, as for
   * want of memory, it may be called again: each step that changes the columns is all or nothing.
   */
  public ColumnGraph finish() {
    ColumnGraph graph = numbered == null ? joinAndNumber() : numbered;
    numbered = graph;
    try {
      if (graph.hasBoxes() && hasBoxOfDeclaredType(graph.classes())) {
        WeakKeyCheck.refuse(graph);
      }
      if (anyCleared) {
        graph = graph.withStrings(new ClearedEntries().renumber(graph, Budget.withinHeap(), true));
        numbered = graph;
        graph = withoutClearedEntries(graph);
      }
      boolean isAsWritten = !anyCleared && !anyLoopFailed;
      Validator.validate(graph, isAsWritten ? plan().unproved(graph.classes()) : graph.columns());
      if (hasForeignKeys) {
        DuplicateKeyCheck.refuse(graph);
      }
      boolean[] constructed = constructedIfAnyRecord(graph.classes());
      if (constructed != null) {
        BuildOrder.check(graph, constructed);
      }
    } catch (CellFault fault) {
      throw fault.toException(PathFinder.explain(graph, fault));
    }

    numbered = null;
    return graph;
  }

  private ColumnGraph joinAndNumber() {
    ClassPlan plan = plan();
    List<ClassRange> ranges = plan.join();
    for (int i = 0; i < plan.buckets.length; i++) {
      ClassBucket bucket = plan.buckets[i];
      for (int row = 0; bucket != null && row < bucket.count; row += BlockPool.BLOCK) {
        shifts[bucket.blockOfRow(row)] = ranges.get(i).firstId() + row - bucket.idOfRow(row);
      }
    }
    ColumnGraph graph =
        new ColumnGraph(bindings.layouts(), ranges, strings.toArray(), workspace.roots, outside);

    // From here on the captured columns change, and nothing is allocated.
    for (int i = 0; i < settled.length; i++) {
      int id = settled[i];
      settled[i] = id < 0 ? graph.objectCount() - id : id + shifts[id >>> BlockPool.BLOCK_BITS];
      anyCleared |= id == 0;
    }
    renumber(graph.roots());
    for (int i = 0; i < ranges.size(); i++) {
      for (Column column : ranges.get(i).columns()) {
        renumber(column);
      }
    }
    return graph;
  }

  /** The entries that {@link ReferenceRules#dropCleared} takes out. */
  private static final class ClearedEntries extends LeavingItems {
    @Override
    protected boolean mayLoseEntries(Type field) {
      boolean may = false;
      for (Type leaf : TypeParts.leaves(field)) {
        may |= TypeParts.isWeak(leaf);
      }
      return may;
    }

    @Override
    protected boolean leaves(Type collection, Column parts, int row, boolean isValue) {
      return TypeParts.isWeak(parts.layout().type())
          && ReferenceRules.losesEntries(collection)
          && ((VectorColumn) parts).ints()[row] == 0;
    }
  }

  /** What only a dropped entry held must not stay in the file, to be loaded for nothing. */
  private ColumnGraph withoutClearedEntries(ColumnGraph graph) {
    boolean fromMap = mayHaveOrphans;
    mayHaveOrphans = true; // If this is cut short, nobody knows what it has dropped.
    for (Column column : graph.columns()) {
      fromMap |= ReferenceRules.dropCleared(column);
    }
    mayHaveOrphans = fromMap;
    if (!fromMap) {
      return graph;
    }
    survivors = new KeptObjects(graph.classes(), Orphans.others(graph));
    return Orphans.copyWithout(graph, survivors.ids());
  }

  /** After {@link #finish}, the start of the graph's pool as far as it has been encoded. */
  public @Nullable EarlyStrings earlyStrings() {
    return survivors == null ? early : null;
  }

  /** Which of the objects that were read {@link #finish} has kept; null if it kept them all. */
  public @Nullable KeptObjects survivors() {
    return survivors;
  }

  private static boolean hasBoxOfDeclaredType(List<ClassRange> ranges) {
    for (ClassRange range : ranges) {
      if (range.type().number() >= SchemaLimits.FIRST_NUMBER && Boxes.isBox(range.type())) {
        return true;
      }
    }
    return false;
  }

  /** Which classes are records or boxes; null if none is a record. */
  private boolean @Nullable [] constructedIfAnyRecord(List<ClassRange> ranges) {
    boolean anyRecord = false;
    for (ClassBucket bucket : workspace.buckets) {
      anyRecord |= !bucket.model.isBox && bindings.codecs().isMadeLate(bucket.model);
    }
    if (!anyRecord) {
      return null;
    }
    boolean[] constructed = new boolean[ranges.size()];
    for (int i = 0; i < constructed.length; i++) {
      constructed[i] = bindings.codecs().isMadeLate(bindings.model(ranges.get(i).type()));
    }
    return constructed;
  }

  private ClassPlan plan() {
    if (workspace.plan == null || !workspace.plan.isFor(workspace.buckets)) {
      workspace.plan = new ClassPlan(bindings.layouts(), workspace.buckets);
    }
    return workspace.plan;
  }

  private void renumber(Column column) {
    if (column instanceof TableColumn table) {
      for (Column child : table.children()) {
        renumber(child);
      }
    } else if (column instanceof VectorColumn vector && vector.element() == Element.ID) {
      renumber(vector.ints(), vector.rows());
    }
  }

  private void renumber(int[] ids, int count) {
    int[] shiftOfBlock = shifts;
    for (int i = 0; i < count; i++) {
      int id = ids[i];
      ids[i] = id < 0 ? settled[~id] : id + shiftOfBlock[id >>> BlockPool.BLOCK_BITS];
    }
  }
}
