package dev.savegraph.internal.migration;

import dev.savegraph.dynamic.DynamicConstant;
import dev.savegraph.dynamic.DynamicFields;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.history.LockedForm;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.ShapeHistory;
import dev.savegraph.internal.shape.StepSchemas;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes an untyped graph from the schema of one step to that of the next, so that a step finds it
 * as if each release between had loaded and saved it. Going through columns each time would
 * multiply the cost of a load by the number of steps, so this changes the graph in place, and only
 * where the schemas differ. What does not fit is left to the last conversion, which refuses it.
 */
final class StepConversion {
  private final DynamicAccess access = DynamicAccess.get();
  private final DynamicGraph graph;
  private final TypeShapes shapes;
  private final List<Loss> losses;

  StepConversion(DynamicGraph graph, TypeShapes shapes, List<Loss> losses) {
    this.losses = losses;
    this.graph = graph;
    this.shapes = shapes;
  }

  /** Prepares the graph for the step at this position of the plan. */
  void enter(int position) {
    StepSchemas previous = position == 0 ? null : shapes.running();
    shapes.step = position;
    StepSchemas next = shapes.running();
    // The steps that one compile made share their schemas, so nothing lies between them.
    boolean sharesSchemas =
        previous != null
            && previous.owner().equals(next.owner())
            && previous.step().lastOfItsCompile().equals(next.step().lastOfItsCompile());
    Schema before = next.before();
    if (before != null && !sharesSchemas) {
      moveTo(2 * position);
      noteRemovedFields(previous, next);
      coerce(before);
      if (shapes.mayHaveOrphans) {
        Reachability.hideOrphans(graph);
      }
      dropAndReplace(goneTypes(), replacements(before));
      shapes.mayHaveOrphans = false;
      slots().forEach(slot -> slot.isChanged = false);
    }
    moveTo(2 * position + 1);
  }

  /** Prepares the graph for the present schema. */
  void finish() {
    moveTo(shapes.stages.size() - 1);
  }

  /** The slots of the types that have instances. */
  private List<FieldSlot> slots() {
    List<FieldSlot> slots = new ArrayList<>();
    for (TypeShape shape : shapes.made()) {
      if (shape.isStored || shape.hasNew) {
        slots.addAll(shape.slots);
      }
    }
    return slots;
  }

  /** A value that was never set reads as its default, so it is stored before that changes. */
  private void moveTo(int stage) {
    Set<FieldSlot> pinned = new HashSet<>();
    for (FieldSlot slot : slots()) {
      ShapeHistory history = slot.shape.history;
      ShapeHistory.Declared old = history.nearest(slot, shapes.stage, true);
      if ((slot.stored == null || slot.shape.hasNew)
          && old != null
          && (old.field().defaultValue() != null || !slot.isLeftToConstructor())
          && differ(old, history.nearest(slot, stage, true))) {
        pinned.add(slot);
      }
    }
    update(
        pinned,
        (holder, slot) -> {
          if (!access.holds(holder, slot)) {
            access.store(holder, slot, access.read(holder, slot));
          }
        });
    pinned.forEach(FieldSlot::touch);
    shapes.stage = stage;
    shapes.made().forEach(shape -> shape.slots.forEach(FieldSlot::forgetStage));
  }

  private static boolean differ(
      ShapeHistory.@Nullable Declared old, ShapeHistory.@Nullable Declared now) {
    if (old == null || now == null || old.schema() == now.schema()) {
      return false;
    }
    Object value = LockedForm.defaultOf(old.field(), old.schema());
    return value != null
        && (!old.field().type().equals(now.field().type())
            || !value.equals(LockedForm.defaultOf(now.field(), now.schema())));
  }

  private void noteRemovedFields(@Nullable StepSchemas previous, StepSchemas next) {
    for (FieldSlot slot : slots()) {
      ShapeHistory history = slot.shape.history;
      if (history.isGone(slot)) {
        shapes.mayHaveOrphans |= !slot.isGone && mayHoldObjects(slot.type());
        slot.isGone = true;
        // A field is often removed a compile before its step is written, so that step still has it.
        slot.isSpent =
            previous != null
                && previous.before() != null
                && history.field(slot, previous.after()) == null
                && history.field(slot, next.ownBefore()) == null;
      }
    }
  }

  private static boolean mayHoldObjects(@Nullable Type type) {
    return type == null
        || TypeParts.leaves(type).stream()
            .anyMatch(leaf -> TypeParts.isObject(leaf) || leaf instanceof Type.Struct);
  }

  /** Gives each value the Java type that it would have after a save and a load. */
  private void coerce(Schema schema) {
    Map<FieldSlot, UnaryOperator<@Nullable Object>> coercions = new HashMap<>();
    for (FieldSlot slot : slots()) {
      Field field = slot.shape.history.field(slot, schema);
      Type held = slot.type();
      boolean isRetyped = field != null && !field.type().equals(held);
      shapes.mayHaveOrphans |= (slot.isChanged || isRetyped) && mayHoldObjects(held);
      if (field != null) {
        if (slot.isChanged || (isRetyped && !looksAlike(held, field.type()))) {
          coercions.put(slot, access.coercion(slot, field));
        }
        slot.convertedTo = field.type();
      }
    }
    update(
        coercions.keySet(),
        (holder, slot) -> {
          if (access.holds(holder, slot)) {
            Object value = access.read(holder, slot);
            Object fitted = Objects.requireNonNull(coercions.get(slot)).apply(value);
            if (fitted != value) {
              access.store(holder, slot, fitted);
            }
          }
        });
    coercions.keySet().stream().filter(slot -> !slot.isTouched()).forEach(FieldSlot::touch);
  }

