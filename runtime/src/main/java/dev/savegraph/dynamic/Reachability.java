package dev.savegraph.dynamic;

import dev.savegraph.internal.schema.TypeParts;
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

  private final Set<TypeShape> gone;
  private final Deque<DynamicObject> pending = new ArrayDeque<>();
  private final IdentityHashMap<DynamicObject, List<Waiting>> waiting = new IdentityHashMap<>();

  private Reachability(Set<TypeShape> gone) {
    this.gone = gone;
  }

  /** Hides what the roots do not reach, and clears the weak references to it. */
  static void hideOrphans(DynamicGraph graph) {
    if (new Reachability(Set.of()).search(graph) < graph.everyObject().size()) {
      ValueRewriter clearer =
          new ValueRewriter(
              value ->
                  value instanceof DynamicObject it && it.isHidden ? ValueRewriter.GONE : value);
      graph.rewrite(graph.objects(), clearer.within(Reachability::mayHoldWeak));
    }
  }

  /** Hides and returns the objects of some types, and those that only such types lead to. */
  static Set<DynamicObject> hideWith(DynamicGraph graph, Set<TypeShape> gone) {
    List<DynamicObject> visible = graph.objects();
    new Reachability(gone).search(graph);
    Set<DynamicObject> lost = Collections.newSetFromMap(new IdentityHashMap<>());
    visible.stream().filter(object -> object.isHidden).forEach(lost::add);
    return lost;
  }

  /** Returns how many objects the roots reach. */
  private int search(DynamicGraph graph) {
    graph.everyObject().forEach(object -> object.isHidden = true);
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
    List<FieldSlot> slots = holder.shape.slots;
    for (int i = 0; i < slots.size(); i++) {
      FieldSlot slot = slots.get(i);
      Type type = slot.declaredType();
      boolean isPlain = type instanceof Type.Scalar || type == Type.Builtin.STRING;
      if (!isPlain && !slot.isGone && holder.holds(slot)) {
        visit(holder.read(slot), type);
      }
    }
  }

  /** A value may not fit its type yet, and then counts as held strongly. */
  private void visit(@Nullable Object value, @Nullable Type declared) {
    Type type = declared == null ? null : declared.withoutMaybe();
    if (value instanceof DynamicObject object) {
      boolean isLoose =
          type instanceof Type.Reference it && it.kind() != Type.Reference.Kind.STRONG;
      if (object.isHidden && !isLoose && !gone.contains(object.shape)) {
        object.isHidden = false;
        pending.add(object);
      }
    } else if (value instanceof DynamicStruct struct) {
      if (!gone.contains(struct.shape)) {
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
          && key.isHidden
          && (gone.contains(key.shape) || (type != null && TypeParts.isWeak(type.key())))) {
        Waiting value = new Waiting(entry.getValue(), valueType);
        waiting.computeIfAbsent(key, any -> new ArrayList<>()).add(value);
      } else {
        visit(entry.getValue(), valueType);
      }
    }
  }
}
