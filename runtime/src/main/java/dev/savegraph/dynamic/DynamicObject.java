package dev.savegraph.dynamic;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.ClassDef;
import org.jspecify.annotations.Nullable;

/** An object of a {@link DynamicGraph}. It has identity, and belongs to that graph alone. */
public class DynamicObject extends DynamicFields {
  private boolean isDeleted;

  /** Whether the roots did not reach it when the running step began. */
  boolean isHidden;

  DynamicObject(TypeShape shape, @Nullable Object[] values) {
    super(shape, values);
  }

  /** Whether it is of this class, of a subclass, or of a class that lists this interface. */
  public final boolean is(String type) {
    return shape.isA(shape.all.supertype(shape.all.meant(type)));
  }

  /** The key as a {@link Long} or a {@link String}; null if the class has none. */
  public @Nullable Object key() {
    FieldSlot slot = shape.key();
    Object key = slot == null ? null : read(slot);
    return key instanceof Number number ? (Object) number.longValue() : key;
  }

  /**
   * Sets a field. Any number that the field's type holds exactly will do, as will the name of a
   * constant, the key or the target of a link, and any collection or array, which is copied.
   *
   * @throws InvalidGraphException if the value does not fit. In a migration that is only checked
   *     after the last step.
   */
  public final DynamicObject set(String field, @Nullable Object value) {
    requireLive();
    StepNotes notes = StepNotes.of(this);
    if (notes != null) {
      notes.beforeSet(this, shape.slotToSet(field), value);
    }
    assign(field, value);
    if (notes != null) {
      notes.watch(this, shape.slotToSet(field));
    }
    return this;
  }

  /**
   * Makes this an object of another class, to which all references to it still lead. It keeps the
   * fields that both classes have, by name, and loses the rest.
   */
  public final DynamicObject changeClass(String className) {
    requireLive();
    TypeShape next = concrete(shape.all, className);
    StepNotes notes = StepNotes.of(this);
    if (notes != null) {
      notes.beforeChangingClass(this, takes(next, Note.DATA_FIELD));
    }
    DynamicObject changed = new DynamicObject(next, new Object[next.slots.size()]);
    for (FieldSlot slot : shape.slots) {
      String name = shape.all.scope.escape(slot.name);
      boolean isUnset = notes != null && !holds(slot) && slot.isLeftToConstructor();
      if (hasValue(slot) && !isUnset && takes(next, name)) {
        changed.assign(name, read(slot));
      }
    }
    next.noteNew();
    next.formerSupertypes.addAll(shape.supertypes);
    next.formerSupertypes.addAll(shape.formerSupertypes);
    shape = next;
    values = changed.values;
    if (notes != null) {
      shape.slots.forEach(slot -> notes.watch(this, slot));
    }
    return this;
  }

  private static boolean takes(TypeShape type, String field) {
    FieldSlot slot = type.findSlot(field);
    if (type.all.isMigrating && type.history.isKnownInStep()) {
      return slot != null && (type.history.isInStep(slot) || NameSyntax.isSide(slot.name));
    }
    return type.isRemoved() || slot != null;
  }

  /**
   * Takes this object out of the graph. Its fields can still be read. When the migration ends, or
   * the graph is written, references to it become null; a list, queue, set or map loses the entry,
   * unless it is an optional item or value. A required reference that is then null is an error.
   */
  public final void delete() {
    requireFields();
    StepNotes notes = StepNotes.of(this);
    if (notes != null) {
      notes.beforeLeaving(this);
    }
    isDeleted = true;
    shape.all.anyDeleted = true;
  }

  public final boolean isDeleted() {
    return isDeleted;
  }

  static TypeShape concrete(TypeShapes shapes, String className) {
    TypeShape shape = shapes.shape(shapes.meant(className), TypeShape.Kind.CLASS);
    // A class may have had objects at the time of a migration, and be abstract by now.
    if (!shapes.isMigrating && shape.meaning instanceof ClassDef type && type.isAbstract()) {
      throw new InvalidGraphException(shape.name + " is abstract");
    }
    return shape;
  }

  private void requireLive() {
    requireFields();
    if (isDeleted) {
      throw new InvalidGraphException(ValueText.of(this) + " is deleted");
    }
  }

  /** The class and the first fields, without following any reference. */
  @Override
  public String toString() {
    return ValueText.withFields(this);
  }
}
