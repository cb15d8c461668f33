package dev.savegraph.store;

import dev.savegraph.internal.slotname.SlotNames;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.store.StoredFile.State;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Rotates the backups of one slot. A file that leaves the rotation is erased only if it is
 * understood and no run of this process started from it. Any other is set aside under a serial
 * number, as a starting save or as a kept file.
 */
final class Backups {
  /** How many starting saves are kept. Those of the present run stay even if there are more. */
  private static final int MAX_STARTS = 2;

  private static final int MAX_KEPT = 16;

  private final StoreFiles store;
  private final Storage storage;
  private final SaveInspector inspector;
  private final SlotFiles files;
  private final int count;

  Backups(StoreFiles store, SlotFiles files, int count) {
    this.store = store;
    this.files = files;
    this.count = count;
    storage = store.storage;
    inspector = store.inspector;
  }

  /** The newest rotating backup that is not known to be damaged, or else a missing file. */
  StoredFile newestUndamaged() {
    for (int place = 1; place <= Math.max(count, 2); place++) {
      StoredFile backup = inspector.inspect(files.sibling(place));
      if (backup.is(State.WHOLE) || backup.is(State.UNKNOWN)) {
        return backup;
      }
    }
    return new StoredFile(files.sibling(1), State.MISSING);
  }

  /**
   * Makes it safe to overwrite the slot's file, mostly by a copy to backup 1.
   *
   * @return false if it is not safe: the file has to be kept, and cannot be copied or has no room
   */
  boolean tryToKeep(StoredFile old, SpaceReclaimer room) throws IOException {
    if (old.is(State.MISSING)) {
      return true;
    } else if (old.is(State.DAMAGED)) {
      // With nothing better, what can be salvaged from it is all that the player has.
      return inspector.understands(newestUndamaged());
    } else if (old.is(State.UNKNOWN)) {
      return false;
    } else if (count == 0) {
      return inspector.understands(old);
    }
    try {
      if (vacateFirst(old)) {
        storage.write(files.sibling(1), old.bytes);
      }
      return true;
    } catch (IOException e) {
      room.requireShortage(e, old.bytes);
      return false;
    }
  }

  /** Moves a file to backup 1. It is a second copy of the slot, so it goes if room is short. */
  void adopt(StoredFile file, SpaceReclaimer room) throws IOException {
    try {
      if (count > 0) {
        moveToFirst(file);
        return;
      }
    } catch (IOException e) {
      room.requireShortage(e, file.bytes);
    }
    storage.delete(file.name);
  }

  /** Takes the slot's old file out of the way without a copy, if the storage can rename. */
  void moveAway(StoredFile old, SpaceReclaimer room) throws IOException {
    if (old.is(State.MISSING)) {
      return;
    } else if (!inspector.understands(old)) {
      if (count == 0 || old.is(State.DAMAGED)) {
        keep(old);
      } else {
        moveToFirst(old);
      }
      return;
    }
    try {
      retire(old.name);
    } catch (IOException e) {
      room.requireShortage(e, old.bytes);
    }
    storage.delete(old.name);
  }

  private void moveToFirst(StoredFile file) throws IOException {
    if (vacateFirst(file)) {
      storage.rename(file.name, files.sibling(1));
    } else {
      storage.delete(file.name);
    }
  }

  /**
   * Moves the backups up as far as the first place that is free or damaged. Each step leaves them
   * in order of age.
   *
   * @return false if backup 1 is this file already, so that failing saves push nothing out
   */
  private boolean vacateFirst(StoredFile coming) throws IOException {
    int free = 1;
    for (; free < count || free == 1; free++) {
      StoredFile backup = inspector.inspect(files.sibling(free));
      if (free == 1 && backup.holds(coming.bytes)) {
        return false;
      } else if (backup.is(State.MISSING) || backup.is(State.DAMAGED) || free == count) {
        break;
      }
    }
    if (free == count) {
      retire(files.sibling(free));
    }
    for (int place = free; place > 1; place--) {
      try {
        storage.rename(files.sibling(place - 1), files.sibling(place));
      } catch (NoSuchFileException e) {
        // Where there are no locks, another process has moved it.
      }
    }
    return true;
  }

