package dev.savegraph.binding;

import dev.savegraph.internal.column.PrimitiveArrays;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Equality and hashes for the fields of structs, in which arrays and queues count by what they
 * hold.
 */
public final class Contents {
  private Contents() {}

  public static boolean equals(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Map<?, ?> first && b instanceof Map<?, ?> second) {
      for (Map.Entry<?, ?> entry : first.entrySet()) {
        Object key = entry.getKey();
        if (!second.containsKey(key) || !equals(entry.getValue(), second.get(key))) {
          return false;
        }
      }
      return first.size() == second.size();
    }
    Object[] first = items(a);
    Object[] second = items(b);
    if (first == null || second == null) {
      return Objects.deepEquals(a, b);
    }
    boolean same = first.length == second.length;
    for (int i = 0; same && i < first.length; i++) {
      same = equals(first[i], second[i]);
    }
    return same;
  }

  /** A hash that agrees with {@link #equals(Object, Object)}. */
  public static int hashCode(@Nullable Object value) {
    return hash(value, true);
  }

  /**
   * Adds a value to a hash. A sum of multiples, as the JDK uses, gives the cells of a grid far
   * fewer hashes than there are cells. A hash that looks random makes a large table wait for memory
   * at every cell. So this one scrambles all but the lowest byte of the last value, and the cells
   * of a row lie side by side in a table, as consecutive integers do. Zero mixed into zero stays
   * zero.
   */
  public static int mix(int hash, int value) {
    return scramble(hash + (value & ~0xFF)) + (value & 0xFF);
  }

  /** The finalizer of MurmurHash3: each bit can change every other, and no two numbers give one. */
  private static int scramble(int number) {
    int bits = (number ^ (number >>> 16)) * 0x85EBCA6B;
    bits = (bits ^ (bits >>> 13)) * 0xC2B2AE35;
    return bits ^ (bits >>> 16);
  }

  /** Takes the halves in turn. {@link Long#hashCode} is 0 whenever they are the same. */
  public static int mix(int hash, long value) {
    return mix(mix(hash, (int) (value >>> 32)), (int) value);
  }

  /** Whole numbers count as integers, so that they form rows too. */
  public static int mix(int hash, double value) {
    int whole = (int) value;
    return whole == value ? mix(hash, whole) : mix(hash, Double.doubleToLongBits(value));
  }

  public static int mix(int hash, boolean value) {
    return mix(hash, value ? 1 : 0);
  }

  /** Adds a value that is compared by its own {@code equals}. */
  public static int mix(int hash, @Nullable Object value) {
    return mix(hash, hash(value, false));
  }

  /** Unless {@code byContent} is set, arrays and queues count by their identity. */
  private static int hash(@Nullable Object value, boolean byContent) {
    if (value == null || value instanceof String || value instanceof SavedObject) {
      return Objects.hashCode(value);
    } else if (value instanceof Long number) {
      return mix(0, number.longValue());
    } else if (value instanceof Double number) {
      return mix(0, number.doubleValue());
    } else if (value instanceof Map<?, ?> map) {
      int sum = 0;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        sum += scramble(mix(mix(1, entry.getKey()), hash(entry.getValue(), byContent)));
      }
      return sum;
    } else if (value instanceof Set<?> set) {
      int sum = 0;
      for (Object item : set) {
        sum += scramble(mix(1, item));
      }
      return sum;
    } else if (value instanceof List || (byContent && value instanceof Queue)) {
      int hash = 1;
      for (Object item : (Collection<?>) value) {
        hash = mix(hash, hash(item, byContent));
      }
      return hash;
    }
    return byContent && value.getClass().isArray() ? hashOfArray(value) : value.hashCode();
  }

  private static int hashOfArray(Object array) {
    int hash = 1;
    if (array instanceof Object[] items) {
      return hash(Arrays.asList(items), true);
    } else if (array instanceof byte[] bytes) {
      for (byte item : bytes) {
        hash = mix(hash, item);
      }
    } else if (array instanceof int[] numbers) {
      for (int item : numbers) {
        hash = mix(hash, item);
      }
    } else {
      for (int i = 0, length = Array.getLength(array); i < length; i++) {
        hash = mix(hash, PrimitiveArrays.get(array, i));
      }
    }
    return hash;
  }

  /** The items of a list, a queue or an array of objects; null for anything else. */
  private static Object @Nullable [] items(@Nullable Object value) {
    if (value instanceof List || value instanceof Queue) {
      return ((Collection<?>) value).toArray();
    }
    return value instanceof Object[] array ? array : null;
  }
}
