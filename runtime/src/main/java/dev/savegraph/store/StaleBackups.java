package dev.savegraph.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.savegraph.internal.file.Fingerprint;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.slotname.SlotNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/**
 * Knows which backups of a slot are older than its last commit. To recover one of those would take
 * back this slot's part of the commit, and leave the other parts.
 *
 * <p>They are listed in a file: the fingerprint of the committed save, those of the backups of that
 * time, and an end mark. The mark is left out if a backup could not be read, and a list without it
 * vouches only for the committed save.
 */
final class StaleBackups {
  private static final String END = "end";

  private final StoreFiles store;
  private final SlotFiles files;

  StaleBackups(StoreFiles store, SlotFiles files) {
    this.store = store;
    this.files = files;
  }

  /** Declares all present backups stale, apart from copies of the committed save. */
  void record(long committed, SpaceReclaimer room) throws IOException {
    files.refresh();
    StringBuilder text = new StringBuilder(line(committed));
    boolean isComplete = true;
    for (String backup : files.backups().values()) {
      long fingerprint = store.inspector.fingerprintOf(backup);
      isComplete &= fingerprint != Fingerprint.NONE;
      text.append('\n').append(line(fingerprint));
    }
    text.append('\n').append(isComplete ? END : "");
    room.write(files.sibling(SlotNames.STALE), text.toString().getBytes(US_ASCII));
  }

  boolean contains(long fingerprint) throws IOException {
    if (files.isStaged()) {
      return fingerprint != store.inspector.fingerprintOf(files.staged);
    }
    try (InputStream in = store.storage.open(files.sibling(SlotNames.STALE))) {
      if (in == null) {
        return false;
      }
      String text = new String(FileBytes.read(in, Budget.withinHeap()), US_ASCII);
      List<String> lines = Arrays.asList(text.split("\n", -1));
      int at = lines.indexOf(line(fingerprint));
      return at > 0 || (at < 0 && !lines.contains(END));
    }
  }

  private static String line(long fingerprint) {
    return Long.toHexString(fingerprint);
  }
}
