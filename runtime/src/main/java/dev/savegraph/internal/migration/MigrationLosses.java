package dev.savegraph.internal.migration;

import dev.savegraph.dynamic.DynamicFields;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.OutsideObject;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the objects that never reach the conversion after a migration: the deleted ones, and
 * those that the roots no longer hold.
 */
final class MigrationLosses {
  private final DynamicAccess access = DynamicAccess.get();
  private final DynamicGraph graph;
  private final List<DynamicObject> objects;

  /** The objects that the capture has met only through cross references. */
  private final List<DynamicObject> unheldTargets = new ArrayList<>();

  /** How many objects of each class the graph has had, the deleted ones included. */
  private final Map<TypeShape, long[]> counts = new LinkedHashMap<>();

  MigrationLosses(DynamicGraph graph) {
    this.graph = graph;
    objects = access.everyObject(graph);
  }

  /** Call this before the deleted objects leave the list. */
  void noteDeleted() {
    count(/* deleted= */ true);
  }

  /** The columns of the migrated graph. The losses gain the objects that are not in them. */
  ColumnGraph capture(Layouts layouts, Budget budget, List<Loss> losses) {
    ColumnGraph columns = access.capture(graph, layouts, budget, unheldTargets);
    if (!unheldTargets.isEmpty()) {
      columns = withTargetsOfDroppedData(columns, layouts, budget);
    }
    count(/* deleted= */ false);
    Map<String, Integer> captured = new HashMap<>();
    for (ClassRange range : columns.classes()) {
      captured.put(range.type().name(), range.ownCount());
    }
    counts.forEach(
        (shape, count) -> {
          long missing = count[0] - captured.getOrDefault(shape.name, 0);
          Loss.Kind kind = shape.isRemoved() ? Loss.Kind.REMOVED_DATA : Loss.Kind.DROPPED_OBJECT;
          if (missing > 0) {
            losses.add(new Loss(kind, shape.name, missing));
          }
        });
    return columns;
  }

  private void count(boolean deleted) {
    TypeShape last = null;
    long[] count = {0};
    for (DynamicObject object : objects) {
      if (access.shape(object) != last) {
        last = access.shape(object);
        count = counts.computeIfAbsent(last, shape -> new long[1]);
      }
      count[0] += object.isDeleted() == deleted ? 1 : 0;
    }
  }

  /**
   * A target that a migration has taken out of the graph becomes an outside object, since another
   * save may hold it now. But one that lies in a removed field is nowhere else. It stays in the
   * columns, without a holder, so that the conversion drops it with the references to it.
   */
  private ColumnGraph withTargetsOfDroppedData(ColumnGraph first, Layouts layouts, Budget budget) {
    Set<DynamicObject> held = heldWithDroppedData();
    if (unheldTargets.stream().noneMatch(held::contains)) {
      return first;
    }
    Map<String, @Nullable Object> roots = graph.roots();
    String extraRoot = "dropped";
    while (roots.containsKey(extraRoot)) {
      extraRoot += "_";
    }
    roots.put(extraRoot, objects.stream().filter(held::contains).collect(Collectors.toList()));
    ColumnGraph columns = access.capture(graph, layouts, budget, unheldTargets);
    roots.remove(extraRoot);
    removeLastRoot(columns);
    return columns;
  }

  /** Its list is emptied too, or the conversion would report the items that the list loses. */
  private static void removeLastRoot(ColumnGraph columns) {
    VectorColumn ids = (VectorColumn) columns.roots().values();
    int id = ids.ints()[ids.rows() - 1];
    ClassRange boxes = columns.rangeOf(id);
    TableColumn lists = (TableColumn) boxes.columns()[0];
    int row = id - boxes.firstId();
    dropItems(lists, lists.start(row), lists.ends().ints()[row]);
    dropItems(columns.roots(), ids.rows() - 1, ids.rows());
  }

  private static void dropItems(TableColumn collections, int from, int to) {
    BitSet items = new BitSet();
    items.set(from, to);
    collections.dropItems(items);
  }

  /** The objects that the roots hold if removed fields count too. */
  private Set<DynamicObject> heldWithDroppedData() {
    Set<DynamicObject> held = Collections.newSetFromMap(new IdentityHashMap<>());
    Queue<Object> pending = new ArrayDeque<>(List.of(graph.roots()));
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    while (!pending.isEmpty()) {
      Object value = pending.remove();
      if (value instanceof DynamicObject object && !(value instanceof OutsideObject)) {
        held.add(object);
      }
      for (Object part : partsOf(value)) {
        if (hasParts(part) && seen.add(part)) {
          pending.add(part);
        }
      }
    }
    return held;
  }

  private static boolean hasParts(@Nullable Object value) {
    return value instanceof DynamicFields
        || value instanceof Map
        || value instanceof Collection
        || value instanceof Object[];
  }

  private List<@Nullable Object> partsOf(Object value) {
    List<@Nullable Object> parts = new ArrayList<>();
    if (value instanceof DynamicFields holder && !(value instanceof OutsideObject)) {
      for (FieldSlot slot : access.shape(holder).slots) {
        if (access.holds(holder, slot) && mayHold(slot)) {
          parts.add(access.read(holder, slot));
        }
      }
    } else if (value instanceof Map<?, ?> map) {
      parts.addAll(map.keySet());
      parts.addAll(map.values());
    } else if (value instanceof Collection<?> items) {
      parts.addAll(items);
    } else if (value instanceof Object[] items) {
      Collections.addAll(parts, items);
    }
    return parts;
  }

  private static boolean mayHold(FieldSlot slot) {
    Field now = slot.current();
    Type type = now != null && slot.isTouched() ? now.type() : slot.type();
    return type == null
        || TypeParts.leaves(type).stream()
            .anyMatch(leaf -> leaf instanceof Type.Struct || ReferenceRules.isStrong(leaf));
  }
}
