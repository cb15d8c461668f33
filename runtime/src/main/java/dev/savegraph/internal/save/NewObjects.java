package dev.savegraph.internal.save;

import dev.savegraph.binding.SavedObject;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.HashIndex;
import dev.savegraph.internal.walk.IdTable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives IDs to a block of objects without marks, most of which the save has not met. Looking for
 * all of them first, as for other blocks, would search the index twice for each.
 */
final class NewObjects {
  private NewObjects() {}

  /** Guesses from the first and the last object. */
  static boolean areLikely(@Nullable Object[] objects, int count, IdTable ids) {
    return isNew(objects[0], ids) && isNew(objects[count - 1], ids);
  }

  private static boolean isNew(@Nullable Object object, IdTable ids) {
    return object != null && !(object instanceof SavedObject) && ids.find(object) == 0;
  }

  /**
   * Returns how many positions it has put into {@code left}: those of nulls that are not allowed.
   */
  static int intern(
      Capture capture,
      @Nullable Object[] objects,
      int count,
      VectorColumn out,
      int first,
      boolean allowsNull,
      int[] left) {
    IdTable table = capture.ids;
    HashIndex index = Objects.requireNonNull(table.byHash);
    int[] ids = out.ints();
    // Short loops of their own let the processor wait for many objects and slots at once.
    for (int i = 0; i < count; i++) {
      Object object = objects[i];
      ids[first + i] = object == null ? 0 : HashIndex.hash(object);
    }
    int peeked = 0;
    for (int i = 0; i < count; i++) {
      peeked += index.peek(ids[first + i]);
    }
    capture.prefetched += peeked;
    int nulls = 0;
    ClassBucket bucket = null;
    for (int i = 0; i < count; i++) {
      Object object = objects[i];
      if (object == null) {
        left[nulls] = i;
        nulls += allowsNull ? 0 : 1;
        continue;
      } else if (bucket == null || bucket.javaClass != object.getClass()) {
        bucket = object instanceof SavedObject ? null : capture.workspace.find(object.getClass());
      }
      int hash = ids[first + i];
      int slot = index.first(hash);
      if (bucket != null && bucket.isQuick() && index.get(slot) == 0) {
        int id = bucket.addQuickly(object);
        index.set(slot, hash, id);
        ids[first + i] = id;
      } else {
        ids[first + i] = capture.intern(object, out, first + i);
      }
    }
    return nulls;
  }
}
