package dev.savegraph.internal.load;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.load.LoadOperation.Place;
import dev.savegraph.internal.registry.KeyIndex;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.internal.registry.KeyTable;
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
}
