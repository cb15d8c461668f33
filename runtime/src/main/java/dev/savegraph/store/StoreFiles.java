package dev.savegraph.store;

import dev.savegraph.SaveFormat;
import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.internal.io.FolderLock;
import dev.savegraph.internal.schedule.PendingSave;
import dev.savegraph.internal.slotname.StorageIndex;
import dev.savegraph.internal.storage.DirectoryStorage;
import dev.savegraph.internal.storage.PreferencesFiles;
import dev.savegraph.internal.storage.PreferencesStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of a store and its views: what it knows of them, their locks, and their writes. */
final class StoreFiles {
  final Storage storage;
  final SaveInspector inspector;
  final StartingSaves starts;
  final PerStorageState shared;

  private final CommitJournal journal;

  /** The folder that is locked against other processes, if the storage has one. */
  private final @Nullable Path folder;

  private final FolderLock folderLock;

  StoreFiles(Storage storage, SaveFormat format) {
    this.storage = storage;
    inspector = new SaveInspector(storage, format);
    shared = PerStorageState.of(storage);
    starts = new StartingSaves(shared.starts);
    journal = new CommitJournal(storage, shared.journalLock);
    if (storage instanceof PreferencesStorage preferences) {
      folder = PreferencesFiles.lockFolderOf(preferences.node());
    } else {
      folder = storage instanceof DirectoryStorage directory ? directory.folder() : null;
    }
    folderLock =
        (folder == null ? shared : PerStorageState.of(Storage.directory(folder))).folderLock;
  }

  SlotFiles of(String slot, @Nullable StorageIndex index) {
    return new SlotFiles(storage, journal, slot, index);
  }

  /** Whether a run of this process has started from a save, or may have. */
  boolean isStart(String slot, long fingerprint) {
    return starts.contains(slot, fingerprint)
        || (starts.isUnknown(slot) && !inspector.wasWritten(fingerprint));
  }

  /** Keeps all other stores out of these slots, and other processes out of a folder. */
  void lock(Set<String> slots, boolean forChange) throws IOException {
    shared.slotLocks.lock(slots);
    boolean locked = false;
    try {
      if (folder != null) {
        folderLock.acquire(folder, forChange);
      }
      locked = true;
    } finally {
      if (!locked) {
        shared.slotLocks.unlock(slots);
      }
    }
  }

  void unlock(Set<String> slots) {
    if (folder != null) {
      folderLock.release();
    }
    shared.slotLocks.unlock(slots);
  }

  /** Writes slots as one, and keeps this many rotating backups of each. */
  PendingSave.Writer writer(int backupCount) {
    return new PendingSave.Writer() {
      @Override
      public void write(Map<String, byte[]> contents) throws IOException {
        StoreFiles.this.write(contents, backupCount);
      }
    };
  }

  private void write(Map<String, byte[]> contents, int backupCount) throws IOException {
    if (contents.isEmpty()) {
      return;
    } else if (folder != null) {
      AtomicFile.createFolders(folder);
    }
    Set<String> slots = new HashSet<>(contents.keySet());
    if (contents.size() > 1) {
      slots.add(CommitJournal.LOCK);
    }
    // A commit also needs the slots of one that a crash has left, which only the journal tells.
    for (Set<String> more = slots; !more.isEmpty(); slots.addAll(more)) {
      lock(slots, true);
      try {
        more = new HashSet<>(contents.size() > 1 ? journal.pending() : Set.of());
        more.removeAll(slots);
        if (more.isEmpty()) {
          writeLocked(contents, backupCount, slots);
        }
      } finally {
        unlock(slots);
      }
    }
  }

  private void writeLocked(Map<String, byte[]> contents, int backupCount, Set<String> locked)
      throws IOException {
    List<SlotWriter> writers = new ArrayList<>();
    for (Map.Entry<String, byte[]> entry : contents.entrySet()) {
      writers.add(new SlotWriter(this, entry.getKey(), entry.getValue(), backupCount, locked));
    }
    if (writers.size() == 1) {
      writers.get(0).write();
      return;
    }
    journal.rollBack();
    for (SlotWriter writer : writers) {
      writer.finishEarlierWrite();
    }
    commit(writers, contents.keySet(), locked);
    for (SlotWriter writer : writers) {
      try {
        writer.install();
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        // The commit is done. Readers take the staged file, and the slot's next write installs it.
      }
    }
  }

  private void commit(List<SlotWriter> writers, Set<String> slots, Set<String> locked)
      throws IOException {
    SpaceReclaimer room = new SpaceReclaimer(this, writers.get(0).files, locked);
    try {
      journal.begin(slots, room);
      for (SlotWriter writer : writers) {
        writer.stage(room);
      }
      journal.end();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      try {
        journal.rollBack();
      } catch (IOException second) {
        // The journal keeps the staged files void, and the next commit removes them.
      }
      throw e;
    } finally {
      room.restore();
    }
  }
}
