package dev.savegraph.internal.compare;

import dev.savegraph.binding.SavedObject;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.reflect.jdk.OrderedTables;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What reflection can see of one class. The JDK keeps its own fields closed. */
final class ClassLayout {
  /** The instance fields outside the JDK, also the transient ones. */
  final List<Field> fields = new ArrayList<>();

  /** The class itself or its nearest superclass that belongs to the JDK. */
  final Class<?> jdkBase;

  /** The static final fields of the class, by the objects that they hold. */
  final IdentityHashMap<Object, Field> constants = new IdentityHashMap<>();

  /** Whether a program has no business asking if two of its objects are the same one. */
  final boolean isValue;

  /**
   * The slots of a hash table of libGDX with objects as keys: the keys, and the values of a map.
   */
  final List<Field> slots = new ArrayList<>();

  ClassLayout(Class<?> type) {
    Class<?> level = type;
    for (; !isFromJdk(level); level = Objects.requireNonNull(level.getSuperclass())) {
      for (Field field : level.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (level.getName().startsWith("com.badlogic.gdx.utils.")
            && Modifier.isTransient(modifiers)) {
          continue; // It keeps its iterators there, to use them again.
        }
        if (field.getName().equals("addOnFields") && Modifier.isTransient(modifiers)) {
          continue; // As in a SavedObject, the runtime fills it whenever it first needs to.
        }
        if (level.getName().startsWith("com.badlogic.gdx.utils.Object")
            && field.getName().endsWith("Table")) {
          slots.add(field.getName().equals("keyTable") ? 0 : slots.size(), open(field));
        } else if (!Modifier.isStatic(modifiers) && level != SavedObject.class) {
          fields.add(open(field));
        } else if (Modifier.isFinal(modifiers) && field.getType().isAssignableFrom(type)) {
          constants.put(read(open(field), null), field);
        }
      }
    }
    jdkBase = level;
    isValue = level.getName().equals("java.lang.Record") || type.isSynthetic();
  }

  static boolean isFromJdk(Class<?> type) {
    return type.getName().startsWith("java.")
        || OrderedTables.isStandIn(type)
        || type.getClassLoader() == Object.class.getClassLoader();
  }

  /** Whether it is a constant, or one of the JDK's values that can print and compare themselves. */
  static boolean isPlainValue(Object value) {
    if (value instanceof Enum || value instanceof Class) {
      return true;
    }
    boolean holdsObjects =
        value instanceof Collection
            || value instanceof Map
            || value instanceof Map.Entry
            || value instanceof Optional
            || value instanceof Reference
            || value instanceof Comparator;
    return isFromJdk(value.getClass())
        && !holdsObjects
        && (isText(value) || value instanceof Number || overridesEquals(value.getClass()));
  }

  /** Whether its text says all. That of a URL spares the look-up that its equals would make. */
  static boolean isText(Object value) {
    return value instanceof CharSequence || value instanceof URL;
  }

  static boolean overridesEquals(Class<?> type) {
    try {
      return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  static String nameOf(Field field) {
    Class<?> owner = field.getDeclaringClass();
    String name = owner.getSimpleName();
    return (name.isEmpty() ? owner.getName() : name) + "." + field.getName();
  }

  static @Nullable Object read(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Field open(Field field) {
    try {
      field.setAccessible(true);
      return field;
    } catch (RuntimeException e) {
      // A module that is not open refuses with an exception that Android does not have.
      throw new BindingException("cannot compare " + nameOf(field) + "; open its package", e);
    }
  }
}
