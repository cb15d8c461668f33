package dev.savegraph.integration.harness;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes, reads and changes objects of classes that a test cannot name. */
public final class Reflection {
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          Map<String, Field> fields = new LinkedHashMap<>();
          if (type.getSuperclass() != null) {
            fields.putAll(get(type.getSuperclass()));
          }
          for (Field field : type.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
              field.setAccessible(true);
              fields.put(field.getName(), field);
            }
          }
          return fields;
        }
      };

  private Reflection() {}

  /** Calls a record's canonical constructor, or a class's constructor without arguments. */
  public static Object create(Class<?> type, Object... components) {
    Class<?>[] parameters =
        type.isRecord()
            ? Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new)
            : new Class<?>[0];
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      constructor.setAccessible(true);
      return constructor.newInstance(components);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  public static Object get(Object owner, String name) {
    try {
      return field(owner.getClass(), name).get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Sets a field, or replaces the contents of the collection in a final one. */
  @SuppressWarnings("unchecked")
  public static void set(Object owner, String name, Object value) {
    Field field = field(owner.getClass(), name);
    Object old = Modifier.isFinal(field.getModifiers()) ? get(owner, name) : null;
    if (old instanceof Collection<?> items) {
      items.clear();
      ((Collection<Object>) items).addAll((Collection<?>) value);
    } else if (old instanceof Map<?, ?> entries) {
      entries.clear();
      ((Map<Object, Object>) entries).putAll((Map<?, ?>) value);
    } else {
      try {
        field.set(owner, value);
      } catch (IllegalAccessException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
  }

  /** The fields that hold an object's state, with the inherited ones first. */
  static Map<String, Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  private static Field field(Class<?> type, String name) {
    Field field = fields(type).get(name);
    if (field == null) {
      throw new IllegalArgumentException(type.getName() + " has no field " + name);
    }
    return field;
  }
}
