package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.convert.ExactNumbers;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.ShapeHistory;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an object or a struct. A wrong name, or a getter of the wrong type, throws an
 * {@link IncompatibleSaveException}. The getters of numbers take any number that they can return
 * exactly.
 */
public abstract class DynamicFields {
  /** Stands for null among the values, where null itself means that there is no value. */
  private static final Object NULL = new Object();

  TypeShape shape;
  @Nullable Object[] values;

  DynamicFields(TypeShape shape, @Nullable Object[] values) {
    this.shape = shape;
    this.values = values;
  }

  /** The latest name of the class or struct. */
  public final String typeName() {
    return shape.name;
  }

  /**
   * The names of the fields in the order of the schema, those of the topmost base first.
   * {@linkplain Field#isSide Side fields} are not listed, though they can be read and set by name.
   */
  public final List<String> fieldNames() {
    List<String> names = new ArrayList<>(shape.slots.size());
    for (FieldSlot slot : shape.slots) {
      boolean isDeclared =
          (shape.all.isMigrating && shape.history.isKnownInStep())
              ? shape.history.isInStep(slot)
              : slot.current() != null;
      if ((isDeclared || hasValue(slot)) && !NameSyntax.isSide(slot.name)) {
        names.add(slot.name);
      }
    }
    return names;
  }

  /** The type of a field. In a migration it is the one before the step, if there was one. */
  public final Type typeOf(String field) {
    Type type = shape.slot(field).type();
    if (type == null) {
      throw new IncompatibleSaveException(shape.slot(field) + " is removed, and has no type");
    }
    return type;
  }

  /**
   * Whether the file had this field, or the schema before the running step, or it was set since. If
   * not, it reads as its default. Reading a default that can be changed in place, such as a list,
   * also sets it.
   */
  public final boolean has(String field) {
    FieldSlot slot = shape.isRemoved() ? shape.findSlot(field) : shape.slot(field);
    return slot != null && hasValue(slot);
  }

  final boolean hasValue(FieldSlot slot) {
    if (holds(slot) || !shape.all.isMigrating) {
      return holds(slot) && !slot.isSpent;
    }
    Field before = shape.history.field(slot, shape.all.running().before());
    return before != null && ShapeHistory.hasKnownDefault(before);
  }

  /**
   * A value of the Java type that generated code has for it, or else a {@link DynamicObject},
   * {@link DynamicStruct}, {@link DynamicConstant} or {@link DynamicLink}. A collection or array is
   * the field's own: changing it changes the graph.
   */
  public final @Nullable Object get(String field) {
    requireFields();
    FieldSlot slot = shape.slot(field);
    StepNotes notes = slot.isSpent ? null : StepNotes.of(this);
    if (notes != null) {
      notes.beforeGet((DynamicObject) this, slot);
    }
    Object value = slot.isSpent ? null : read(slot);
    if (value == null && !holds(slot) && shape.history.isRemovedElsewhere(slot)) {
      throw new IncompatibleSaveException(
          slot
              + " was removed ahead of this step, on another branch; ask has(\""
              + field
              + "\") first");
    }
    // The caller may change a collection, and so also one in a default that is a struct.
    if (ValueRewriter.isContainer(value) || (value instanceof DynamicStruct && !holds(slot))) {
      slot.touch();
      store(slot, value);
    }
    if (notes != null) {
      notes.afterGet((DynamicObject) this, slot, value);
    }
    return value;
  }

  public final boolean getBoolean(String field) {
    return (Boolean) scalar(field, Type.Scalar.BOOL);
  }

  public final char getChar(String field) {
    return (Character) scalar(field, Type.Scalar.CHAR);
  }

  public final int getInt(String field) {
    return (Integer) scalar(field, Type.Scalar.INT32);
  }

  /** Of a {@code uint64}, its bits. */
  public final long getLong(String field) {
    return (Long) scalar(field, Type.Scalar.INT64);
  }

  public final float getFloat(String field) {
    return (Float) scalar(field, Type.Scalar.FLOAT32);
  }

  public final double getDouble(String field) {
    return (Double) scalar(field, Type.Scalar.FLOAT64);
  }

  public final @Nullable String getString(String field) {
    return typed(field, String.class, "a string");
  }

