package dev.savegraph.internal.reflect;

import dev.savegraph.error.BindingException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field of an existing type, copied by reflection for a block of objects at a time. */
final class JavaField {
  private final Field field;
  private final int position;
  private final JavaValueType slot;
  private final boolean isCopied;
  private final RefillPolicy refill;

  /** Whether the generated binding moves it, when all fields are copied together. */
  final boolean isDirect;

  /** The static fields of the same class that could hold a value of this field. */
  private final List<Field> statics = new ArrayList<>();

  JavaField(
      Field field,
      int position,
      JavaValueType slot,
      boolean isCopied,
      RefillPolicy refill,
      boolean isDirect) {
    this.field = field;
    this.position = position;
    this.slot = slot;
    this.isCopied = isCopied;
    this.refill = refill;
    this.isDirect = isDirect;
    if (refill.mayHappen() && !field.getType().isPrimitive()) {
      for (Field other : Reflection.staticFields(field.getDeclaringClass())) {
        if (field.getType().isAssignableFrom(other.getType())) {
          statics.add(other);
        }
      }
    }
  }

  JavaValueType slot() {
    return slot;
  }

  boolean isCopied() {
    return isCopied;
  }

  /** Whether it is {@code @refilled}, and may yet hold another collection than a load will find. */
  boolean hasUnprovenPromise() {
    return refill == RefillPolicy.PROMISED && !Reflection.hasOneSource(field);
  }

  boolean isFinal() {
    return Modifier.isFinal(field.getModifiers());
  }

  /** Whether a static field of the same class holds this very value. */
  boolean isStatic(Object value) {
    for (int i = 0; i < statics.size(); i++) {
      if (Reflection.valueOf(statics.get(i)) == value) {
        return true;
      }
    }
    return false;
  }

  /** Copies the field of each object into an array: from {@code row} if that is primitive. */
  void get(@Nullable Object[] objects, int count, Object array, int row) {
    Field source = field;
    try {
      if (array instanceof Object[] cells) {
        for (int i = 0; i < count; i++) {
          cells[i] = source.get(objects[i]);
        }
      } else if (array instanceof int[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getInt(objects[i]);
        }
      } else if (array instanceof long[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getLong(objects[i]);
        }
      } else if (array instanceof float[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getFloat(objects[i]);
        }
      } else if (array instanceof double[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getDouble(objects[i]);
        }
      } else if (array instanceof boolean[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getBoolean(objects[i]);
        }
      } else if (array instanceof byte[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getByte(objects[i]);
        }
      } else if (array instanceof short[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getShort(objects[i]);
        }
      } else if (array instanceof char[] cells) {
        for (int i = 0; i < count; i++) {
          cells[row + i] = source.getChar(objects[i]);
        }
      }
    } catch (IllegalAccessException e) {
      throw closed(e);
    }
  }

  /** The opposite of {@link #get}. */
  void set(@Nullable Object[] objects, int count, Object array, int row) {
    Field target = field;
    try {
      if (array instanceof Object[] cells) {
        for (int i = 0; i < count; i++) {
          set(objects[i], cells[i], i);
        }
      } else if (array instanceof int[] cells) {
        for (int i = 0; i < count; i++) {
          target.setInt(objects[i], cells[row + i]);
        }
      } else if (array instanceof long[] cells) {
        for (int i = 0; i < count; i++) {
          target.setLong(objects[i], cells[row + i]);
        }
      } else if (array instanceof float[] cells) {
        for (int i = 0; i < count; i++) {
          target.setFloat(objects[i], cells[row + i]);
        }
      } else if (array instanceof double[] cells) {
        for (int i = 0; i < count; i++) {
          target.setDouble(objects[i], cells[row + i]);
        }
      } else if (array instanceof boolean[] cells) {
        for (int i = 0; i < count; i++) {
          target.setBoolean(objects[i], cells[row + i]);
        }
      } else if (array instanceof byte[] cells) {
        for (int i = 0; i < count; i++) {
          target.setByte(objects[i], cells[row + i]);
        }
      } else if (array instanceof short[] cells) {
        for (int i = 0; i < count; i++) {
          target.setShort(objects[i], cells[row + i]);
        }
      } else if (array instanceof char[] cells) {
        for (int i = 0; i < count; i++) {
          target.setChar(objects[i], cells[row + i]);
        }
      }
    } catch (IllegalAccessException e) {
      throw closed(e);
    }
  }

  private void set(@Nullable Object object, @Nullable Object value, int index)
      throws IllegalAccessException {
    try {
      field.set(object, value);
    } catch (IllegalArgumentException e) {
      String problem = "does not fit the Java field, a " + field.getType().getName();
      throw new RowFailure(position, index, problem, e);
    }
  }

  private BindingException closed(IllegalAccessException cause) {
    return new BindingException("cannot reach " + field, cause);
  }
}
