package dev.savegraph.internal.keys;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the time that one save's sets and maps take to fill. A hash table needs quadratic time for
 * keys that have one hash and no order. Small groups of such keys are free. Larger ones, which the
 * JDK's own hashes of lists and records give to ordinary data, share one allowance.
 */
public final class HashCollisions {
  /** A group of this many keys with one hash costs nothing. */
  public static final int FREE = 1024;

  /** A single group may be this large. */
  private static final int LARGEST = 8192;

  public static final String PROBLEM = "too many keys with the same hashCode";

  private long allowance = (long) LARGEST * LARGEST;

  /** What each array of keys has been charged, as a collection may be filled more than once. */
  private @Nullable Map<Object, Long> charged;

  /** Charges for the keys of a set or map, and tells whether they may go into a hash table. */
  boolean admit(@Nullable Object[] keys) {
    long cost = keys.length <= FREE || areSpread(Arrays.asList(keys)) ? 0 : cost(keys);
    Long earlier = charged == null ? null : charged.remove(keys);
    allowance += earlier == null ? 0 : earlier;
    if (cost > allowance) {
      return false;
    } else if (cost > 0) {
      charged = charged == null ? new IdentityHashMap<>() : charged;
      charged.put(keys, cost);
      allowance -= cost;
    }
    return true;
  }

  /** Charges for one more key without an order, with which its group has this size. */
  public boolean admitOneMore(int size) {
    allowance -= cost(size, size) - cost(size - 1, size - 1);
    return allowance >= 0;
  }

  static CellFault fault(Column column, int row) {
    return CellFault.overLimit(column, row, "has " + PROBLEM);
  }

  private static long cost(int size, int unordered) {
    return size <= FREE ? 0 : (long) size * unordered;
  }

  private static long cost(@Nullable Object[] keys) {
    // Sorting by the hash and then by the class puts each group, and each class in it, in one run.
    long[] sorted = new long[keys.length];
    for (int i = 0; i < keys.length; i++) {
      sorted[i] = (long) Objects.hashCode(keys[i]) << 32 | orderedClass(keys[i]);
    }
    Arrays.sort(sorted);
    long total = 0;
    for (int start = 0, end = 0; start < sorted.length; start = end) {
      int ordered = 0;
      for (int run = 0; end < sorted.length && sorted[end] >> 32 == sorted[start] >> 32; end++) {
        run = end > start && sorted[end] == sorted[end - 1] ? run + 1 : 1;
        ordered = (int) sorted[end] == 0 ? ordered : Math.max(ordered, run);
      }
      total += cost(end - start, end - start - ordered);
    }
    return total;
  }

  /**
   * Whether more than {@link #FREE} keys surely cost nothing. Counting by buckets tells that of
   * nearly every collection, without a copy or a sort.
   */
  static boolean areSpread(Collection<?> keys) {
    int shift = Integer.numberOfLeadingZeros(keys.size() / 64);
    char[] buckets = new char[1 << (Integer.SIZE - shift)];
    for (Object key : keys) {
      if (++buckets[(Objects.hashCode(key) * 0x9E3779B9) >>> shift] > FREE) {
        return false;
      }
    }
    return true;
  }

  /**
   * A number for each class whose values can share a hash and are then ordered by the table, or 0.
   * The table cannot order values of two different classes.
   */
  private static int orderedClass(@Nullable Object key) {
    return key instanceof String ? 1 : key instanceof Long ? 2 : key instanceof Double ? 3 : 0;
  }
}
