package dev.savegraph.store;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.Snapshot;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.schedule.PendingSave;
import dev.savegraph.internal.schedule.SlotScheduler;
import dev.savegraph.internal.slotname.SlotNames;
import dev.savegraph.internal.slotname.StorageIndex;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.prefs.Preferences;

/**
 * Saves in named slots, each with rotating backups. It is thread-safe, and all calls for one slot
 * take effect in the order in which they were made, autosaves included.
 *
 * <p>Any text of 1 to 59 code points names a slot, and different texts name different slots. A
 * {@code root} is an object, a {@link SaveData} or a {@link Snapshot}. To read a slot that does not
 * exist throws {@link NoSuchFileException}.
 */
public final class SaveStore implements Closeable {
  private static final int DEFAULT_BACKUPS = 2;

  private final StoreFiles files;
  private final SaveFormat format;
  private final SlotScheduler schedule;
  private final SlotAccess access;
  private final SlotLoader loader;
  private final PendingSave.Writer writer;

  private SaveStore(StoreFiles files, SaveFormat format, int backupCount, SlotScheduler schedule) {
    this.files = files;
    this.format = format;
    this.schedule = schedule;
    access = new SlotAccess(files, schedule);
    loader = new SlotLoader(files, access, format);
    writer = files.writer(backupCount);
  }

  /** Slots as files in a folder, which the first write creates. */
  public static SaveStore directory(Path folder, SaveFormat format) {
    return of(Storage.directory(folder), format);
  }

  public static SaveStore memory(SaveFormat format) {
    return of(Storage.memory(), format);
  }

  /** Slots below a node of the preferences, for small saves. */
  public static SaveStore preferences(Preferences node, SaveFormat format) {
    return of(Storage.preferences(node), format);
  }

  public static SaveStore of(Storage storage, SaveFormat format) {
    return new SaveStore(
        new StoreFiles(storage, format), format, DEFAULT_BACKUPS, new SlotScheduler());
  }

  /**
   * A view of this store whose writes keep 0 to 99 rotating backups of a slot. The default is 2.
   */
  public SaveStore withBackups(int count) {
    if (count < 0 || count > SlotNames.MAX_BACKUPS) {
      throw new IllegalArgumentException("a slot has 0 to 99 backups, not " + count);
    }
    return new SaveStore(files, format, count, schedule);
  }

