package dev.savegraph.internal.shape;

import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one {@link TypeShape} is in each of the schemas that a load passes through. */
public final class ShapeHistory {
  /** A field, and the schema in which its type and its default have their meaning. */
  public record Declared(Field field, Schema schema) {}

  private final TypeShape shape;
  private final TypeShapes all;
  private final IdentityHashMap<Schema, Map<FieldSlot, Field>> fields = new IdentityHashMap<>();
  private Set<String> supertypes = Set.of();
  private int stepOfSupertypes = -1;

  ShapeHistory(TypeShape shape) {
    this.shape = shape;
    all = shape.all;
  }

  public @Nullable Declaration in(@Nullable Schema schema) {
    return all.declaration(schema, shape.name, shape.kind);
  }

  /** The field that a slot is in a schema, if that has it. */
  public @Nullable Field field(FieldSlot slot, @Nullable Schema schema) {
    return schema == null ? null : fieldsIn(schema).get(slot);
  }

  /** Gives the shape a slot for each field of a schema, inherited ones included. */
  Map<FieldSlot, Field> fieldsIn(Schema schema) {
    Map<FieldSlot, Field> found = fields.get(schema);
    if (found == null) {
      found = new HashMap<>();
      if (in(schema) instanceof Composite type) {
        for (Composite level : TypeParts.levels(schema, type)) {
          for (Field field : level.fields()) {
            found.put(shape.addSlot(field.name()), field);
          }
        }
      }
      fields.put(schema, found);
    }
    return found;
  }

  /**
   * The field at a stage of the load. One that does not exist then is as it will first be, so that
   * a step may use what a later compile has added, or else as it last was.
   *
   * @param needsDefault whether to pass over stages whose default the lock does not know
   */
  public @Nullable Declared nearest(FieldSlot slot, int stage, boolean needsDefault) {
    int count = all.stages.size();
    for (int i = 0; i < count; i++) {
      Schema schema = all.stages.get(stage + i < count ? stage + i : count - 1 - i);
      Field field = field(slot, schema);
      if (schema != null && field != null && (!needsDefault || hasKnownDefault(field))) {
        return new Declared(field, schema);
      }
    }
    // A class that is gone may still inherit the field from a base that is not.
    Field inherited = slot.current();
    return inherited == null ? null : new Declared(inherited, all.schema());
  }

  public static boolean hasKnownDefault(Field field) {
    return field.defaultValue() != Literal.Null.NULL || field.type().isNullable();
  }

  /** Whether the type is removed by the present stage, for good. */
  public boolean isGone() {
    boolean isGone = shape.isRemoved();
    for (int i = all.stage; isGone && i < all.stages.size(); i++) {
      isGone = in(all.stages.get(i)) == null;
    }
    return isGone;
  }

  /** Whether a field is removed by the present stage, for good. */
  public boolean isGone(FieldSlot slot) {
    boolean isGone = slot.current() == null && (slot.meaning != null || shape.isRemoved());
    for (int i = all.stage; isGone && i < all.stages.size(); i++) {
      isGone = field(slot, all.stages.get(i)) == null;
    }
    return isGone;
  }

  /** Whether a field exists around the running step; false also if the whole type does not. */
  public boolean isInStep(FieldSlot slot) {
    StepSchemas step = all.running();
    return field(slot, step.before()) != null || field(slot, step.after()) != null;
  }

  /** Whether the running step's own schema has a field that a step of another branch removed. */
  public boolean isRemovedElsewhere(FieldSlot slot) {
    return all.isMigrating
        && slot.current() == null
        && field(slot, all.running().ownBefore()) != null
        && !isInStep(slot);
  }

  /** Whether the lock says what the type was at the running step. */
  public boolean isKnownInStep() {
    StepSchemas step = all.running();
    return step.before() != null && (in(step.before()) != null || in(step.after()) != null);
  }

  /** The present names of all that the class is for the running step. */
  Set<String> supertypes() {
    if (stepOfSupertypes != all.step) {
      StepSchemas step = all.running();
      Set<String> found = new HashSet<>();
      addSupertypes(step.ownBefore(), found);
      addSupertypes(step.ownAfter(), found);
      if (found.isEmpty()) {
        // The class comes from another branch.
        addSupertypes(step.before(), found);
      }
      if (step.before() == null && !found.isEmpty()) {
        addSupertypes(all.stored, found);
      }
      supertypes = found.isEmpty() ? shape.supertypes : found;
      stepOfSupertypes = all.step;
    }
    return supertypes;
  }

  private void addSupertypes(@Nullable Schema schema, Set<String> found) {
    if (schema != null && in(schema) instanceof ClassDef type) {
      found.add(shape.name);
      for (ClassDef level : schema.lineage(type)) {
        found.add(all.presentName(level.name()));
        level.interfaces().forEach(name -> found.add(all.presentName(name)));
      }
    }
  }
}
