package dev.savegraph.internal.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the collections in one field of a block of objects held, for a {@link FieldBackup}. The
 * items lie end to end, as an array for each collection would burden the collector.
 */
final class CollectionBackup {
  /** An entry of a {@code LinkedHashMap} where references take 8 bytes; with 4, it has 40. */
  private static final int ENTRY_BYTES = 64;

  private final @Nullable Object[] targets;
  private final List<@Nullable Object> keys = new ArrayList<>();
  private final List<@Nullable Object> values = new ArrayList<>();
  private final int[] ends;
  private long entriesToMake;

  CollectionBackup(@Nullable Object[] targets) {
    this.targets = targets;
    ends = new int[targets.length];
    for (int i = 0; i < ends.length; i++) {
      Object target = targets[i];
      // Exact classes come first, since a test for an interface that fails is slow.
      if (target instanceof ArrayDeque<?> queue) {
        for (Object item : queue) {
          keys.add(item);
        }
      } else if (target instanceof ArrayList<?> list) {
        keys.addAll(list);
      } else if (!(target instanceof HashMap) && target instanceof Collection<?> items) {
        for (Object item : items) {
          keys.add(item);
        }
      } else if (target instanceof Map<?, ?> map && !map.isEmpty()) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          keys.add(entry.getKey());
          values.add(entry.getValue());
        }
      }
      ends[i] = keys.size();
      // These two keep their arrays when they are cleared.
      if (!(target instanceof ArrayList || target instanceof ArrayDeque)) {
        entriesToMake += ends[i] - start(i);
      }
    }
  }

  /** A high estimate of the memory that {@link #restore} makes the collections allocate. */
  long bytesToRefill() {
    return entriesToMake * ENTRY_BYTES;
  }

  /**
   * Fills all collections in round 0, and later those that are still wrong; and tells whether there
   * were any. Going both ways in turn settles a chain of dependencies that runs either way.
   */
  boolean restore(int round) {
    boolean anyFilled = false;
    for (int k = 0; k < targets.length; k++) {
      int i = round % 2 == 0 ? k : targets.length - 1 - k;
      Object target = targets[i];
      if (target != null && (round == 0 || !isRestored(target, start(i), ends[i]))) {
        refill(target, start(i), ends[i]);
        anyFilled = true;
      }
    }
    return anyFilled;
  }

  private int start(int position) {
    return position == 0 ? 0 : ends[position - 1];
  }

  /** This follows a failure, which it must not hide, so it does what it can. */
  @SuppressWarnings("unchecked") // They get back what they held.
  private void refill(Object target, int start, int end) {
    try {
      if (target instanceof Collection) {
        Collection<@Nullable Object> items = (Collection<@Nullable Object>) target;
        items.clear();
        for (int i = start; i < end; i++) {
          items.add(keys.get(i));
        }
      } else {
        Map<@Nullable Object, @Nullable Object> map =
            (Map<@Nullable Object, @Nullable Object>) target;
        map.clear();
        for (int i = start; i < end; i++) {
          map.put(keys.get(i), values.get(i));
        }
      }
    } catch (RuntimeException e) {
      // It is read-only, or a key cannot be hashed until another collection is back.
    }
  }

  private boolean isRestored(Object target, int start, int end) {
    try {
      Map<?, ?> map = target instanceof Collection ? null : (Map<?, ?>) target;
      boolean complete =
          (map == null ? ((Collection<?>) target).size() : map.size()) == end - start;
      for (int i = start; complete && i < end && (map != null || target instanceof Set); i++) {
        Object key = keys.get(i);
        complete = map == null ? ((Set<?>) target).contains(key) : map.containsKey(key);
      }
      return complete;
    } catch (RuntimeException e) {
      return false;
    }
  }
}
