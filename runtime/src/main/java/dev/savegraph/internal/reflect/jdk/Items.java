package dev.savegraph.internal.reflect.jdk;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Treats collections, maps and arrays alike. */
public final class Items {
  private Items() {}

  public static boolean isContainer(@Nullable Object value) {
    return value instanceof Collection || value instanceof Map;
  }

  /** The items of a collection, or the keys of a map. */
  public static Collection<?> keys(Object container) {
    return container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
  }

  /** The number of items or entries; 0 for a value that has none. */
  public static int size(@Nullable Object value) {
    // Classes come first, since a test for an interface that fails is slow.
    if (value instanceof ArrayList<?> list) {
      return list.size();
    } else if (value instanceof ArrayDeque<?> queue) {
      return queue.size();
    } else if (value instanceof HashMap<?, ?> map) {
      return map.size();
    } else if (value != null && value.getClass().isArray()) {
      return Array.getLength(value);
    }
    return value instanceof Collection<?> items
        ? items.size()
        : value instanceof Map<?, ?> map ? map.size() : 0;
  }

  /** A copy of the items of a collection or an array, or of a map's keys and values in turn. */
  public static @Nullable Object[] parts(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items.toArray();
    } else if (value instanceof Map<?, ?> map) {
      List<@Nullable Object> parts = new ArrayList<>(2 * map.size());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        parts.add(entry.getKey());
        parts.add(entry.getValue());
      }
      return parts.toArray();
    }
    @Nullable Object[] parts = new Object[size(value)];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = value instanceof Object[] items ? items[i] : Array.get(value, i);
    }
    return parts;
  }

  /** Adds an entry to a map, or only its key to a collection. */
  @SuppressWarnings("unchecked") // The schema says what the items are.
  public static void add(Object container, @Nullable Object key, @Nullable Object value) {
    if (container instanceof Map) {
      ((Map<@Nullable Object, @Nullable Object>) container).put(key, value);
    } else {
      ((Collection<@Nullable Object>) container).add(key);
    }
  }

  /** Whether two values are one object, or strings or boxed primitives that are equal. */
  public static boolean isSame(@Nullable Object one, @Nullable Object other) {
    return one == other || (one != null && isScalar(one) && one.equals(other));
  }

  public static boolean areSame(@Nullable Object[] some, @Nullable Object[] others) {
    boolean same = some.length == others.length;
    for (int i = 0; same && i < some.length; i++) {
      same = isSame(some[i], others[i]);
    }
    return same;
  }

  /** Whether this is a string or a boxed primitive. */
  public static boolean isScalar(Object value) {
    Class<?> type = value.getClass();
    return type == String.class
        || type == Integer.class
        || type == Long.class
        || type == Double.class
        || type == Float.class
        || type == Boolean.class
        || type == Character.class
        || type == Short.class
        || type == Byte.class;
  }

  /** The comparator of a sorted collection or a priority queue; else null. */
  public static @Nullable Comparator<?> comparator(@Nullable Object value) {
    if (value instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (value instanceof SortedMap<?, ?> map) {
      return map.comparator();
    } else if (value instanceof PriorityQueue<?> queue) {
      return queue.comparator();
    }
    return value instanceof PriorityBlockingQueue<?> queue ? queue.comparator() : null;
  }

  /** Whether each key of a sorted collection or heap still lies where its comparator wants it. */
  @SuppressWarnings("unchecked") // The comparator has accepted these keys before.
  public static boolean isInOrder(Object value) {
    Comparator<?> stated = comparator(value);
    Comparator<Object> order =
        (Comparator<Object>) (stated == null ? Comparator.<String>naturalOrder() : stated);
    boolean isHeap = value instanceof Queue;
    Object[] keys = keys(value).toArray();
    for (int i = 1; i < keys.length; i++) {
      if (isHeap
          ? order.compare(keys[i], keys[(i - 1) / 2]) < 0
          : order.compare(keys[i - 1], keys[i]) >= 0) {
        return false;
      }
    }
    return true;
  }
}