  /** Sets a file aside if it is needed. Otherwise the caller may overwrite it. */
  private void retire(String name) throws IOException {
    long fingerprint = inspector.fingerprintOf(name);
    if (inspector.wasWritten(fingerprint) && !store.isStart(files.slot, fingerprint)) {
      return;
    }
    StoredFile file = inspector.inspect(name);
    if (file.is(State.MISSING) || file.is(State.DAMAGED)) {
      return;
    } else if (!inspector.understands(file)) {
      keep(file);
    } else if (count > 0 && store.isStart(files.slot, file.fingerprint())) {
      keepAsStart(file);
    }
  }

  private void keepAsStart(StoredFile file) throws IOException {
    List<String> older = setAside(SlotNames.START);
    if (deleteIfAmong(older, file)) {
      return;
    }
    moveAside(file, SlotNames.START);
    for (String name : older.subList(Math.min(older.size(), MAX_STARTS - 1), older.size())) {
      StoredFile start = inspector.inspect(name);
      // One that another build has started from is that build's to erase.
      if (start.is(State.DAMAGED)
          || (inspector.understands(start) && !store.isStart(files.slot, start.fingerprint()))) {
        storage.delete(name);
      }
    }
  }

  /** Moves a file among the kept ones. */
  void keep(StoredFile file) throws IOException {
    List<String> older = setAside(SlotNames.KEPT);
    if (deleteIfAmong(older, file)) {
      return;
    }
    String surplus = older.size() < MAX_KEPT ? null : leastNeeded(older, file);
    moveAside(file, SlotNames.KEPT);
    if (surplus != null) {
      storage.delete(surplus);
    }
  }

  /**
   * The oldest kept file that is damaged, that the program understands by now, or that is followed
   * by a later save with the same schema, version and types.
   */
  private String leastNeeded(List<String> newestFirst, StoredFile coming) throws IOException {
    Set<String> origins = new HashSet<>();
    origins.add(String.valueOf(SaveInspector.originOf(coming)));
    String choice = null;
    for (String name : newestFirst) {
      StoredFile file = inspector.inspect(name);
      String origin = SaveInspector.originOf(file);
      boolean isSuperseded = origin != null && !origins.add(origin);
      if (file.is(State.DAMAGED)
          || (inspector.understands(file)
              ? !store.isStart(files.slot, file.fingerprint())
              : isSuperseded)) {
        choice = name;
      }
    }
    if (choice == null) {
      throw new IOException(
          "the slot "
              + Quoting.value(files.slot)
              + " keeps 16 files that this program cannot load, and a write would erase one;"
              + " write to another slot, or delete some of its backups");
    }
    return choice;
  }

  /** Deletes a file if one of some others is the same, as after a write that failed halfway. */
  private boolean deleteIfAmong(List<String> others, StoredFile file) throws IOException {
    for (String other : others) {
      if (file.is(State.WHOLE)
          && inspector.fingerprintOf(other) == file.fingerprint()
          && inspector.inspect(other).holds(file.bytes)) {
        storage.delete(file.name);
        return true;
      }
    }
    return false;
  }

  private void moveAside(StoredFile file, String kind) throws IOException {
    int serial = 0;
    for (String name : files.backups().values()) {
      serial = Math.max(serial, SlotNames.serialOf(name));
    }
    storage.rename(file.name, files.sibling(kind + (serial + 1)));
  }

  /** The starting saves or the kept files, newest first. */
  private List<String> setAside(String kind) throws IOException {
    files.refresh();
    List<String> names = new ArrayList<>();
    for (String name : files.backups().values()) {
      if (SlotNames.numberAfter(kind, name) > 0) {
        names.add(name);
      }
    }
    return names;
  }
}
