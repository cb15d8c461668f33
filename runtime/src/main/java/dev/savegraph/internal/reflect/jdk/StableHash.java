package dev.savegraph.internal.reflect.jdk;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Whether a key has the same {@code hashCode} in every run of a program. */
public final class StableHash {
  private static final int MAX_DEPTH = 8;

  /** Whether each class that was asked about has a {@code hashCode} of its own. */
  private final Map<Class<?>, Boolean> overrides = new HashMap<>();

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
    return known
        && (depth == MAX_DEPTH
            || !Items.isContainer(key)
            || mayHoldFor(Arrays.asList(Items.parts(key)), depth + 1));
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
