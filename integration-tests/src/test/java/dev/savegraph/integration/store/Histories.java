package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.dayOf;

import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a slot and its backups hold. */
final class Histories {
  private Histories() {}

  /** The days, newest first. */
  static List<Integer> of(SaveStore store, String slot) throws IOException {
    List<Integer> days = new ArrayList<>(List.of(dayOf(store.read(slot))));
    for (Slot backup : store.backups(slot)) {
      days.add(dayOf(store.readBackup(slot, backup.backup())));
    }
    return days;
  }
}
