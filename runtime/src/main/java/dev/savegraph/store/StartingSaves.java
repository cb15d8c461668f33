package dev.savegraph.store;

import dev.savegraph.internal.file.Fingerprint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fingerprints of the saves that a run started from. For each slot they are what the run's
 * first write found there, and what it had last loaded before that, which may be a backup.
 *
 * <p>A program may open a store for each save, or one for each game that is played. So both the
 * life of a store and that of the process count as a run.
 */
final class StartingSaves {
  private final @Nullable StartingSaves ofProcess;
  private final Map<String, Long> loaded = new HashMap<>();

  /** Has the slots that have been written. */
  private final Map<String, Set<Long>> starts = new HashMap<>();

  /** The slots in which the first write found a file that it could not read. */
  private final Set<String> unknown = new HashSet<>();

  StartingSaves(@Nullable StartingSaves ofProcess) {
    this.ofProcess = ofProcess;
  }

  synchronized void noteLoad(String slot, long fingerprint) {
    if (!starts.containsKey(slot)) {
      loaded.put(slot, fingerprint);
    }
    if (ofProcess != null) {
      ofProcess.noteLoad(slot, fingerprint);
    }
  }

  synchronized boolean hasWritten(String slot) {
    return starts.containsKey(slot);
  }

  /** Notes what a write finds in a slot. Only the first write counts. */
  synchronized void noteWrite(String slot, long found) {
    if (starts.containsKey(slot)) {
      return;
    }
    if (ofProcess != null) {
      ofProcess.noteWrite(slot, found);
    }
    Set<Long> first = new HashSet<>(4);
    first.add(found);
    first.add(loaded.getOrDefault(slot, found));
    first.remove(Fingerprint.NONE);
    starts.put(slot, first);
    loaded.remove(slot);
  }

  /** Adds a save that a person has put there, and that a write is about to take over. */
  synchronized void add(String slot, long fingerprint) {
    Set<Long> known = starts.get(slot);
    if (known != null && fingerprint != Fingerprint.NONE) {
      known.add(fingerprint);
    }
  }

  synchronized void noteUnknown(String slot) {
    unknown.add(slot);
  }

  synchronized boolean isUnknown(String slot) {
    return unknown.contains(slot);
  }

  synchronized boolean contains(String slot, long fingerprint) {
    return starts.getOrDefault(slot, Set.of()).contains(fingerprint)
        || (ofProcess != null && ofProcess.contains(slot, fingerprint));
  }
}
