package dev.savegraph.internal.registry;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A map from keys, each a {@link Long} or a {@link String}, to values. A {@code HashMap} would wait
 * for memory three times to find a number, so entries with numbers lie in arrays, in the order of
 * their arrival. Not thread-safe.
 *
 * <p>Only {@link #put} allocates, and only for a key without an entry. An entry may have no value.
 */
public final class KeyTable<V> {
  /** One large array would start life as old, and every store into it would cost a card mark. */
  private static final int PAGE_BITS = 12;

  private static final int PAGE = 1 << PAGE_BITS;

  /** Keeps a stranger from choosing numbers that share a bucket. */
  private final long seed = (System.nanoTime() * 0x9E3779B97F4A7C15L) | 1;

  private final int expected;

  /** This table orders the strings that share a hash. */
  private @Nullable Map<Object, @Nullable V> byText;

  // Entries are numbered from 1, and 0 ends a chain.
  private int[] buckets = new int[1];
  private int[] next = new int[0];
  private long[] numbers = new long[0];
  private @Nullable Object[][] pages = new Object[0][];
  private int lastEntry;

  /** The first in the chain of the entries that have been removed. */
  private int free;

  private int numberCount;

  /** The first key makes room for so many. */
  public KeyTable(int expected) {
    this.expected = expected;
  }

  public @Nullable V get(Object key) {
    if (key instanceof Long number) {
      int entry = find(number);
      return entry == 0 ? null : value(entry);
    }
    return byText == null ? null : byText.get(key);
  }

  /** The same for many keys, in short loops in which the processor waits for many at once. */
  @Nullable Object[] getAll(Object[] keys) {
    int[] entries = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      entries[i] = keys[i] instanceof Long number ? buckets[bucketOf(number)] : 0;
    }
    for (int i = 0; i < keys.length; i++) {
      entries[i] = entries[i] == 0 ? 0 : find((Long) keys[i], entries[i]);
    }
    @Nullable Object[] found = new Object[keys.length];
    for (int i = 0; i < keys.length; i++) {
      found[i] = entries[i] != 0 ? value(entries[i]) : byText == null ? null : byText.get(keys[i]);
    }
    return found;
  }

  /** Returns the value that the key had. */
  public @Nullable V put(Object key, @Nullable V value) {
    if (!(key instanceof Long number)) {
      byText = byText != null ? byText : new HashMap<>(expected + expected / 3 + 1);
      return byText.put(key, value);
    }
    int entry = find(number);
    entry = entry != 0 ? entry : add(number);
    V old = value(entry);
    setValue(entry, value);
    return old;
  }

  /** Changes the value of a key only if it has an entry. */
  void replace(Object key, @Nullable V value) {
    if (key instanceof Long number
        ? find(number) != 0
        : byText != null && byText.containsKey(key)) {
      var unused = put(key, value);
    }
  }

  void remove(Object key) {
    if (key instanceof Long number) {
      int entry = find(number);
      if (entry != 0) {
        unlink(entry);
      }
    } else if (byText != null) {
      byText.remove(key);
    }
  }

  int size() {
    return numberCount + (byText == null ? 0 : byText.size());
  }

  void forEach(BiConsumer<Object, @Nullable V> visitor) {
    for (int first : buckets) {
      for (int entry = first; entry != 0; entry = next[entry]) {
        visitor.accept(numbers[entry], value(entry));
      }
    }
    if (byText != null) {
      byText.forEach(visitor);
    }
  }

  private int find(long number) {
    return find(number, buckets[bucketOf(number)]);
  }

  private int find(long number, int first) {
    int entry = first;
    while (entry != 0 && numbers[entry] != number) {
      entry = next[entry];
    }
    return entry;
  }

  /**
   * Keys mostly come from a counter, so each run of as many numbers as there are buckets takes them
   * all in turn. Only where a run starts is left to chance.
   */
  private int bucketOf(long number) {
    long run = (number & -buckets.length) * seed;
    run = (run ^ run >>> 32) * seed;
    return (int) (number + (run >>> 32)) & (buckets.length - 1);
  }

  private int add(long number) {
    int entry = free;
    if (entry != 0) {
      free = next[entry];
    } else {
      makeRoom(lastEntry + 1);
      entry = ++lastEntry;
    }
    numbers[entry] = number;
    link(entry);
    numberCount++;
    return entry;
  }

  /** No entry is free when this is called. If memory runs out, the table stays valid. */
  private void makeRoom(int entry) {
    if (entry >= numbers.length) {
      int length = Math.max(expected + 1, Math.max(8, 2 * entry));
      int[] moreBuckets = new int[Integer.highestOneBit(Math.min(length, 1 << 29)) << 1];
      int[] moreNext = new int[length];
      long[] moreNumbers = Arrays.copyOf(numbers, length);
      @Nullable Object[][] morePages = Arrays.copyOf(pages, (length + PAGE - 1) >>> PAGE_BITS);
      int first = Math.min(length, PAGE);
      morePages[0] = pages.length == 0 ? new Object[first] : Arrays.copyOf(pages[0], first);
      buckets = moreBuckets;
      next = moreNext;
      numbers = moreNumbers;
      pages = morePages;
      for (int each = 1; each < entry; each++) {
        link(each);
      }
    }
    if (pages[entry >>> PAGE_BITS] == null) {
      pages[entry >>> PAGE_BITS] = new Object[PAGE];
    }
  }

  private void link(int entry) {
    int bucket = bucketOf(numbers[entry]);
    next[entry] = buckets[bucket];
    buckets[bucket] = entry;
  }

  private void unlink(int entry) {
    int bucket = bucketOf(numbers[entry]);
    if (buckets[bucket] == entry) {
      buckets[bucket] = next[entry];
    } else {
      int before = buckets[bucket];
      while (next[before] != entry) {
        before = next[before];
      }
      next[before] = next[entry];
    }
    setValue(entry, null);
    next[entry] = free;
    free = entry;
    numberCount--;
  }

  @SuppressWarnings("unchecked") // Only setValue stores there.
  private @Nullable V value(int entry) {
    return (V) pages[entry >>> PAGE_BITS][entry & (PAGE - 1)];
  }

  private void setValue(int entry, @Nullable V value) {
    pages[entry >>> PAGE_BITS][entry & (PAGE - 1)] = value;
  }
}
