package dev.savegraph.internal.reflect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place for a value in a field of an existing type: the field, or an item at any depth.
 *
 * @param javaClass the class of the values that a load puts here
 * @param parts one for each of {@link Parts#of}
 * @param rule for a list, queue, set or map that the field declares
 * @param isExact whether an array here must be of just {@code javaClass}
 */
record JavaValueType(
    Class<?> javaClass, List<JavaValueType> parts, @Nullable CollectionRule rule, boolean isExact) {
  /** The class of what only an adapter sees, and so no other field can share. */
  static final Class<?> INSIDE_ADAPTER = void.class;

  boolean isInsideAdapter() {
    return javaClass == INSIDE_ADAPTER;
  }
}
