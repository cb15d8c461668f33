package dev.savegraph.internal.reflect;

import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** What a collection's constructor was given and no file holds: a comparator or a capacity. */
final class CollectionSettings {
  private CollectionSettings() {}

  static boolean hasAny(Object value) {
    return !natural().equals(order(value)) || capacity(value) < Integer.MAX_VALUE;
  }

  /** Whether a sorted set or map still has each key after the one before. Others always do. */
  static boolean isInOrder(Object value) {
    if (!(value instanceof SortedSet || value instanceof SortedMap)) {
      return true;
    }
    Comparator<Object> order = order(value);
    Object previous = null;
    for (Object key : keys(value)) {
      if (previous != null && order.compare(previous, key) >= 0) {
        return false;
      }
      previous = key;
    }
    return true;
  }

  /** Whether a collection of the same class would treat the items of {@code value} as that does. */
  static boolean agree(Object value, Object other) {
    if (capacity(value) != capacity(other)) {
      return false;
    }
    Comparator<Object> one = order(value);
    Comparator<Object> two = order(other);
    if (one.equals(two)) {
      return true;
    }
    Class<?> kind = one.getClass();
    if (kind != two.getClass()) {
      // Javac makes a lambda in a field's initialiser once for each constructor.
      return isNameless(kind) && isNameless(two.getClass()) && sortAlike(one, two, keys(value));
    }
    // One lambda of the application's may differ only by the owner that it reads.
    return (isNameless(kind) && !Reflection.isFromJdk(kind)) || sortAlike(one, two, keys(value));
  }

  private static boolean isNameless(Class<?> type) {
    return type.isSynthetic() || type.isAnonymousClass();
  }

  private static boolean sortAlike(
      Comparator<Object> one, Comparator<Object> two, Iterable<?> keys) {
    Object previous = null;
    try {
      for (Object key : keys) {
        if (previous != null
            && Integer.signum(one.compare(previous, key))
                != Integer.signum(two.compare(previous, key))) {
          return false;
        }
        previous = key;
      }
    } catch (RuntimeException e) {
      // It reads fields of its owner, which a load will have set by then.
    }
    return true;
  }

  private static Collection<?> keys(Object value) {
    return value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
  }

  private static long capacity(Object value) {
    return value instanceof BlockingQueue<?> queue
        ? Math.min(Integer.MAX_VALUE, (long) queue.remainingCapacity() + queue.size())
        : Integer.MAX_VALUE;
  }

  @SuppressWarnings("unchecked") // It only gets the keys of a collection of its kind.
  private static Comparator<Object> order(Object value) {
    Comparator<?> stated = comparator(value);
    return (Comparator<Object>) (stated == null ? natural() : stated);
  }

  private static Comparator<?> natural() {
    return Comparator.<String>naturalOrder();
  }

  private static @Nullable Comparator<?> comparator(Object value) {
    if (value instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (value instanceof SortedMap<?, ?> map) {
      return map.comparator();
    } else if (value instanceof PriorityQueue<?> queue) {
      return queue.comparator();
    }
    return value instanceof PriorityBlockingQueue<?> queue ? queue.comparator() : null;
  }
}
