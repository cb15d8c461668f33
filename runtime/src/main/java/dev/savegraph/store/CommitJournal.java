package dev.savegraph.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.slotname.SlotNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The file that makes several slots change at once. A commit first lists its slots here, then
 * writes a staged file for each, and then deletes the journal. A staged file counts for nothing
 * while the journal lists its slot, and is the slot's content otherwise. So that one deletion is
 * the commit, and a reader needs no repair, and no room on the disk, to see a whole set.
 */
final class CommitJournal {
  /** No slot has this name. Whoever changes the journal locks it like a slot. */
  static final String LOCK = "";

  private static final String FILE = "commit.pending";
  private static final String END = "end";

  private final Storage storage;
  private final Object lock;

  CommitJournal(Storage storage, Object lock) {
    this.storage = storage;
    this.lock = lock;
  }

  /** The slots of a commit that has begun and is not done. */
  Set<String> pending() throws IOException {
    String text;
    synchronized (lock) {
      try (InputStream in = storage.open(FILE)) {
        if (in == null) {
          return Set.of();
        }
        text = new String(FileBytes.read(in, Budget.withinHeap()), US_ASCII);
      }
    }
    List<String> lines = Arrays.asList(text.split("\n", -1));
    Set<String> slots = new TreeSet<>();
    // A journal that is itself damaged may have listed any slot.
    for (String file : lines.contains(END) ? lines : storage.names()) {
      String slot = SlotNames.slotOf(file);
      if (slot != null) {
        slots.add(slot);
      }
    }
    return slots;
  }

  void begin(Collection<String> slots, SpaceReclaimer room) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String slot : slots) {
      text.append(SlotNames.fileOf(slot)).append('\n');
    }
    synchronized (lock) {
      room.write(FILE, text.append(END).toString().getBytes(US_ASCII));
    }
  }

  /** Commits the staged files of the listed slots. */
  void end() throws IOException {
    synchronized (lock) {
      storage.delete(FILE);
    }
  }

  /** Undoes the commit that is not done, if there is one. The caller has locked its slots. */
  void rollBack() throws IOException {
    Set<String> slots = pending();
    for (String slot : slots) {
      storage.delete(SlotNames.fileOf(slot) + "." + SlotNames.STAGED);
    }
    if (!slots.isEmpty()) {
      end();
    }
  }
}
