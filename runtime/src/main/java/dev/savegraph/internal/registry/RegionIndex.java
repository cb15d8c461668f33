package dev.savegraph.internal.registry;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which region last loaded or saved each live key. A region is the main root of a load. A program
 * moves objects without telling the registry, so a note only says which root to search, and one
 * that is lost for want of memory fails nothing.
 */
public final class RegionIndex {
  private static final class Region {
    /** Null once it is evicted. */
    @Nullable Object root;

    Region(Object root) {
      this.root = root;
    }
  }

  private final Object lock;
  private final KeyIndex live;
  private final KeyIndex notes = new KeyIndex();

  /** Has all keys without a note, so that a world of one save needs none. */
  private @Nullable Region first;

  /** A region lives as long as a key has it. */
  private List<WeakReference<Region>> all = new ArrayList<>();

  private int nextCleanup = 16;

  RegionIndex(Object lock, KeyIndex live) {
    this.lock = lock;
    this.live = live;
  }

  /** Whether any key may belong to another region than the first. */
  public boolean hasSeveral() {
    synchronized (lock) {
      return notes.size() > 0;
    }
  }

  /** Makes a region of a root that has just been loaded with these keys. */
  public void add(Object root, List<KeyGroup> groups) {
    synchronized (lock) {
      try {
        Region region = new Region(root);
        if (all.size() >= nextCleanup) {
          List<WeakReference<Region>> left = new ArrayList<>();
          for (WeakReference<Region> each : all) {
            if (rootOf(each.get()) != null) {
              left.add(each);
            }
          }
          all = left;
          nextCleanup = 16 + 2 * left.size();
        }
        all.add(new WeakReference<>(region));
        if (live.size() == KeyIndex.count(groups)) {
          first = live.size() == 0 ? null : region;
        } else {
          note(region, groups);
        }
      } catch (OutOfMemoryError e) {
        // The load has succeeded.
      }
    }
  }

  /** If a root is a region, gives it the live ones of the keys that it holds. */
  public void claim(@Nullable Object root, List<KeyGroup> groups) {
    synchronized (lock) {
      try {
        Region region = notes.size() == 0 ? null : find(root, groups);
        if (region != null) {
          note(region, groups);
        }
      } catch (OutOfMemoryError e) {
        // The caller's work is done.
      }
    }
  }

  /** Whether a root that holds these keys is a region. */
  public boolean isRegion(@Nullable Object root, List<KeyGroup> groups) {
    synchronized (lock) {
      return find(root, groups) != null;
    }
  }

  /** For each key of a group, the root of its region or null. */
  public @Nullable Object[] rootsOf(KeyGroup group) {
    synchronized (lock) {
      @Nullable Object[] roots = notes.getAll(group);
      for (int i = 0; i < roots.length; i++) {
        roots[i] = rootOf(roots[i] == null ? first : (Region) roots[i]);
      }
      return roots;
    }
  }

  /** The roots of all regions. */
  public List<Object> roots() {
    synchronized (lock) {
      List<Object> roots = new ArrayList<>();
      for (WeakReference<Region> each : all) {
        Object root = rootOf(each.get());
        if (root != null) {
          roots.add(root);
        }
      }
      return roots;
    }
  }

  private static @Nullable Object rootOf(@Nullable Region region) {
    return region == null ? null : region.root;
  }

  /** Ends the region of a root, whose keys have left. This and the next two allocate nothing. */
  void evict(@Nullable Object root, List<KeyGroup> groups) {
    Region region = find(root, groups);
    if (region != null) {
      region.root = null;
    }
    forget(groups);
  }

  /** Drops the notes of those keys that are no longer live. */
  void forget(List<KeyGroup> groups) {
    for (int g = 0; !notes.isUnused() && g < groups.size(); g++) {
      for (Object key : groups.get(g).keys()) {
        forget(groups.get(g).scope(), key);
      }
    }
  }

  void forget(Class<?> scope, Object key) {
    Object note = notes.get(scope, key);
    if (note != null && live.get(scope, key) == null) {
      notes.remove(scope, key, note);
    }
  }

  private @Nullable Region find(@Nullable Object root, List<KeyGroup> groups) {
    if (root == null || rootOf(first) == root) {
      return root == null ? null : first;
    }
    for (int g = 0; !notes.isUnused() && g < groups.size(); g++) {
      for (Object key : groups.get(g).keys()) {
        if (notes.get(groups.get(g).scope(), key) instanceof Region region && region.root == root) {
          return region;
        }
      }
    }
    return null;
  }

  private void note(Region region, List<KeyGroup> groups) {
    for (KeyGroup group : groups) {
      @Nullable Object[] objects = live.getAll(group);
      KeyTable<Object> table = notes.table(group.scope(), group.size());
      for (int i = 0; i < objects.length; i++) {
        if (objects[i] != null) {
          table.put(group.keys()[i], region);
        }
      }
    }
  }
}
