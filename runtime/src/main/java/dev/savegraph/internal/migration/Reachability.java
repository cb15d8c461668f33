package dev.savegraph.internal.migration;

import dev.savegraph.dynamic.DynamicFields;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hides from the next step the objects that a save would have left out by then. They stay in the
 * graph, as that step may still read a field that was removed just before it.
 */
final class Reachability {
  /** The value of a map's entry, which counts only once the entry's weak key is reached. */
  private record Waiting(@Nullable Object value, @Nullable Type type) {}

  private final DynamicAccess access = DynamicAccess.get();
  private final Set<TypeShape> gone;
  private final Deque<DynamicObject> pending = new ArrayDeque<>();
  private final IdentityHashMap<DynamicObject, List<Waiting>> waiting = new IdentityHashMap<>();

  private Reachability(Set<TypeShape> gone) {
    this.gone = gone;
  }

  /** Hides what the roots do not reach, and clears the weak references to it. */
  static void hideOrphans(DynamicGraph graph) {
    DynamicAccess access = DynamicAccess.get();
    if (new Reachability(Set.of()).search(graph) < access.everyObject(graph).size()) {
      access.rewrite(
          graph,
          graph.objects(),
          Reachability::mayHoldWeak,
          /* dropped= */ null,
          value ->
              value instanceof DynamicObject it && access.isHidden(it)
                  ? DynamicAccess.GONE
                  : value);
    }
  }

  /** Hides and returns the objects of some types, and those that only such types lead to. */
  static Set<DynamicObject> hideWith(DynamicGraph graph, Set<TypeShape> gone) {
    List<DynamicObject> visible = graph.objects();
    new Reachability(gone).search(graph);
    Set<DynamicObject> lost = Collections.newSetFromMap(new IdentityHashMap<>());
    visible.stream().filter(DynamicAccess.get()::isHidden).forEach(lost::add);
    return lost;
  }

  /** Returns how many objects the roots reach. */
  private int search(DynamicGraph graph) {
    access.everyObject(graph).forEach(object -> access.setHidden(object, true));
    graph.roots().values().forEach(root -> visit(root, null));
    int reached = 0;
    for (; !pending.isEmpty(); reached++) {
      DynamicObject object = pending.remove();
      visitFields(object);
      List<Waiting> values = waiting.isEmpty() ? null : waiting.remove(object);
      if (values != null) {
        values.forEach(each -> visit(each.value, each.type));
      }
    }
    return reached;
  }

  private static boolean mayHoldWeak(FieldSlot slot) {
    Type type = slot.declaredType();
    return !slot.isGone
        && type != null
        && TypeParts.leaves(type).stream()
            .anyMatch(
                it -> TypeParts.isWeak(it) || it instanceof Type.Struct || it == Type.Builtin.ANY);
  }

  private void visitFields(DynamicFields holder) {
    List<FieldSlot> slots = access.shape(holder).slots;
    for (int i = 0; i < slots.size(); i++) {
      FieldSlot slot = slots.get(i);
      Type type = slot.declaredType();
      boolean isPlain = type instanceof Type.Scalar || type == Type.Builtin.STRING;
      if (!isPlain && !slot.isGone && access.holds(holder, slot)) {
        visit(access.read(holder, slot), type);
      }
    }
  }

  /** A value may not fit its type yet, and then counts as held strongly. */
  private void visit(@Nullable Object value, @Nullable Type declared) {
    Type type = declared == null ? null : declared.withoutMaybe();
    if (value instanceof DynamicObject object) {
      boolean isLoose = type instanceof Type.Reference && !ReferenceRules.isStrong(type);
      if (access.isHidden(object) && !isLoose && !gone.contains(access.shape(object))) {
        access.setHidden(object, false);
        pending.add(object);
      }
    } else if (value instanceof DynamicStruct struct) {
      if (!gone.contains(access.shape(struct))) {
        visitFields(struct);
      }
    } else if (value instanceof Collection<?> items) {
      Type item = type instanceof Type.Sequence sequence ? sequence.item() : null;
      for (Object each : items) {
        visit(each, item);
      }
    } else if (value instanceof Object[] array) {
      visit(Arrays.asList(array), type);
    } else if (value instanceof Map<?, ?> map) {
      visitMap(map, type instanceof Type.Mapping mapping ? mapping : null);
    }
  }

  private void visitMap(Map<?, ?> map, Type.@Nullable Mapping type) {
    Type valueType = type == null ? null : type.value();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      visit(entry.getKey(), type == null ? null : type.key());
      if (entry.getKey() instanceof DynamicObject key
          && access.isHidden(key)
          && (gone.contains(access.shape(key)) || (type != null && TypeParts.isWeak(type.key())))) {
        Waiting value = new Waiting(entry.getValue(), valueType);
        waiting.computeIfAbsent(key, any -> new ArrayList<>()).add(value);
      } else {
        visit(entry.getValue(), valueType);
      }
    }
  }
}
