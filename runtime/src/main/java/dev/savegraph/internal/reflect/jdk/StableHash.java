package dev.savegraph.internal.reflect.jdk;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whether a key has the same {@code hashCode} in every run of a program. */
public final class StableHash {
  private static final int MAX_DEPTH = 8;

  /** Whether each class that was asked about has a {@code hashCode} of its own. */
  private final Map<Class<?>, Boolean> overrides = new HashMap<>();

  private final Map<Class<?>, List<Field>> components = new HashMap<>();

  /**
   * It is false if some key surely hashes by identity. What an application's own {@code hashCode}
   * reads cannot be seen, so a load checks the order of such keys.
   */
  public boolean mayHoldFor(Collection<?> keys) {
    return mayHoldFor(keys, 0);
  }

  private boolean mayHoldFor(Collection<?> keys, int depth) {
    for (Object key : keys) {
      if (key != null && !Items.isScalar(key) && !mayHold(key, depth)) {
        return false;
      }
    }
    return true;
  }

  private boolean mayHold(Object key, int depth) {
    Class<?> type = key.getClass();
    Boolean known = overrides.get(type);
    if (known == null) {
      known = overridesHashCode(type);
      overrides.put(type, known);
    }
    if (!known || depth == MAX_DEPTH) {
      return known;
    } else if (Items.isContainer(key)) {
      return mayHoldFor(Arrays.asList(Items.parts(key)), depth + 1);
    }
    List<@Nullable Object> parts = new ArrayList<>();
    for (Field component : components.computeIfAbsent(type, StableHash::hashedComponents)) {
      try {
        parts.add(component.get(key));
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    return mayHoldFor(parts, depth + 1);
  }

  /** The fields of a record whose {@code hashCode} is the compiler's, which makes it final. */
  private static List<Field> hashedComponents(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      if (type.getSuperclass().getName().equals("java.lang.Record")
          && Modifier.isFinal(type.getMethod("hashCode").getModifiers())) {
        for (Field field : type.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
            field.setAccessible(true);
            fields.add(field);
          }
        }
      }
      return fields;
    } catch (NoSuchMethodException | RuntimeException e) {
      return List.of(); // Its module keeps it closed, so the load will check the order.
    }
  }

  private static boolean overridesHashCode(Class<?> type) {
    try {
      Class<?> owner = type.getMethod("hashCode").getDeclaringClass();
      return owner != Object.class && owner != Enum.class;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
