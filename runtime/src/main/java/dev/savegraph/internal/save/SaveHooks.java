package dev.savegraph.internal.save;

import dev.savegraph.error.LimitException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The objects whose {@code beforeSave} a save has run. A hook may change an object that has been
 * read already, so a walk in which one ran late is made again, and then each must not run twice.
 */
final class SaveHooks {
  /** Only hooks that keep making objects with hooks, in places already read, need more walks. */
  private static final int MOST_WALKS = 8;

  private final List<Object> hooked = new ArrayList<>();

  /** Takes the place of {@link #hooked} once a walk has left that order. */
  private @Nullable Set<Object> unordered;

  /** How many objects with hooks this walk has met, and how many the one before it. */
  private int count;

  private int countBefore;
  private int walks = 1;
  private boolean anyLate;

  /** Tells whether an object's hook has yet to run, and notes that it now will. */
  boolean take(Object object, boolean isAnyRead) {
    boolean isNew = isNew(object);
    count++;
    anyLate |= isNew && isAnyRead;
    return isNew;
  }

  private boolean isNew(Object object) {
    if (unordered == null) {
      if (walks == 1) {
        return hooked.add(object);
      } else if (count < hooked.size() && hooked.get(count) == object) {
        return false;
      }
      unordered = Collections.newSetFromMap(new IdentityHashMap<>(hooked.size()));
      unordered.addAll(hooked);
    }
    return unordered.add(object);
  }

  /** After a walk, tells whether another is needed. */
  boolean needsAnotherWalk() {
    boolean again = anyLate && walks < MOST_WALKS;
    // An adapter may make as many new objects in every walk, and that is no growth.
    if (anyLate && !again && count > countBefore) {
      throw new LimitException(
          "beforeSave hooks still add objects with hooks of their own after "
              + MOST_WALKS
              + " walks over the graph");
    }
    walks++;
    anyLate = false;
    countBefore = count;
    count = 0;
    return again;
  }
}
