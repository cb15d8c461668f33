package dev.savegraph.internal.reflect.field;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.Items;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field of an existing type, copied by reflection for a block of objects at a time. */
public final class JavaField {
  /** What {@code @java} calls the items of the JDK's collection that a class extends. */
  public static final String SUPER = "super";

  /** Null for {@link #SUPER}, and for what an object writes itself. */
  public final @Nullable Field field;

  /** Its name in the schema. */
  public final String name;

  public final List<String> formerNames;

  public final int position;
  public final ValueType valueType;
  public final boolean isCopied;
  public final boolean isRefilled;
  public final boolean isUnmodifiable;

  /** Whether what a constructor has put into it must be left as it is. */
  public final boolean isReplaced;

  /** Whether the order of the hash tables in it does not matter. */
  public final boolean isUnordered;

  /** Whether only a constructor without arguments can have given it its value. */
  public final boolean hasOneSource;

  /** Whether the generated binding moves it, when all fields are copied together. */
  final boolean isDirect;

  /** The class of the values that need no note unless they are shared; null if there is none. */
  public final @Nullable Class<?> usualClass;

  /** Whether a save without notes may give a plain value here the settings of the constructor's. */
  public final boolean isAmbiguousWithoutNotes;

  private final boolean isFinal;

  /** {@code annotations} are the names of those that it has in the schema. */
  public JavaField(
      @Nullable Field field,
      String name,
      List<String> formerNames,
      int position,
      ValueType valueType,
      Set<String> annotations,
      boolean isDirect) {
    this.field = field;
    this.name = name;
    this.formerNames = formerNames;
    this.position = position;
    this.valueType = valueType;
    this.isDirect = isDirect;
    isCopied = annotations.contains("copied");
    isRefilled = annotations.contains("refilled");
    isReplaced = annotations.contains("replaces") || (isCopied && !isRefilled);
    isUnmodifiable = annotations.contains("unmodifiable");
    isUnordered = annotations.contains("unordered");
    isFinal = field == null || Modifier.isFinal(field.getModifiers());
    hasOneSource = field != null && !isCopied && Reflection.hasOneSource(field);
    CollectionRule rule = field == null || isRefilled || isUnmodifiable ? null : valueType.rule;
    isAmbiguousWithoutNotes = rule != null && rule.admitsOtherForms();
    if (field == null || isCopied || valueType.isCopied) {
      usualClass = null;
    } else if (valueType.kind == ValueType.Kind.ARRAY) {
      usualClass =
          valueType.isPrimitiveArray() || valueType.hasOnlyLeaves() ? valueType.javaClass : null;
    } else {
      usualClass = rule != null && valueType.hasOnlyLeaves() ? rule.orderedClass() : null;
    }
  }

  /** Stands for the side field with what an object writes itself. */
  public static JavaField ofOwnData(int position, ValueType valueType) {
    return new JavaField(null, Note.DATA_FIELD, List.of(), position, valueType, Set.of(), false);
  }

  public boolean isFinal() {
    return isFinal;
  }

  public boolean isData() {
    return field == null && name.equals(Note.DATA_FIELD);
  }

  public boolean isSuper() {
    return field == null && !isData();
  }

  public boolean isSynthetic() {
    return field != null && field.isSynthetic();
  }

  /** Whether code that knows a type argument may cast its value to a narrower class. */
  public boolean isGeneric() {
    return field == null || !(field.getGenericType() instanceof Class);
  }

  public boolean hasSeveralConstructors() {
    return field != null && field.getDeclaringClass().getDeclaredConstructors().length > 1;
  }

  /** Whether {@code loadInto} fills the collection that a live object has here. */
  public boolean isFilledWhenLive() {
    return valueType.isContainer() && !isUnmodifiable && (isRefilled || (isFinal && !isCopied));
  }

  public boolean holdsExtern() {
    return holdsExtern(valueType);
  }

  private static boolean holdsExtern(ValueType valueType) {
    return valueType.kind == ValueType.Kind.EXTERN
        || (!valueType.parts.isEmpty()
            && (holdsExtern(valueType.part(0))
                || (valueType.parts.size() > 1 && holdsExtern(valueType.part(1)))));
  }

  public @Nullable Object get(Object owner) {
    return field == null ? owner : Reflection.valueOf(field, owner);
  }

  /** A final field is written only if it changes, which JDK 26 warns about. */
  public void set(Object owner, @Nullable Object value) {
    if (field != null && !(isFinal && Items.isSame(get(owner), value))) {
      Reflection.assign(field, owner, value);
    }
  }

  /** Copies the field of each object into an array: from {@code row} if that is primitive. */
  public void get(@Nullable Object[] objects, int count, Object array, int row) {
    Field source = field;
    if (source == null) {
      System.arraycopy(objects, 0, array, 0, count);
      return;
    }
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
  public void set(@Nullable Object[] objects, int count, Object array, int row) {
    Field target = field;
    if (target == null || isFinal || array instanceof Object[]) {
      setEach(objects, count, array, row);
      return;
    }
    try {
      if (array instanceof int[] cells) {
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

  private void setEach(@Nullable Object[] objects, int count, Object array, int row) {
    for (int i = 0; i < count; i++) {
      try {
        set(
            Objects.requireNonNull(objects[i]),
            array instanceof Object[] cells ? cells[i] : PrimitiveArrays.get(array, row + i));
      } catch (IllegalArgumentException e) {
        throw new RowFailure(
            position,
            i,
            "does not fit the Java field, a " + Objects.requireNonNull(field).getType().getName(),
            e);
      }
    }
  }

  private BindingException closed(IllegalAccessException cause) {
    return new BindingException("cannot reach " + field, cause);
  }
}
