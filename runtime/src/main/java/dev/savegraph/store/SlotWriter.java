package dev.savegraph.store;

import dev.savegraph.internal.file.Fingerprint;
import dev.savegraph.internal.slotname.SlotNames;
import dev.savegraph.store.StoredFile.State;
import java.io.IOException;
import java.util.Set;

/**
 * Replaces the content of one slot, by itself or as a part of a commit. The old content becomes a
 * backup by a copy, so that the slot's file keeps its place, its permissions and its links. Only
 * what cannot be copied is moved, and then the new content is already on the disk.
 */
final class SlotWriter {
  final SlotFiles files;

  private final StoreFiles store;
  private final Storage storage;
  private final SaveInspector inspector;
  private final Backups backups;
  private final byte[] content;
  private final Set<String> locked;

  SlotWriter(StoreFiles store, String slot, byte[] content, int backupCount, Set<String> locked) {
    this.store = store;
    this.content = content;
    this.locked = locked;
    storage = store.storage;
    inspector = store.inspector;
    files = store.of(slot, null);
    backups = new Backups(store, files, backupCount);
    inspector.noteWritten(Fingerprint.of(content));
  }

  void write() throws IOException {
    finishEarlierWrite();
    StoredFile old = findOld();
    SpaceReclaimer room = newRoom();
    try {
      if (backups.tryToKeep(old, room)) {
        room.write(files.own, content);
      } else if (inspector.understands(old)) {
        // The disk is full. The room that the old file gives up may still do for a backup of it.
        room.write(files.own, content);
        keepAfterwards(old);
      } else {
        moveAndWrite(old, room);
      }
    } finally {
      room.restore();
    }
    deleteIfCopy(old);
  }

  /** Completes or clears away what a crash or a failure has left of the slot's last write. */
  void finishEarlierWrite() throws IOException {
    files.deleteLitter();
    if (files.has(files.next)) {
      storage.rename(files.next, files.own);
    }
    if (files.isStaged()) {
      StoredFile staged = inspector.inspect(files.staged);
      // A run that finds a staged file has started from it.
      store.starts.noteLoad(files.slot, staged.fingerprint());
      install(staged);
    }
  }

  void stage(SpaceReclaimer room) throws IOException {
    room.write(files.staged, content);
  }

  /** Puts the staged file in the slot's place, once the commit is done. */
  void install() throws IOException {
    install(new StoredFile(files.staged, State.WHOLE, content));
  }

  /**
   * The staged file ends as backup 1, so that a damaged slot can be recovered in step with the
   * others of its commit. Until it is gone, all of this can be done again.
   */
  private void install(StoredFile staged) throws IOException {
    StoredFile old = findOld();
    SpaceReclaimer room = newRoom();
    boolean isKept = old.holds(staged.bytes) || backups.tryToKeep(old, room);
    boolean copied = isKept && staged.is(State.WHOLE) && room.tryWrite(files.own, staged.bytes);
    if (copied) {
      deleteIfCopy(old);
    } else if (staged.is(State.WHOLE) || old.is(State.MISSING)) {
      backups.moveAway(old, room);
    } else {
      // What takes its place cannot be vouched for.
      backups.keep(old);
    }
    try {
      new StaleBackups(store, files).record(inspector.fingerprintOf(files.staged), room);
    } finally {
      room.restore();
    }
    if (copied) {
      backups.adopt(staged, room);
    } else {
      storage.rename(files.staged, files.own);
    }
  }

  /** While the slot's file is missing, readers take the next one. */
  private void moveAndWrite(StoredFile old, SpaceReclaimer room) throws IOException {
    room.write(files.next, content);
    try {
      backups.moveAway(old, room);
    } catch (IOException | RuntimeException e) {
      if (files.has(old.name)) {
        storage.delete(files.next);
      }
      throw e;
    }
    storage.rename(files.next, files.own);
  }

  /** What the slot holds apart from any staged file. */
  private StoredFile findOld() throws IOException {
    StoredFile old = inspector.inspect(files.own);
    // To list the storage for each new slot would make filling it take quadratic time.
    String copy = old.is(State.MISSING) && !SlotNames.isPlain(files.slot) ? files.copy() : null;
    if (copy != null) {
      old = inspector.inspect(copy);
    }
    if (!store.starts.hasWritten(files.slot)) {
      store.starts.noteWrite(files.slot, startIn(old));
      // An earlier run may have been killed while it looked for room.
      storage.delete(files.sibling(SlotNames.PROBE));
    }
    if (copy != null && old.is(State.UNKNOWN)) {
      store.starts.noteUnknown(files.slot);
    } else if (copy != null) {
      store.starts.add(files.slot, old.fingerprint());
    }
    return old;
  }

  /** The fingerprint of the save that a run would have started from, if it found this file. */
  private long startIn(StoredFile old) {
    boolean isLost = old.is(State.MISSING) || old.is(State.DAMAGED);
    StoredFile start = isLost ? backups.newestUndamaged() : old;
    if (start.is(State.UNKNOWN)) {
      store.starts.noteUnknown(files.slot);
    }
    return start.fingerprint();
  }

  private void keepAfterwards(StoredFile old) {
    try {
      backups.tryToKeep(old, newRoom());
    } catch (IOException e) {
      // The save is written, and it has the first claim.
    }
  }

  private void deleteIfCopy(StoredFile old) throws IOException {
    if (!old.name.equals(files.own)) {
      storage.delete(old.name);
    }
  }

  private SpaceReclaimer newRoom() {
    return new SpaceReclaimer(store, files, locked);
  }
}