  /** Whether the values of two types have the same Java types. */
  private static boolean looksAlike(@Nullable Type first, Type second) {
    Type a = first == null ? second : first.withoutMaybe();
    Type b = second.withoutMaybe();
    if (a instanceof Type.Sequence x && b instanceof Type.Sequence y) {
      return x.kind() == y.kind()
          && (x.item() instanceof Type.Scalar) == (y.item() instanceof Type.Scalar)
          && looksAlike(x.item(), y.item());
    } else if (a instanceof Type.Mapping x && b instanceof Type.Mapping y) {
      return looksAlike(x.key(), y.key()) && looksAlike(x.value(), y.value());
    }
    return !(a instanceof Type.Scalar) || a == b;
  }

  /** Applies a change to some slots of every object and struct that has them. */
  private void update(Set<FieldSlot> slots, BiConsumer<DynamicFields, FieldSlot> change) {
    Map<TypeShape, List<FieldSlot>> byShape = new HashMap<>();
    slots.forEach(slot -> byShape.computeIfAbsent(slot.shape, any -> new ArrayList<>()).add(slot));
    if (byShape.keySet().stream().anyMatch(shape -> shape.kind == TypeShape.Kind.CLASS)) {
      TypeShape last = null;
      List<FieldSlot> own = List.of();
      for (DynamicObject object : access.everyObject(graph)) {
        if (access.shape(object) != last) {
          last = access.shape(object);
          own = byShape.getOrDefault(last, List.of());
        }
        for (int i = 0; i < own.size(); i++) {
          change.accept(object, own.get(i));
        }
      }
    }
    // Structs come second, as the defaults that the objects have just got may hold some.
    if (byShape.keySet().stream().anyMatch(shape -> shape.kind == TypeShape.Kind.STRUCT)) {
      access.rewrite(
          graph,
          access.everyObject(graph),
          slot -> true,
          /* dropped= */ null,
          value -> {
            if (!(value instanceof DynamicStruct struct)
                || !byShape.containsKey(access.shape(struct))) {
              return value;
            }
            DynamicStruct copy = access.copy(struct);
            for (FieldSlot slot : byShape.getOrDefault(access.shape(struct), List.of())) {
              change.accept(copy, slot);
            }
            return copy;
          });
    }
  }

  /** The removed types whose instances are now to be dropped. */
  private Set<TypeShape> goneTypes() {
    Set<TypeShape> gone = new HashSet<>();
    for (TypeShape shape : shapes.made()) {
      if ((shape.isStored || shape.hasNew) && !shape.isDropped && shape.history.isGone()) {
        shape.isDropped = true;
        gone.add(shape);
      }
    }
    return gone;
  }

  /** What takes the place of each constant that a schema has removed. */
  private Map<Object, DynamicConstant> replacements(Schema schema) {
    Map<Object, DynamicConstant> replacements = new HashMap<>();
    NameResolver names = new NameResolver(schema);
    for (TypeShape shape : shapes.made()) {
      if (shape.history.in(schema) instanceof EnumDef type) {
        for (String constant : List.copyOf(shape.constants)) {
          EnumDef.Constant loaded = names.constant(type, constant);
          if (loaded != null && !loaded.answersTo(constant)) {
            replacements.put(
                access.constant(shape, constant), access.constant(shape, loaded.name()));
          }
        }
      }
    }
    return replacements;
  }

  private void dropAndReplace(Set<TypeShape> gone, Map<Object, DynamicConstant> replacements) {
    if (gone.isEmpty() && replacements.isEmpty()) {
      return;
    }
    Set<DynamicObject> lost = gone.isEmpty() ? Set.of() : Reachability.hideWith(graph, gone);
    Map<String, Long> removed = new LinkedHashMap<>();
    Map<String, Long> targets = new LinkedHashMap<>();
    access.rewrite(
        graph,
        graph.objects(),
        slot -> !slot.isSpent,
        targets,
        value -> {
          if (value instanceof DynamicObject object) {
            return access.shape(object).isDropped || lost.contains(object)
                ? DynamicAccess.GONE
                : value;
          }
          TypeShape shape =
              value instanceof DynamicStruct struct
                  ? access.shape(struct)
                  : value instanceof DynamicConstant constant ? access.shape(constant) : null;
          if (shape != null && shape.isDropped) {
            removed.merge(shape.name, 1L, Long::sum);
            return DynamicAccess.GONE;
          } else if (shape != null
              && value instanceof DynamicConstant
              && replacements.containsKey(value)) {
            removed.merge(shape.name + "." + value, 1L, Long::sum);
            return replacements.get(value);
          }
          return value;
        });
    removed.forEach((what, count) -> losses.add(new Loss(Loss.Kind.REMOVED_DATA, what, count)));
    targets.forEach((what, count) -> losses.add(new Loss(Loss.Kind.DROPPED_TARGET, what, count)));
  }
}
