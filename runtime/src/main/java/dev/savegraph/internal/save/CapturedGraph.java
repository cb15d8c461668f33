package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.reach.BuildOrder;
import dev.savegraph.internal.reach.Orphans;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.validate.EqualKeyCheck;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.internal.validate.WeakKeyCheck;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.type.ClassDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns that {@link Capture} has copied, still under provisional IDs. They share nothing
 * mutable with the objects, so any thread may {@link #finish} them.
 */
public final class CapturedGraph {
  private final Layouts layouts;
  private final Map<String, ClassBucket> buckets = new HashMap<>();
  private final TableColumn roots;
  private final StringPool strings;
  private final int[] settled;
  private final List<OutsideTarget> outside;
  private final boolean hasForeignKeys;

  /** For each block of provisional IDs, what to add to make them final. */
  private final int[] shifts;

  /** The graph with its final IDs, from when it has them until it has passed the checks. */
  private @Nullable ColumnGraph numbered;

  private boolean anyCleared;
  private boolean mayHaveOrphans;

  /** {@code settled} is from {@link PendingReferences#settle}. */
  CapturedGraph(
      Layouts layouts,
      List<ClassBucket> buckets,
      TableColumn roots,
      StringPool strings,
      int blockCount,
      int[] settled,
      List<OutsideTarget> outside,
      boolean hasForeignKeys) {
    this.layouts = layouts;
    this.roots = roots;
    this.strings = strings;
    this.settled = settled;
    this.outside = outside;
    this.hasForeignKeys = hasForeignKeys;
    shifts = new int[blockCount];
    for (ClassBucket bucket : buckets) {
      this.buckets.put(bucket.model.type.name(), bucket);
    }
  }

  /**
   * Makes the valid graph out of the captured columns, which it uses up. After a failure, as for
   * want of memory, it may be called again: each step that changes the columns is all or nothing.
   */
  public ColumnGraph finish() {
    ColumnGraph graph = numbered == null ? joinAndNumber() : numbered;
    numbered = graph;
    try {
      if (hasBoxOfDeclaredType(graph.classes())) {
        WeakKeyCheck.refuse(graph);
      }
      if (anyCleared) {
        graph = withoutClearedEntries(graph);
      }
      Validator.validate(graph);
      if (hasForeignKeys) {
        EqualKeyCheck.refuse(graph);
      }
      boolean[] constructed = constructedIfAnyRecord(graph.classes());
      if (constructed != null) {
        BuildOrder.check(graph, constructed);
      }
    } catch (CellFault fault) {
      throw fault.toException(PathFinder.explain(graph, fault));
    }
    buckets.clear();
    numbered = null;
    return graph;
  }

  private ColumnGraph joinAndNumber() {
    List<ClassRange> ranges = number();
    for (int i = 0; i < ranges.size(); i++) {
      join(ranges, i);
    }
    ColumnGraph graph = new ColumnGraph(layouts, ranges, strings.toArray(), roots, outside);
    VectorColumn[] references = graph.vectors(Element.ID).toArray(new VectorColumn[0]);
    // From here on the captured columns change, and nothing is allocated.
    for (int i = 0; i < settled.length; i++) {
      int id = settled[i];
      settled[i] = id < 0 ? graph.objectCount() - id : id + shifts[id >>> BlockPool.BLOCK_BITS];
      anyCleared |= id == 0;
    }
    for (VectorColumn vector : references) {
      renumber(vector.ints(), vector.rows());
    }
    return graph;
  }

  /** What only a dropped entry held must not stay in the file, to be loaded for nothing. */
  private ColumnGraph withoutClearedEntries(ColumnGraph graph) {
    boolean fromMap = mayHaveOrphans;
    mayHaveOrphans = true; // If this is cut short, nobody knows what it has dropped.
    for (Column column : graph.columns()) {
      fromMap |= ReferenceRules.dropCleared(column);
    }
    mayHaveOrphans = fromMap;
    return fromMap ? Orphans.copyWithout(graph) : graph;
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
    boolean[] constructed = new boolean[ranges.size()];
    boolean anyRecord = false;
    for (int i = 0; i < constructed.length; i++) {
      ClassBucket bucket = buckets.get(ranges.get(i).type().name());
      if (bucket != null && bucket.model.isConstructed) {
        constructed[i] = true;
        anyRecord |= !bucket.model.isBox;
      }
    }
    return anyRecord ? constructed : null;
  }

  private List<ClassRange> number() {
    List<ClassDef> used = new ArrayList<>();
    for (ClassBucket bucket : buckets.values()) {
      used.add(bucket.model.type);
    }
    List<ClassDef> classes = layouts.inIdOrder(used);
    int[] counts = new int[classes.size()];
    for (int i = 0; i < counts.length; i++) {
      ClassBucket bucket = buckets.get(classes.get(i).name());
      counts[i] = bucket == null ? 0 : bucket.count;
    }
    List<ClassRange> ranges = ClassRange.number(classes, counts);
    for (ClassRange range : ranges) {
      ClassBucket bucket = buckets.get(range.type().name());
      for (int row = 0; bucket != null && row < bucket.count; row += BlockPool.BLOCK) {
        shifts[bucket.blockOfRow(row)] = range.firstId() + row - bucket.idOfRow(row);
      }
    }
    return ranges;
  }

  /** Joins the columns that a class declares, from itself and the subclasses that follow it. */
  private void join(List<ClassRange> ranges, int index) {
    ClassRange range = ranges.get(index);
    int level = 0;
    for (ClassRange base = range.base(); base != null; base = base.base()) {
      level++;
    }
    List<Column> parts = new ArrayList<>();
    int end = range.firstId() + range.count();
    for (int i = index; i < ranges.size() && ranges.get(i).firstId() < end; i++) {
      ClassBucket bucket = buckets.get(ranges.get(i).type().name());
      if (bucket != null) {
        parts.add(bucket.levels[level]);
      }
    }
    Column[] joined = ((TableColumn) Column.concat(parts)).children();
    System.arraycopy(joined, 0, range.columns(), 0, joined.length);
  }

  private void renumber(int[] ids, int count) {
    int[] shiftOfBlock = shifts;
    for (int i = 0; i < count; i++) {
      int id = ids[i];
      ids[i] = id < 0 ? settled[~id] : id + shiftOfBlock[id >>> BlockPool.BLOCK_BITS];
    }
  }
}
