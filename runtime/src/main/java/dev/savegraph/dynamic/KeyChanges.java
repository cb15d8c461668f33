package dev.savegraph.dynamic;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.StepSchemas;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps links on their targets when keys change. A link or an outside object that the running step
 * has made is left alone, since that step has chosen its key.
 */
final class KeyChanges {
  /**
   * The key of a class, before the running step.
   *
   * @param scope the class within which such keys are unique
   */
  private record KeyField(FieldSlot slot, String scope) {}

  private final DynamicGraph graph;
  private final TypeShapes shapes;

  /** Null for a class without a key. */
  private final Map<TypeShape, @Nullable KeyField> keyFields = new HashMap<>();

  // What each object was before the running step, in the order of the graph's list.
  private TypeShape[] oldShapes = {};
  private @Nullable Object[] oldKeys = {};

  KeyChanges(DynamicGraph graph, TypeShapes shapes) {
    this.graph = graph;
    this.shapes = shapes;
  }

  /** Does the work of {@link DynamicGraph#replaceKeys}. */
  void replace(String className, UnaryOperator<Object> replacement) {
    TypeShape type = shapes.shape(shapes.meant(className), TypeShape.Kind.CLASS);
    if (keyField(type) == null) {
      throw new InvalidGraphException(type.name + " has no key to replace");
    }
    Set<Object> ownKeys = new HashSet<>();
    for (DynamicObject object : graph.all(className)) {
      KeyField old = keyField(object.shape);
      FieldSlot slot = slotAfterStep(object.shape);
      Object key = old == null ? null : keyIn(object, old.slot);
      if (key != null && slot != null) {
        ownKeys.add(key);
        object.set(shapes.scope.escape(slot.name), replacement.apply(key));
      }
    }
    rewrite(
        name -> {
          // A link to a base class may name one of these objects. In a step, follow() moves it.
          boolean applies =
              name.shape.isA(type.name)
                  || (!shapes.isMigrating
                      && type.isA(name.shape.name)
                      && ownKeys.contains(name.key()));
          return applies ? link(name.shape, replacement.apply(name.key())) : name;
        });
  }

  /** Call this before each step. */
  void note() {
    if (shapes.running().before() != null) {
      keyFields.clear();
    }
    oldShapes = new TypeShape[graph.objects.size()];
    oldKeys = new Object[oldShapes.length];
    KeyField field = null;
    for (int i = 0; i < oldShapes.length; i++) {
      DynamicObject object = graph.objects.get(i);
      oldShapes[i] = object.shape;
      field = i > 0 && oldShapes[i - 1] == object.shape ? field : keyField(object.shape);
      oldKeys[i] = field == null || object.isHidden ? null : keyIn(object, field.slot);
    }
  }

  /** Call this after each step, while the objects that it has deleted are still listed. */
  void follow() {
    @Nullable Object[] newKeys = new Object[oldKeys.length];
    Set<TypeShape> changed = new HashSet<>();
    FieldSlot slot = null;
    for (int i = 0; i < oldKeys.length; i++) {
      DynamicObject object = graph.objects.get(i);
      boolean isNext = i == 0 || graph.objects.get(i - 1).shape != object.shape;
      slot = isNext ? slotAfterStep(object.shape) : slot;
      Object key = slot == null || oldKeys[i] == null ? null : keyIn(object, slot);
      if (key != null && !key.equals(oldKeys[i]) && !object.isDeleted()) {
        newKeys[i] = key;
        changed.add(oldShapes[i]);
      }
    }
    if (!changed.isEmpty()) {
      moveLinks(newKeys, changed);
    }
    // A step that is older than the lock's history has no schema to say where the keys are now.
    keyFields.replaceAll(
        (shape, old) -> {
          FieldSlot now = slotAfterStep(shape);
          return now == null ? null : new KeyField(now, old == null ? shape.name : old.scope);
        });
    oldShapes = new TypeShape[0];
    oldKeys = new Object[0];
  }

