package dev.savegraph.internal.reflect.jdk;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The items of a collection that a constructor made, for finding the one that a saved item matches.
 */
public final class ConstructorItems {
  private final @Nullable Object[] parts;
  private final @Nullable Map<Object, @Nullable Object> byKey;

  public ConstructorItems(@Nullable Object made) {
    parts = Items.parts(made);
    byKey = made instanceof Map ? new HashMap<>() : null;
    for (int i = 0; byKey != null && i < parts.length; i += 2) {
      Object key = parts[i];
      if (key != null && isName(key)) {
        byKey.put(key, parts[i + 1]);
      }
    }
  }

  private static boolean isName(Object key) {
    return Items.isScalar(key) || key instanceof Enum || key instanceof Class;
  }

  /** Items match by their position, and the values of a map by a key that is no object. */
  public @Nullable Object at(int position, @Nullable Object key) {
    if (byKey != null) {
      return key != null && isName(key) ? byKey.get(key) : null;
    }
    return position < parts.length ? parts[position] : null;
  }
}
