package dev.savegraph.store;

import dev.savegraph.SaveInfo;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.column.Budget;
import dev.savegraph.internal.column.Quoting;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.FileBytes;
import dev.savegraph.internal.file.SaveFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file of one slot, which has the number 0, and its backups. It serves one operation. */
final class SlotFiles {
  private final Storage storage;
  private final String slot;
  private final String ownFile;
  private @Nullable Collection<String> names;

  /** {@code names} are the storage's, or at least all of this slot, if the caller has them. */
  SlotFiles(Storage storage, String slot, @Nullable Collection<String> names) {
    this.storage = storage;
    this.slot = slot;
    this.ownFile = SlotNames.fileOf(slot, 0);
    this.names = names;
  }

  boolean exists() throws IOException {
    try (InputStream in = open(0)) {
      return in != null || !backups().isEmpty();
    }
  }

  /** The numbers of the backups, newest first. */
  List<Integer> backups() throws IOException {
    List<Integer> numbers = new ArrayList<>();
    for (String name : names()) {
      if (name.startsWith(ownFile) && ownFile.equals(SlotNames.originalOf(name))) {
        numbers.add(SlotNames.backupOf(name));
      }
    }
    Collections.sort(numbers);
    return numbers;
  }

  /** Its number, or 0 if there is none. */
  int newestWholeBackup() throws IOException {
    for (int number : backups()) {
      if (readIfWhole(number) != null) {
        return number;
      }
    }
    return 0;
  }

  byte[] read(int number, long memoryLimit) throws IOException {
    try (InputStream in = require(number)) {
      return FileBytes.read(in, in.available(), Budget.withinHeap(memoryLimit));
    }
  }

  /** Adds a file to a list, unless it is gone. */
  void describe(int number, List<Slot> list) {
    try (InputStream in = require(number)) {
      list.add(new Slot(slot, number, SaveInfo.read(in), null));
    } catch (NoSuchFileException e) {
      // Another thread or process has deleted it.
    } catch (IOException | SaveException e) {
      list.add(new Slot(slot, number, null, e));
    }
  }

  /**
   * The old content becomes a backup by a copy, not by a rename, so the slot never lacks its file.
   * Each step leaves the backups in order of age.
   */
  void write(byte[] content, int backupCount) throws IOException {
    byte[] old = backupCount == 0 ? null : readIfWhole(0);
    if (old != null) {
      keep(old, backupCount);
    }
    storage.write(ownFile, content);
    // The plain name is known only if the slot's own file was missing.
    if (old != null && names != null && hasPlainFile()) {
      storage.delete(SlotNames.plainFileOf(slot));
    }
  }

  /** The oldest goes first, so that a failure never leaves an older state in the slot. */
  boolean delete() throws IOException {
    List<Integer> backups = backups();
    boolean existed = !backups.isEmpty() || names().contains(ownFile) || hasPlainFile();
    for (int i = backups.size() - 1; i >= 0; i--) {
      storage.delete(SlotNames.fileOf(slot, backups.get(i)));
    }
    if (hasPlainFile()) {
      storage.delete(SlotNames.plainFileOf(slot));
    }
    storage.delete(ownFile);
    return existed;
  }

  private void keep(byte[] old, int backupCount) throws IOException {
    // The backups move up as far as the first place that is free or holds nothing of worth.
    int free = 1;
    for (byte[] backup; free < backupCount && (backup = readIfWhole(free)) != null; free++) {
      if (free == 1 && Arrays.equals(backup, old)) {
        return; // Failing saves must not push out the older states, one after the other.
      }
    }
    for (int number = free; number > 1; number--) {
      storage.rename(SlotNames.fileOf(slot, number - 1), SlotNames.fileOf(slot, number));
    }
    storage.write(SlotNames.fileOf(slot, 1), old);
  }

  /** Null for a file that is absent or damaged. An unreadable one must not stop every new save. */
  private byte @Nullable [] readIfWhole(int number) {
    try (InputStream in = open(number)) {
      byte[] bytes = in == null ? null : FileBytes.read(in, in.available(), Budget.withinHeap());
      return bytes != null && isWhole(bytes) ? bytes : null;
    } catch (IOException | LimitException e) {
      return null;
    }
  }

  /** A save of another schema, or of a newer program, is whole. */
  private static boolean isWhole(byte[] bytes) {
    try {
      SaveFile file = new SaveFile(bytes);
      if (!file.isSealed()) {
        file.graph(Descriptors.of(file), Budget.withinHeap());
      }
      return true;
    } catch (SaveException e) {
      return !(e instanceof DamagedSaveException || e instanceof NotASaveException);
    }
  }

  private InputStream require(int number) throws IOException {
    InputStream in = open(number);
    if (in != null) {
      return in;
    } else if (number == 0 && !backups().isEmpty()) {
      throw new DamagedSaveException("the save is damaged: its file is missing");
    }
    String what = number == 0 ? "slot " : "backup " + number + " of the slot ";
    throw new NoSuchFileException(null, null, "there is no " + what + Quoting.value(slot));
  }

  private @Nullable InputStream open(int number) throws IOException {
    InputStream in = storage.open(SlotNames.fileOf(slot, number));
    return in == null && number == 0 && hasPlainFile()
        ? storage.open(SlotNames.plainFileOf(slot))
        : in;
  }

  /** Whether a person has put the slot's file there. Only a listed name is ever used as it is. */
  private boolean hasPlainFile() throws IOException {
    String plain = SlotNames.plainFileOf(slot);
    return !plain.equals(ownFile)
        && slot.equals(SlotNames.slotOf(plain))
        && names().contains(plain);
  }

  private Collection<String> names() throws IOException {
    names = names == null ? storage.names() : names;
    return names;
  }
}