  private void moveLinks(@Nullable Object[] newKeys, Set<TypeShape> changed) {
    // By scope, the new key for each old one.
    Map<String, Map<Object, Object>> moves = new HashMap<>();
    Map<String, Set<Object>> taken = new HashMap<>();
    for (int i = 0; i < oldKeys.length; i++) {
      Object old = oldKeys[i];
      Object key = newKeys[i];
      if (old != null) {
        String scope = scopeOf(oldShapes[i]);
        moves.computeIfAbsent(scope, any -> new HashMap<>()).put(old, key == null ? old : key);
        if (key != null) {
          taken.computeIfAbsent(scope, any -> new HashSet<>()).add(key);
        }
      }
    }
    Map<TypeShape, Boolean> isAffected = new HashMap<>();
    rewrite(
        name -> {
          if (name.stage == shapes.stage
              || !isAffected.computeIfAbsent(name.shape, type -> isRelated(type, changed))) {
            return name;
          }
          String scope = scopeOf(name.shape);
          Object key = moves.getOrDefault(scope, Map.of()).get(name.key());
          boolean stays = name.key().equals(key);
          // A key that stays though another object has taken it is that of a deleted object.
          if (key == null || (stays && taken.getOrDefault(scope, Set.of()).contains(key))) {
            throw unknownTarget(name);
          }
          return stays ? name : link(name.shape, key);
        });
  }

  private boolean isRelated(TypeShape type, Set<TypeShape> changed) {
    return changed.stream()
        .filter(shape -> scopeOf(shape).equals(scopeOf(type)))
        .anyMatch(shape -> shape.isA(type.name) || type.isA(shape.name));
  }

  private static InvalidGraphException unknownTarget(DynamicLink name) {
    return new InvalidGraphException(
        "it changes keys of "
            + name.typeName()
            + ", but the "
            + name
            + " names an object that is deleted or not in this save, so its new key is unknown."
            + " Change the keys with graph.replaceKeys(\""
            + name.typeName()
            + "\", key -> ...), or set that reference too");
  }

  private DynamicLink link(TypeShape type, Object key) {
    FieldSlot slot = type.key();
    if (slot != null && shapes.isMigrating) {
      slot.touch(); // The link is then stored with the schema's type of key, not the file's.
    }
    return new DynamicLink(type, widened(key));
  }

  /** Replaces every link, and every outside object as if it were one. */
  private void rewrite(UnaryOperator<DynamicLink> replacement) {
    ValueRewriter rewriter =
        new ValueRewriter(
            value -> {
              if (value instanceof OutsideObject outside) {
                DynamicLink name = outside.name;
                DynamicLink next = replacement.apply(name);
                return next.stage == name.stage && next.equals(name) ? value : graph.outside(next);
              }
              return value instanceof DynamicLink link ? replacement.apply(link) : value;
            });
    graph.rewrite(graph.objects(), rewriter.within(slot -> !slot.isSpent));
  }

  private String scopeOf(TypeShape shape) {
    KeyField field = keyField(shape);
    return field == null ? "" : field.scope;
  }

  private @Nullable KeyField keyField(TypeShape shape) {
    if (!keyFields.containsKey(shape)) {
      List<@Nullable Schema> schemas = new ArrayList<>();
      if (shapes.isMigrating) {
        schemas.add(shapes.running().before());
      }
      schemas.add(shapes.stored);
      schemas.add(shapes.schema());
      schemas.removeIf(schema -> shape.history.in(schema) == null);
      keyFields.put(shape, schemas.isEmpty() ? null : keyField(shape, schemas.get(0)));
    }
    return keyFields.get(shape);
  }

  private @Nullable KeyField keyField(TypeShape shape, @Nullable Schema schema) {
    if (schema == null || !(shape.history.in(schema) instanceof ClassDef type)) {
      return null;
    }
    ClassDef owner = schema.keyOwner(type);
    if (owner == null) {
      return null;
    }
    Field key = owner.fields().get(owner.keyIndex());
    FieldSlot slot = shape.findSlot(shapes.scope.escape(shape.storedName(owner, key)));
    return slot == null ? null : new KeyField(slot, shapes.presentName(owner.name()));
  }

  /** Where the key is once the running step has ended. */
  private @Nullable FieldSlot slotAfterStep(TypeShape shape) {
    StepSchemas step = shapes.isMigrating ? shapes.running() : null;
    KeyField next = step == null ? null : keyField(shape, step.after());
    // Steps that are older than the history share one schema, whose key may be a later one's work.
    boolean hasMoved =
        next != null
            && (Objects.requireNonNull(step).before() != null || next.slot.step == shapes.step);
    KeyField field = hasMoved ? next : keyField(shape);
    return field == null ? null : field.slot;
  }

  private static @Nullable Object keyIn(DynamicObject object, FieldSlot slot) {
    Object key = object.holds(slot) ? object.read(slot) : null;
    return key == null ? null : widened(key);
  }

  private static Object widened(Object key) {
    return key instanceof Number number && !(key instanceof Long) ? number.longValue() : key;
  }
}
