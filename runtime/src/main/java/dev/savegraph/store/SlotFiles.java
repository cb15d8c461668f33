package dev.savegraph.store;

import dev.savegraph.SaveInfo;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.slotname.SlotNames;
import dev.savegraph.internal.slotname.StorageIndex;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds, reads and deletes the files of one slot, for one operation that has locked it. The slot
 * has the number 0, and its backups count from 1. To read changes no file.
 */
final class SlotFiles {
  final String slot;
  final String own;
  final String staged;
  final String next;

  private final Storage storage;
  private final CommitJournal journal;
  private @Nullable StorageIndex index;

  /** With an index, this does not list the storage again. */
  SlotFiles(Storage storage, CommitJournal journal, String slot, @Nullable StorageIndex index) {
    this.storage = storage;
    this.journal = journal;
    this.slot = slot;
    this.index = index;
    own = SlotNames.fileOf(slot);
    staged = sibling(SlotNames.STAGED);
    next = sibling(SlotNames.NEXT);
  }

  String sibling(Object extension) {
    return own + "." + extension;
  }

  boolean exists() throws IOException {
    try (InputStream in = openCurrent()) {
      return in != null || !backups().isEmpty();
    }
  }

  boolean has(String file) throws IOException {
    try (InputStream in = storage.open(file)) {
      return in != null;
    }
  }

  /** Whether the slot's content is a staged file, which a commit has yet to put in its place. */
  boolean isStaged() throws IOException {
    return has(staged) && !journal.pending().contains(slot);
  }

  /** The file that a person has put there, if that is the slot. */
  @Nullable String copy() throws IOException {
    return index().copyOf(slot);
  }

  /** The backups by number: the rotating ones, and then those set aside, each newest first. */
  Map<Integer, String> backups() throws IOException {
    TreeMap<Integer, String> backups = new TreeMap<>();
    Map<String, String> setAside = new TreeMap<>(Collections.reverseOrder());
    for (String file : index().filesOf(slot)) {
      if (SlotNames.placeOf(file) > 0) {
        backups.put(SlotNames.placeOf(file), file);
      } else if (SlotNames.serialOf(file) > 0) {
        // Numbers with equally many digits sort as text does.
        setAside.put((10_000_000_000L + SlotNames.serialOf(file)) + file, file);
      }
    }
    for (String file : setAside.values()) {
      backups.put(backups.isEmpty() ? 1 : backups.lastKey() + 1, file);
    }
    return backups;
  }

  /** Forgets the list of files, after a change to them. */
  void refresh() {
    index = null;
  }

  byte[] read(int number, long memoryLimit) throws IOException {
    try (InputStream in = require(number)) {
      return FileBytes.read(in, in.available(), Budget.withinHeap(memoryLimit));
    }
  }

  /** Describes those of these files that are there. */
  List<Slot> describe(Collection<Integer> numbers) throws IOException {
    List<Slot> list = new ArrayList<>();
    for (int number : numbers) {
      String backup = number == 0 ? null : backups().get(number);
      boolean kept = backup != null && SlotNames.numberAfter(SlotNames.KEPT, backup) > 0;
      try (InputStream in = require(number)) {
        list.add(new Slot(slot, number, kept, SaveInfo.read(in), null));
      } catch (NoSuchFileException e) {
        // Another thread or process has deleted it.
      } catch (IOException | SaveException e) {
        list.add(new Slot(slot, number, kept, null, e));
      }
    }
    return list;
  }

  /** The oldest goes first, so that a failure never leaves an older state in the slot. */
  boolean delete() throws IOException {
    List<String> present = index().filesOf(slot);
    List<String> files = new ArrayList<>(backups().values());
    Collections.reverse(files);
    String copy = copy();
    boolean hasOwn = present.contains(own) || present.contains(next);
    boolean existed = hasOwn || copy != null || !files.isEmpty() || isStaged();
    if (copy != null) {
      files.add(copy);
    }
    for (String file :
        List.of(sibling(SlotNames.STALE), sibling(SlotNames.PROBE), next, own, staged)) {
      if (present.contains(file)) {
        files.add(file);
      }
    }
    for (String file : files) {
      storage.delete(file);
    }
    return existed;
  }

  /** Deletes the files of earlier writes that never took effect. */
  void deleteLitter() throws IOException {
    if (has(next) && has(own)) {
      storage.delete(next);
    }
    if (has(staged) && journal.pending().contains(slot)) {
      storage.delete(staged);
    }
  }

  boolean deleteBackup(int number) throws IOException {
    String file = backups().get(number);
    if (file != null) {
      storage.delete(file);
    }
    return file != null;
  }

  private InputStream require(int number) throws IOException {
    String backup = number == 0 ? null : backups().get(number);
    InputStream in = number == 0 ? openCurrent() : backup == null ? null : storage.open(backup);
    if (in != null) {
      return in;
    } else if (number == 0 && !backups().isEmpty()) {
      throw new DamagedSaveException("the save is damaged: its file is missing");
    }
    String what = number == 0 ? "slot " : "backup " + number + " of the slot ";
    throw new NoSuchFileException(null, null, "there is no " + what + Quoting.value(slot));
  }

  private @Nullable InputStream openCurrent() throws IOException {
    InputStream in = storage.open(isStaged() ? staged : own);
    in = in == null ? storage.open(next) : in;
    String copy = in == null ? copy() : null;
    return copy == null ? in : storage.open(copy);
  }

  private StorageIndex index() throws IOException {
    index = index == null ? new StorageIndex(storage.names()) : index;
    return index;
  }
}
