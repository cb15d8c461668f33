package dev.savegraph.store;

import dev.savegraph.internal.slotname.SlotNames;
import dev.savegraph.internal.slotname.StorageIndex;
import dev.savegraph.internal.storage.DirectoryStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Writes a save at the cost of backups, if the storage is full. Only a backup that is understood
 * yields, and only while its slot has a newer save that is understood too. It is held in memory
 * until {@link #restore}, so a save that does not fit after all has cost nothing.
 */
final class SpaceReclaimer {
  /** A file takes whole blocks, so a write may need this much more than its length. */
  private static final int SLACK = 1 << 16;

  private final StoreFiles store;
  private final Storage storage;
  private final SlotFiles files;
  private final Set<String> locked;
  private final List<StoredFile> yielded = new ArrayList<>();

  /** The slots that are locked only because their backups may yield. */
  private final ArrayList<Set<String>> borrowed = new ArrayList<>();

  /** {@code files} are those of the slot that is written, and {@code locked} includes it. */
  SpaceReclaimer(StoreFiles store, SlotFiles files, Set<String> locked) {
    this.store = store;
    this.files = files;
    this.locked = locked;
    storage = store.storage;
  }

  /** Writes a file, and frees no more room for it than it can need. */
  void write(String name, byte[] content) throws IOException {
    IOException failure;
    try {
      storage.write(name, content);
      return;
    } catch (IOException e) {
      failure = e;
    }
    requireShortage(failure, content);
    long freed = 0;
    List<String> candidates = candidates();
    if (succeeds(name, content)) {
      return; // The litter of other slots was in the way.
    }
    for (String backup : candidates) {
      StoredFile file = store.inspector.inspect(backup);
      if (!store.inspector.understands(file) || !hasNewerSave(backup)) {
        continue;
      }
      yielded.add(file);
      storage.delete(backup);
      if (succeeds(name, content)) {
        return;
      }
      freed += file.bytes.length;
      if (freed > 2L * content.length + SLACK) {
        break; // The storage refuses the size itself, or something else takes the room.
      }
    }
    throw failure;
  }

  /** Writes a file if there is room for it as things are. */
  boolean tryWrite(String name, byte[] content) throws IOException {
    try {
      storage.write(name, content);
      return true;
    } catch (IOException e) {
      requireShortage(e, content);
      return false;
    }
  }

  /**
   * Throws the failure to write some content, unless it was for lack of room. No exception says so
   * but in words, so this tries: the content fits under no name, and yet an empty file can be made
   * or the system reports too little space.
   */
  void requireShortage(IOException failure, byte[] content) throws IOException {
    String probe = files.sibling(SlotNames.PROBE);
    boolean isShort =
        ((storage instanceof DirectoryStorage directory && directory.lacksRoomFor(content.length))
                || succeeds(probe, new byte[0]))
            && !succeeds(probe, content);
    try {
      storage.delete(probe);
    } catch (IOException e) {
      throw failure;
    }
    if (!isShort) {
      throw failure;
    }
  }

  /** Puts back the backups for which there is room, the most valuable first. */
  void restore() {
    try {
      while (!yielded.isEmpty()) {
        putBack(yielded.remove(yielded.size() - 1));
      }
    } finally {
      while (!borrowed.isEmpty()) {
        store.shared.slotLocks.unlock(borrowed.remove(borrowed.size() - 1));
      }
    }
  }

  /**
   * Locks the other slots and deletes their litter. Returns the backups in the order in which they
   * yield: old before new, and the run's starting saves last.
   */
  private List<String> candidates() throws IOException {
    StorageIndex index = new StorageIndex(storage.names());
    List<String> slots = new ArrayList<>(index.slots());
    slots.remove(files.slot);
    slots.add(0, files.slot);
    List<String> ordinary = new ArrayList<>();
    List<String> starts = new ArrayList<>();
    for (String slot : slots) {
      if (!locked.contains(slot) && !borrow(slot)) {
        continue;
      }
      SlotFiles other = store.of(slot, index);
      if (!locked.contains(slot)) {
        other.deleteLitter();
        storage.delete(other.sibling(SlotNames.PROBE));
      }
      List<String> backups = new ArrayList<>(other.backups().values());
      Collections.reverse(backups);
      for (String name : backups) {
        boolean isStart = store.isStart(slot, store.inspector.fingerprintOf(name));
        (isStart ? starts : ordinary).add(name);
      }
    }
    ordinary.addAll(starts);
    return ordinary;
  }

  /** To wait for a slot while holding others could last for ever, so a busy one is passed over. */
  private boolean borrow(String slot) {
    Set<String> one = Set.of(slot);
    if (borrowed.contains(one)) {
      return true;
    }
    borrowed.ensureCapacity(borrowed.size() + 1);
    return store.shared.slotLocks.tryLock(one) && borrowed.add(one);
  }

  /** Whether the slot's own file or a newer rotating backup is a save that the program can load. */
  private boolean hasNewerSave(String backup) {
    String own = SlotNames.originalOf(backup);
    int end = SlotNames.placeOf(backup) > 0 ? SlotNames.placeOf(backup) : 2;
    for (int place = 0; place < end; place++) {
      StoredFile newer = store.inspector.inspect(place == 0 ? own : own + "." + place);
      if (store.inspector.understands(newer)) {
        return true;
      }
    }
    return false;
  }

  private void putBack(StoredFile file) {
    try {
      // A newer backup may have moved into its place since.
      if (!files.has(file.name)) {
        storage.write(file.name, file.bytes);
      }
    } catch (IOException e) {
      // The save has taken its room.
    }
  }

  private boolean succeeds(String name, byte[] content) {
    try {
      storage.write(name, content);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
