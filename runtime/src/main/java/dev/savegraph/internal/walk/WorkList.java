package dev.savegraph.internal.walk;

import dev.savegraph.internal.codec.BlockPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the class of which a save captures the next block. Any order gives a right save, but a
 * large graph does not fit the cache, so this one tries to take objects while they are still in it.
 */
public final class WorkList {
  /** Up to so many waiting objects were probably met a moment ago. */
  private static final int RECENT = 16 * BlockPool.BLOCK;

  /** Containers go first, so that the other classes mostly have all their objects by their turn. */
  private final ArrayDeque<ClassBucket> containers = new ArrayDeque<>();

  private final ArrayDeque<ClassBucket> others = new ArrayDeque<>();

  /** The buckets in which at least a whole block waits, in the order in which they got one. */
  private final List<ClassBucket> full = new ArrayList<>();

  /** Notes that a bucket has got one more object. */
  public void added(ClassBucket bucket) {
    int pending = bucket.count - bucket.captured;
    if (!bucket.isQueued) {
      bucket.isQueued = true;
      (bucket.model.isContainer ? containers : others).add(bucket);
    }
    if (pending == BlockPool.BLOCK && !bucket.isFull) {
      bucket.isFull = true;
      full.add(bucket);
    }
    bucket.beQuickBelow(bucket.isFull ? Integer.MAX_VALUE : BlockPool.BLOCK);
  }

  /** A bucket with objects to capture, or null at the end. */
  public @Nullable ClassBucket next() {
    ClassBucket behind = null;
    for (int i = full.size() - 1; i >= 0; i--) {
      ClassBucket bucket = full.get(i);
      int pending = bucket.count - bucket.captured;
      if (pending < BlockPool.BLOCK) {
        bucket.isFull = false;
        bucket.beQuickBelow(0);
        full.remove(i);
      } else if (pending <= RECENT) {
        return bucket;
      } else if (behind == null
          || (long) bucket.captured * behind.count < (long) behind.captured * bucket.count) {
        // Long lists often run side by side, as people and their plans do: keep them in step.
        behind = bucket;
      }
    }
    ClassBucket chosen = behind != null ? behind : first(containers);
    return chosen != null ? chosen : first(others);
  }

  private static @Nullable ClassBucket first(ArrayDeque<ClassBucket> waiting) {
    while (!waiting.isEmpty()) {
      ClassBucket first = waiting.element();
      if (first.captured < first.count) {
        return first;
      }
      first.isQueued = false;
      waiting.remove().beQuickBelow(0);
    }
    return null;
  }
}
