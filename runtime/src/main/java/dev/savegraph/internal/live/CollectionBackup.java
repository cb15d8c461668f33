package dev.savegraph.internal.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the collections in one field of a block of objects held, for a {@link FieldBackup}. */
final class CollectionBackup {
  /** An entry of a {@code LinkedHashMap} where references take 8 bytes; with 4, it has 40. */
  private static final int ENTRY_BYTES = 64;

  private final @Nullable Object[] targets;
  private final FlatItems held;
  private long entriesToMake;

  CollectionBackup(@Nullable Object[] targets, FlatItems held) {
    this.targets = targets;
    this.held = held;
    for (int i = 0; i < targets.length; i++) {
      // These two keep their arrays when they are cleared.
      if (!(targets[i] instanceof ArrayList || targets[i] instanceof ArrayDeque)) {
        entriesToMake += held.end(i) - held.start(i);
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
      if (target != null && (round == 0 || !isRestored(target, held.start(i), held.end(i)))) {
        refill(target, held.start(i), held.end(i));
        anyFilled = true;
      }
    }
    return anyFilled;
  }

  /** This follows a failure, which it must not hide, so it does what it can. */
  @SuppressWarnings("unchecked") // They get back what they held.
  private void refill(Object target, int start, int end) {
    try {
      if (target instanceof Collection) {
        Collection<@Nullable Object> items = (Collection<@Nullable Object>) target;
        items.clear();
        for (int i = start; i < end; i++) {
          items.add(held.keys[i]);
        }
      } else {
        Map<@Nullable Object, @Nullable Object> map =
            (Map<@Nullable Object, @Nullable Object>) target;
        map.clear();
        for (int i = start; i < end; i++) {
          map.put(held.keys[i], held.values[i]);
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
        Object key = held.keys[i];
        complete = map == null ? ((Set<?>) target).contains(key) : map.containsKey(key);
      }
      return complete;
    } catch (RuntimeException e) {
      return false;
    }
  }
}
