package dev.savegraph.store;

import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.schedule.SlotScheduler;
import dev.savegraph.internal.slotname.SlotNames;
import java.io.IOException;
import java.util.Set;

/** Does something with slots after the store's earlier calls, and while nobody else uses them. */
final class SlotAccess {
  interface Action<T> {
    T run() throws IOException;
  }

  private final StoreFiles store;
  private final SlotScheduler schedule;

  SlotAccess(StoreFiles store, SlotScheduler schedule) {
    this.store = store;
    this.schedule = schedule;
  }

  <T> T read(Set<String> slots, Action<T> action) throws IOException {
    return run(slots, false, action);
  }

  <T> T change(Set<String> slots, Action<T> action) throws IOException {
    return run(slots, true, action);
  }

  private <T> T run(Set<String> slots, boolean forChange, Action<T> action) throws IOException {
    try {
      for (String slot : slots) {
        SlotNames.check(slot);
      }
      SlotScheduler.Turn turn = schedule.take(slots);
      try {
        store.lock(slots, forChange);
        try {
          return action.run();
        } finally {
          store.unlock(slots);
        }
      } finally {
        turn.end();
      }
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }
}