  /** Replaces a slot, and keeps what it held as a backup. If this fails, the slot is whole. */
  public void write(String slot, Object root) throws IOException {
    try {
      commit(Collections.singletonMap(slot, root));
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * Replaces several slots as one. Whatever fails, and whenever the process dies, they all have
   * their old or all have their new content. The roots may hold each other's cross references.
   */
  public void commit(Map<String, ?> roots) throws IOException {
    try {
      store(snapshots(roots).toBytes());
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * Replaces a slot with the bytes of a save, such as {@link #readBytes} gives. Bytes that {@link
   * SaveFormat#check} refuses are refused with its exception, and change nothing.
   */
  public void importBytes(String slot, byte[] save) throws IOException {
    SlotNames.check(slot);
    try {
      // A storage may keep the array.
      byte[] content = save.clone();
      if (!format.check(content).isEmpty()) {
        files.inspector.noteRefusal(content);
      }
      store(Map.of(slot, content));
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * Takes a snapshot now, and writes it in the background, even if the program exits meanwhile. It
   * takes the place of one that still waits for this slot; both calls then have the same future. If
   * the newer cannot be saved, the older is written, and the future fails. If more than 8 autosaves
   * wait, the caller writes the oldest.
   *
   * <p>If the write fails and nobody asks the future, the failure is printed to standard error, and
   * the next {@link #flush} or {@link #close} throws it.
   */
  public CompletableFuture<Void> autosave(String slot, Object root) {
    try {
      return autosave(Collections.singletonMap(slot, root));
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** A {@link #commit} in the background, by the rules of {@link #autosave(String, Object)}. */
  public CompletableFuture<Void> autosave(Map<String, ?> roots) {
    try {
      return schedule.submit(snapshots(roots));
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Whether there is such a slot, whole or damaged. */
  public boolean has(String slot) throws IOException {
    return access.read(Set.of(slot), () -> files.of(slot, null).exists());
  }

  /** Loads the root {@code "main"} of a slot. */
  public <T> T load(String slot, Class<T> type) throws IOException {
    return loader.load(slot, type);
  }

  /**
   * Loads a slot, and never a backup in its place.
   *
   * @throws DamagedSaveException if it is damaged; the message names the newest whole backup
   */
  public SaveData read(String slot) throws IOException {
    return loader.read(slot);
  }

  /**
   * Loads slots as they were at one moment, so no commit is seen in part. Their cross references
   * may lead into each other. The results are in the order of the names.
   */
  public List<SaveData> readTogether(String... slots) throws IOException {
    List<SaveData> loaded = new ArrayList<>(slots.length);
    for (Recovery each : loader.load(List.of(slots), false)) {
      loaded.add(each.data());
    }
    return loaded;
  }

  /**
   * Loads a slot or, if it is damaged, the newest backup that this program can load. The result
   * says which. It is never one from before the slot's last {@link #commit} with other slots.
   */
  public Recovery recover(String slot) throws IOException {
    return recoverTogether(slot).get(0);
  }

  /** As {@link #readTogether}, where each damaged slot is recovered as by {@link #recover}. */
  public List<Recovery> recoverTogether(String... slots) throws IOException {
    return loader.load(List.of(slots), true);
  }

  /** Loads a backup; the newest has the number 1. */
  public SaveData readBackup(String slot, int number) throws IOException {
    return format.read(readBackupBytes(slot, number));
  }

  /** A slot's file as it is, to export it or for the other ways to load that a format has. */
  public byte[] readBytes(String slot) throws IOException {
    return loader.bytes(slot, 0);
  }

  /** A backup's file as it is, to export it or to restore it with {@link #importBytes}. */
  public byte[] readBackupBytes(String slot, int number) throws IOException {
    return loader.bytes(slot, checkNumber(number));
  }

  /** All slots, in the order of their names. It reads no graph, and no slot makes it fail. */
  public List<Slot> list() throws IOException {
    schedule.checkOpen();
    schedule.settle();
    List<Slot> slots = new ArrayList<>();
    try {
      StorageIndex index = new StorageIndex(files.storage.names());
      for (String slot : index.slots()) {
        slots.addAll(access.read(Set.of(slot), () -> files.of(slot, index).describe(List.of(0))));
      }
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
    return slots;
  }

  /** The backups of a slot: the rotating ones and then those set aside, each newest first. */
  public List<Slot> backups(String slot) throws IOException {
    SlotFiles its = files.of(slot, null);
    return access.read(Set.of(slot), () -> its.describe(its.backups().keySet()));
  }

  /** Deletes a slot and all its backups, and tells whether there was one. */
  public boolean delete(String slot) throws IOException {
    return access.change(Set.of(slot), () -> files.of(slot, null).delete());
  }

  /** Deletes a backup, and tells whether there was one. That may renumber the older ones. */
  public boolean deleteBackup(String slot, int number) throws IOException {
    return access.change(
        Set.of(slot), () -> files.of(slot, null).deleteBackup(checkNumber(number)));
  }

  /**
   * Waits for the autosaves so far.
   *
   * @throws IOException if one has failed and nobody has asked its future
   */
  public void flush() throws IOException {
    try {
      schedule.flush();
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Flushes. After this the store and its views refuse to be used. */
  @Override
  public void close() throws IOException {
    schedule.close();
    flush();
  }

  private PendingSave snapshots(Map<String, ?> roots) {
    Map<String, Snapshot> snapshots = new TreeMap<>();
    List<String> slots = new ArrayList<>();
    List<Object> objects = new ArrayList<>();
    for (Map.Entry<String, ?> entry : roots.entrySet()) {
      SlotNames.check(entry.getKey());
      if (entry.getValue() instanceof Snapshot taken) {
        snapshots.put(entry.getKey(), taken);
      } else {
        slots.add(entry.getKey());
        objects.add(entry.getValue());
      }
    }
    List<Snapshot> taken = format.snapshotTogether(objects.toArray());
    for (int i = 0; i < slots.size(); i++) {
      snapshots.put(slots.get(i), taken.get(i));
    }
    return new PendingSave(snapshots, writer);
  }

  private void store(Map<String, byte[]> contents) throws IOException {
    SlotScheduler.Turn turn = schedule.take(contents.keySet());
    try {
      writer.write(contents);
    } finally {
      turn.end();
    }
  }

  private static int checkNumber(int number) {
    if (number < 1) {
      throw new IllegalArgumentException("backups are numbered from 1, not from " + number);
    }
    return number;
  }
}