  public final byte @Nullable [] getBytes(String field) {
    return typed(field, byte[].class, "bytes");
  }

  public final @Nullable DynamicObject getObject(String field) {
    return typed(field, DynamicObject.class, "an object");
  }

  public final @Nullable DynamicStruct getStruct(String field) {
    return typed(field, DynamicStruct.class, "a struct");
  }

  public final @Nullable DynamicConstant getConstant(String field) {
    Type now = shape.slot(field).declaredType();
    // An earlier migration may have set it by name.
    if (get(field) instanceof String name
        && now != null
        && now.withoutMaybe() instanceof Type.Enumeration type) {
      return DynamicConstant.of(shape.all.shape(type.name(), TypeShape.Kind.ENUM), name);
    }
    return typed(field, DynamicConstant.class, "a constant");
  }

  public final @Nullable DynamicLink getLink(String field) {
    return typed(field, DynamicLink.class, "a link");
  }

  /** A list itself, or a read-only copy of a queue, a set or an array. */
  @SuppressWarnings("unchecked") // The schema, not Java's generics, says what the items are.
  public final <T extends @Nullable Object> @Nullable List<T> getList(String field) {
    Object value = get(field);
    Collection<?> items = value instanceof List ? null : ValueRewriter.items(value);
    return items == null
        ? (List<T>) typed(field, List.class, "a list")
        : (List<T>) Collections.unmodifiableList(new ArrayList<>(items));
  }

  @SuppressWarnings("unchecked")
  public final <T extends @Nullable Object> @Nullable Set<T> getSet(String field) {
    return (Set<T>) typed(field, Set.class, "a set");
  }

  @SuppressWarnings("unchecked")
  public final <K extends @Nullable Object, V extends @Nullable Object> @Nullable Map<K, V> getMap(
      String field) {
    return (Map<K, V>) typed(field, Map.class, "a map");
  }

  private Object scalar(String field, Type.Scalar type) {
    Object value = get(field);
    Type declared = shape.slot(field).type();
    boolean isUnsigned = declared != null && declared.withoutMaybe() == Type.Scalar.UINT64;
    Object exact = ExactNumbers.exactly(value, type, isUnsigned && type != Type.Scalar.INT64);
    if (exact == null) {
      throw wrongType(field, value, "of the type " + type);
    }
    return exact;
  }

  private <T> @Nullable T typed(String field, Class<T> type, String word) {
    Object value = get(field);
    if (value != null && !type.isInstance(value)) {
      throw wrongType(field, value, word);
    }
    return type.cast(value);
  }

  private IncompatibleSaveException wrongType(String field, @Nullable Object value, String word) {
    FieldSlot slot = shape.slot(field);
    return new IncompatibleSaveException(
        value == null && !hasValue(slot)
            ? slot + " is not in this save and has no default; ask has(\"" + field + "\") first"
            : slot + " is " + ValueText.of(value) + ", which is not " + word);
  }

  void requireFields() {}

  final boolean holds(FieldSlot slot) {
    return slot.index < values.length && values[slot.index] != null;
  }

  /** The value or, without one, the default; null if there is none of that either. */
  final @Nullable Object read(FieldSlot slot) {
    if (!holds(slot)) {
      return DefaultValues.of(slot);
    }
    Object value = values[slot.index];
    return value == NULL ? null : value;
  }

  final void store(FieldSlot slot, @Nullable Object value) {
    if (slot.index >= values.length) {
      values = Arrays.copyOf(values, shape.slots.size());
    }
    values[slot.index] = value == null ? NULL : value;
  }

  /** Stores a copy of a caller's value. Only the last migration's result must fit the schema. */
  final void assign(String field, @Nullable Object value) {
    FieldSlot slot = shape.slotToSet(field);
    if (slot.isSpent || shape.history.isRemovedElsewhere(slot)) {
      throw new IncompatibleSaveException(
          slot
              + " was removed ahead of this step, so a value set there would be lost; set what has taken its place");
    }
    Object own = ValueRewriter.copy(value);
    store(slot, shape.all.isMigrating ? own : new ValueCoercion(slot).fit(own, this));
    slot.touch();
  }
}
