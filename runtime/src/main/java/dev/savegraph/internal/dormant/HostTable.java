package dev.savegraph.internal.dormant;

import dev.savegraph.internal.save.Capture;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which live objects are hosts of dormant data. It goes by the identity of the objects, and there
 * is one for all formats, so the data follows an object into whatever save holds it next.
 *
 * <p>The table holds no object strongly. It holds dormant data only for the sake of a host, so the
 * data is freed by the first load or save after the garbage collector has found its last host gone.
 */
final class HostTable {
  /** A host, and its ID in the whole graph of the load that gave it its data. */
  static final class Entry extends WeakReference<Object> {
    final DormantData data;
    final int id;

    private final int hash;
    private @Nullable Entry next;

    Entry(Object object, DormantData data, int id) {
      super(object, COLLECTED);
      hash = hash(object);
      this.data = data;
      this.id = id;
    }
  }

  private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();
  private static final int LEAST_SLOTS = 16;

  /** The names of the classes that have ever had entries. A save skips all others. */
  private static final Set<String> classes = new HashSet<>();

  private static @Nullable Entry[] slots = new Entry[LEAST_SLOTS];
  private static int size;

  private HostTable() {}

  private static int hash(Object object) {
    int hash = System.identityHashCode(object);
    return hash ^ hash >>> 16;
  }

  /** Takes all the memory that a {@link #commit} of so many objects of these classes needs. */
  static synchronized void prepare(int count, Collection<String> classNames) {
    expunge();
    classes.addAll(classNames);
    makeRoom(count);
  }

  private static void makeRoom(int count) {
    if (size + count > slots.length) {
      @Nullable Entry[] old = slots;
      slots = new Entry[Integer.highestOneBit(Math.min(size + count, 1 << 29)) << 1];
      for (Entry first : old) {
        for (Entry entry = first, next; entry != null; entry = next) {
          next = entry.next;
          link(entry);
        }
      }
    }
  }

  /**
   * Adds the entries of a load, without allocating. The objects that it has overwritten no longer
   * host what they did.
   */
  static synchronized void commit(Entry[] entries, Object[] overwritten) {
    for (Object object : overwritten) {
      release(object);
    }
    for (Entry entry : entries) {
      link(entry);
    }
    size += entries.length;
    Capture.mayMeetDormantData = size > 0;
  }

  private static void release(Object object) {
    int hash = hash(object);
    for (Entry entry = slots[hash & (slots.length - 1)]; entry != null; entry = entry.next) {
      if (entry.hash == hash && entry.get() == object) {
        unlink(entry);
      }
    }
  }

  /**
   * Visits the entries of some objects.
   *
   * @param className that of the objects in their schema, or null if they have none
   */
  static synchronized void find(
      @Nullable String className, Object[] objects, int count, Consumer<Entry> visitor) {
    if (className != null && !classes.contains(className)) {
      return;
    }
    for (int i = 0; i < count; i++) {
      int hash = hash(objects[i]);
      for (Entry entry = slots[hash & (slots.length - 1)]; entry != null; entry = entry.next) {
        if (entry.hash == hash && entry.get() == objects[i]) {
          visitor.accept(entry);
        }
      }
    }
  }

  /** Forgets the objects that have been collected. */
  static synchronized void expunge() {
    for (Object gone; (gone = COLLECTED.poll()) != null; ) {
      unlink((Entry) gone);
    }
    if (size == 0 && Capture.mayMeetDormantData) {
      Capture.mayMeetDormantData = false;
      slots = new Entry[LEAST_SLOTS];
    }
    // Loads that ran side by side may have added more than any one of them made room for.
    makeRoom(0);
  }

  private static void link(Entry entry) {
    int slot = entry.hash & (slots.length - 1);
    entry.next = slots[slot];
    slots[slot] = entry;
  }

  /** Does nothing to the entry of a load that failed. The entry keeps its successor. */
  private static void unlink(Entry entry) {
    int slot = entry.hash & (slots.length - 1);
    for (Entry each = slots[slot], before = null; each != null; before = each, each = each.next) {
      if (each == entry) {
        if (before == null) {
          slots[slot] = entry.next;
        } else {
          before.next = entry.next;
        }
        size--;
        return;
      }
    }
  }
}
