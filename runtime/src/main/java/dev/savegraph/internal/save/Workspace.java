package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.HashIndex;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns and tables of a save. One that writes its file at once leaves them to the next save
 * of its format, which then allocates little but that file. They hold only numbers by then, and the
 * collector may take them when memory is short.
 */
final class Workspace {
  /** A larger workspace is not kept. */
  private static final long MOST_BYTES = 64 << 20;

  /** The buckets that have objects in this save, in the order in which they got their first. */
  final List<ClassBucket> buckets = new ArrayList<>();

  final TableColumn roots;

  /** The plan of the last save, which most likely had the same classes. */
  @Nullable ClassPlan plan;

  /** The index of the objects that have no marks, if a save has had any. */
  @Nullable HashIndex objectIndex;

  private final ClassModels bindings;
  private final SoftReference<Workspace> softly = new SoftReference<>(this);
  private final int seed = (int) System.nanoTime();

  /** By {@link ClassModel}, and also by the Java class where that tells the model. */
  private final IdentityHashMap<Object, ClassBucket> byType = new IdentityHashMap<>();

  private final List<ClassBucket> known = new ArrayList<>();

  /** Most of {@link #byType}, by the class's hash alone: sparse, so that a look takes no branch. */
  private @Nullable ClassBucket[] likely = new ClassBucket[64];

  private HashIndex stringIndex = new HashIndex();
  private int expectedStrings = 32;

  /** The sum of the sizes of the files since the arrays were last measured. */
  private long unmeasured;

  Workspace(ClassModels bindings) {
    this.bindings = bindings;
    roots = (TableColumn) Column.empty(bindings.layouts().roots());
  }

  /** The one that an earlier save has left, or else a new one. */
  static Workspace borrow(ClassModels bindings) {
    return bindings.exchangeIdle(null) instanceof SoftReference<?> idle
            && idle.get() instanceof Workspace left
        ? left
        : new Workspace(bindings);
  }

  /** Leaves this to the next save. A save that fails does not, as it may have stopped anywhere. */
  void release(int strings, int fileSize) {
    // Arrays grow only with what is written into them, so small saves need not measure each time.
    unmeasured += fileSize;
    if (unmeasured > MOST_BYTES / 256) {
      if (bytesHeld() > MOST_BYTES - MOST_BYTES / 8) {
        return;
      }
      unmeasured = 0;
    }
    for (int i = 0; i < buckets.size(); i++) {
      buckets.get(i).clear();
    }
    buckets.clear();
    roots.setRows(0);
    stringIndex = stringIndex.clear() ? stringIndex : new HashIndex();
    objectIndex = objectIndex != null && objectIndex.clear() ? objectIndex : null;
    expectedStrings = strings;
    var unused = bindings.exchangeIdle(softly);
  }

  private long bytesHeld() {
    long bytes =
        roots.bytesHeld() + stringIndex.bytesHeld() + (plan == null ? 0 : plan.bytesHeld());
    bytes += objectIndex == null ? 0 : objectIndex.bytesHeld();
    for (ClassBucket bucket : known) {
      for (TableColumn level : bucket.levels) {
        bytes += level.bytesHeld();
      }
    }
    return bytes;
  }

  StringPool newStringPool() {
    return new StringPool(stringIndex, seed, expectedStrings);
  }

  /** The bucket for all objects of a Java class, if {@link #bucketOf} has been told of it. */
  @Nullable ClassBucket find(Class<?> javaClass) {
    ClassBucket bucket = likely[System.identityHashCode(javaClass) & (likely.length - 1)];
    return bucket != null && bucket.javaClass == javaClass ? bucket : search(javaClass);
  }

  private @Nullable ClassBucket search(Class<?> javaClass) {
    ClassBucket bucket = byType.get(javaClass);
    if (bucket != null) {
      if (likely.length < 32 * known.size()) {
        likely = new ClassBucket[4 * likely.length];
      }
      int slot = System.identityHashCode(javaClass) & (likely.length - 1);
      if (likely[slot] == null) {
        bucket.javaClass = javaClass;
        likely[slot] = bucket;
      }
    }
    return bucket;
  }

  /** {@code javaClass} is one whose objects all have this model, or null. */
  ClassBucket bucketOf(ClassModel model, @Nullable Class<?> javaClass) {
    ClassBucket bucket = byType.get(model);
    if (bucket == null) {
      bucket = new ClassBucket(model);
      known.add(bucket);
      byType.put(model, bucket);
    }
    if (javaClass != null) {
      byType.put(javaClass, bucket);
    }
    return bucket;
  }
}
