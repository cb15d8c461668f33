package dev.savegraph.store;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.file.Fingerprint;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads slots, and finds the backup that can stand in for a damaged one. It reads the bytes under
 * one lock, and makes the objects after that, since hooks may use the store.
 */
final class SlotLoader {
  private final StoreFiles store;
  private final SlotAccess access;
  private final SaveFormat format;

  /** The bytes to load for a slot. With a damage, they are those of a backup. */
  private static final class ChosenFile {
    final byte[] bytes;
    final int backup;
    final @Nullable DamagedSaveException damage;

    ChosenFile(byte[] bytes, int backup, @Nullable DamagedSaveException damage) {
      this.bytes = bytes;
      this.backup = backup;
      this.damage = damage;
    }
  }

  SlotLoader(StoreFiles store, SlotAccess access, SaveFormat format) {
    this.store = store;
    this.access = access;
    this.format = format;
  }

  /** Loads the root {@code "main"}. */
  <T> T load(String slot, Class<T> type) throws IOException {
    byte[] bytes = null;
    try {
      bytes = bytes(slot, 0);
      // The format checks the root's class before a registry hears of the objects.
      T root = format.fromBytes(bytes, type);
      store.inspector.forgetRefusal(bytes);
      return root;
    } catch (DamagedSaveException | NotASaveException e) {
      throw damageAmong(List.of(slot), e);
    } catch (SaveException e) {
      noteRefusal(bytes, e);
      throw e;
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  SaveData read(String slot) throws IOException {
    try {
      return load(List.of(slot), false).get(0).data();
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Loads slots together. If {@code orBackups}, backups stand in for the damaged ones. */
  List<Recovery> load(List<String> slots, boolean orBackups) throws IOException {
    if (new HashSet<>(slots).size() < slots.size()) {
      throw new IllegalArgumentException("a slot is named twice in " + Quoting.names(slots));
    }
    try {
      return decode(sources(slots, false));
    } catch (DamagedSaveException | NotASaveException e) {
      if (!orBackups) {
        throw damageAmong(slots, e);
      }
    }
    return decode(sources(slots, true));
  }

  /** The file of a slot if {@code number} is 0, or else of that backup. */
  byte[] bytes(String slot, int number) throws IOException {
    // Not a lambda, since the first one would delay the first load of a new JVM.
    SlotAccess.Action<byte[]> read =
        new SlotAccess.Action<>() {
          @Override
          public byte[] run() throws IOException {
            return noted(slot, store.of(slot, null).read(number, format.memoryLimit()));
          }
        };
    return access.read(Set.of(slot), read);
  }

  private List<Recovery> decode(List<ChosenFile> sources) {
    try {
      byte[][] saves = new byte[sources.size()][];
      for (int i = 0; i < saves.length; i++) {
        saves[i] = sources.get(i).bytes;
      }
      List<SaveData> loaded = format.readTogether(saves);
      List<Recovery> results = new ArrayList<>();
      for (int i = 0; i < saves.length; i++) {
        ChosenFile source = sources.get(i);
        store.inspector.forgetRefusal(source.bytes);
        results.add(new Recovery(loaded.get(i), source.backup, source.damage));
      }
      return results;
    } catch (SaveException e) {
      for (ChosenFile source : sources) {
        noteRefusal(source.bytes, e);
      }
      throw e;
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  private List<ChosenFile> sources(List<String> slots, boolean orBackups) throws IOException {
    SlotAccess.Action<List<ChosenFile>> read =
        new SlotAccess.Action<>() {
          @Override
          public List<ChosenFile> run() throws IOException {
            List<ChosenFile> sources = new ArrayList<>();
            for (String slot : slots) {
              sources.add(source(store.of(slot, null), orBackups));
            }
            return sources;
          }
        };
    return access.read(new HashSet<>(slots), read);
  }

  private ChosenFile source(SlotFiles files, boolean orBackup) throws IOException {
    ChosenFile source =
        orBackup
            ? newestSound(files)
            : new ChosenFile(files.read(0, format.memoryLimit()), 0, null);
    noted(files.slot, source.bytes);
    return source;
  }

  /** The slot itself, or else the newest backup that this program can load in its place. */
  private ChosenFile newestSound(SlotFiles files) throws IOException {
    SaveException damage;
    try {
      byte[] bytes = files.read(0, format.memoryLimit());
      format.check(bytes);
      return new ChosenFile(bytes, 0, null);
    } catch (DamagedSaveException | NotASaveException e) {
      damage = e;
    }
    String offer = null;
    for (int number : files.backups().keySet()) {
      byte[] bytes;
      try {
        bytes = files.read(number, format.memoryLimit());
        format.check(bytes);
      } catch (IOException | SaveException e) {
        if (offer == null && !isDamage(e)) {
          offer = "its backup " + number + " cannot be loaded: " + e.getMessage();
        }
        continue;
      }
      if (!new StaleBackups(store, files).contains(Fingerprint.of(bytes))) {
        return new ChosenFile(
            bytes, number, damaged(files, "its backup " + number + " is whole", damage));
      } else if (offer == null) {
        offer = "its backup " + number + " is older than its last commit with other slots";
      }
    }
    throw damaged(files, offer == null ? "it has no whole backup" : offer, damage);
  }

  /** Finds the slot that a failure is about, and tells what its backups offer. */
  private SaveException damageAmong(List<String> slots, SaveException failure) throws IOException {
    for (ChosenFile source : sources(slots, true)) {
      if (source.damage != null) {
        return source.damage;
      }
    }
    return failure;
  }

  private byte[] noted(String slot, byte[] bytes) {
    store.starts.noteLoad(slot, Fingerprint.of(bytes));
    return bytes;
  }

  /** A hook, a missing target or the heap can fail a load that no check of the file foresees. */
  private void noteRefusal(byte @Nullable [] bytes, SaveException cause) {
    if (bytes != null && !isDamage(cause)) {
      store.inspector.noteRefusal(bytes);
    }
  }

  private static boolean isDamage(Exception e) {
    return e instanceof DamagedSaveException || e instanceof NotASaveException;
  }

  private static DamagedSaveException damaged(SlotFiles files, String offer, Exception cause) {
    String slot = Quoting.value(files.slot);
    return new DamagedSaveException(
        "the slot " + slot + " is damaged, and " + offer + " (" + cause.getMessage() + ")", cause);
  }
}
