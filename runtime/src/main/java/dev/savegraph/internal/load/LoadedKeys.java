package dev.savegraph.internal.load;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.load.LoadOperation.Place;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.registry.KeyIndex;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.internal.registry.KeyTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a load to the rule that a key has one object, among its saves and in the registry. */
final class LoadedKeys {
  private LoadedKeys() {}

  /** The {@link Place} of each key in the saves of a load. */
  static KeyIndex index(LoadOperation load) {
    KeyIndex places = new KeyIndex();
    for (LoadingSave save : load.saves) {
      for (StoredKeys keys : save.keys()) {
        add(load, save, keys, places.table(keys.group.scope(), keys.ids.length));
      }
    }
    return places;
  }

  private static void add(
      LoadOperation load, LoadingSave save, StoredKeys keys, KeyTable<Object> table) {
    for (int i = 0; i < keys.ids.length; i++) {
      if (table.put(keys.group.keys()[i], new Place(save, keys.ids[i])) instanceof Place other) {
        throw new InvalidGraphException(
            load.describe(other.save(), other.id())
                + " and "
                + load.describe(save, keys.ids[i])
                + " are both "
                + keys.group.describe(i));
      }
    }
  }

  static void refuseLive(LoadOperation load, KeyRegistry registry) {
    for (LoadingSave save : load.saves) {
      for (StoredKeys keys : save.keys()) {
        @Nullable Object[] live = registry.getAll(keys.group);
        for (int i = 0; i < live.length; i++) {
          if (live[i] != null) {
            throw new InvalidGraphException(
                load.describe(save, keys.ids[i])
                    + " is already live as "
                    + keys.group.describe(i)
                    + "; evict it first, or use loadInto");
          }
        }
      }
    }
  }

  /** Tells the registry of a load that has succeeded. Returns the callbacks that are then due. */
  static List<Runnable> register(LoadOperation load, KeyRegistry registry, List<KeyGroup> leaving) {
    List<KeyGroup> coming = new ArrayList<>();
    List<List<KeyGroup>> bySave = new ArrayList<>();
    for (LoadingSave save : load.saves) {
      List<KeyGroup> own = new ArrayList<>();
      for (StoredKeys keys : save.keys()) {
        own.add(keys.withObjects(save.loader));
      }
      coming.addAll(own);
      bySave.add(own);
    }
    List<Runnable> callbacks = registry.update(leaving, coming);
    // Nothing may fail from here on, so there is no iterator.
    for (int i = 0; i < bySave.size(); i++) {
      LoadingSave save = load.saves.get(i);
      int id = save.rootId(Roots.MAIN);
      Object root = id == 0 ? null : save.loader.object(id);
      if (load.overwrites) {
        registry.regions.claim(root, bySave.get(i));
      } else if (root != null) {
        registry.regions.add(root, bySave.get(i));
      }
    }
    return callbacks;
  }
}
