package dev.savegraph.store;

import dev.savegraph.internal.io.FolderLock;
import dev.savegraph.internal.schedule.SlotLocks;
import dev.savegraph.internal.storage.DirectoryStorage;
import dev.savegraph.internal.storage.PreferencesStorage;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/** What the stores of this process have in common if they use the same files. */
final class PerStorageState {
  /** A folder's state outlives its stores, since a program may open a store for each save. */
  private static final Map<Object, PerStorageState> OF_FOLDERS = new HashMap<>();

  private static final Map<Object, PerStorageState> OF_OBJECTS = new WeakHashMap<>();

  final SlotLocks slotLocks = new SlotLocks();
  final FolderLock folderLock = new FolderLock();
  final StartingSaves starts = new StartingSaves(null);

  /**
   * Held around each use of the journal's file, as a storage must never get two calls at once for
   * one name.
   */
  final Object journalLock = new Object();

  private PerStorageState() {}

  static PerStorageState of(Storage storage) {
    if (storage instanceof DirectoryStorage directory) {
      return in(OF_FOLDERS, directory.identity());
    }
    return in(OF_OBJECTS, storage instanceof PreferencesStorage kept ? kept.node() : storage);
  }

  private static synchronized PerStorageState in(Map<Object, PerStorageState> states, Object key) {
    PerStorageState state = states.get(key);
    if (state == null) {
      state = new PerStorageState();
      states.put(key, state);
    }
    return state;
  }
}
