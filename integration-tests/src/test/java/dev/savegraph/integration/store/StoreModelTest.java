package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static net.jqwik.api.RandomDistribution.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.savegraph.SaveData;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Drives a store at random, and compares it with a model of what must still exist. */
class StoreModelTest {
  private static final List<String> SLOTS = List.of("a", "b", "c");

  /** Below the number of kept files at which a store starts to choose among them. */
  private static final int MAX_FOREIGN = 8;

  enum Kind {
    WRITE,
    AUTOSAVE,
    COMMIT,
    FOREIGN,
    DAMAGE,
    DELETE,
    RESTART
  }

  enum Fault {
    NONE,
    ONE_STEP,
    CRASH
  }

  /** {@code choice} picks the slots, and {@code at} the step of the storage that fails. */
  record Step(Kind kind, int choice, Fault fault, int at) {}

  @Provide
  Arbitrary<List<Step>> steps() {
    Arbitrary<Kind> kinds =
        Arbitraries.oneOf(
            Arbitraries.of(Kind.class), Arbitraries.of(Kind.WRITE, Kind.AUTOSAVE, Kind.COMMIT));
    Arbitrary<Integer> choices = Arbitraries.integers().between(0, 83).withDistribution(uniform());
    Arbitrary<Fault> faults = Arbitraries.of(Fault.NONE, Fault.NONE, Fault.ONE_STEP, Fault.CRASH);
    return Combinators.combine(kinds, choices, faults, choices)
        .as(Step::new)
        .list()
        .ofMinSize(20)
        .ofMaxSize(80);
  }

  @Property(tries = 300, seed = "1")
  void nothingThatMustExistIsLost(
      @ForAll("steps") List<Step> steps, @ForAll boolean renames, @ForAll boolean isSmall)
      throws IOException {
    Model model = new Model(renames, isSmall);
    for (Step step : steps) {
      model.take(step);
      model.check();
    }
  }

  private static final class Model {
    private final boolean renames;
    private final boolean isSmall;
    private TestStorage storage = new TestStorage();
    private SaveStore store;
    private int day;
    private int planted;

    /** What each slot has. */
    private final Map<String, byte[]> contents = new HashMap<>();

    private final Map<String, Integer> lastCommits = new HashMap<>();

    /** The files that the program cannot load. They must exist for good. */
    private final IdentityHashMap<byte[], String> foreign = new IdentityHashMap<>();

    /**
     * For each slot that this run has written, what it found. That must exist while there is room.
     */
    private final Map<String, byte[]> starts = new HashMap<>();

    Model(boolean renames, boolean isSmall) {
      this.renames = renames;
      this.isSmall = isSmall;
      restart();
    }

    void take(Step step) throws IOException {
      String slot = SLOTS.get(step.choice % 3);
      day++;
      switch (step.kind) {
        case WRITE, AUTOSAVE, COMMIT -> save(step, slot);
        case FOREIGN -> {
          if (planted++ < MAX_FOREIGN) {
            byte[] file = OtherBuilds.save(OtherBuilds.KINDS.get(step.at % 4), day);
            if (overwrite(slot, file)) {
              foreign.put(file, slot);
            }
          }
        }
        case DAMAGE -> damage(slot);
        case DELETE -> {
          store.delete(slot);
          contents.remove(slot);
          lastCommits.remove(slot);
          foreign.values().removeIf(slot::equals);
          starts.replace(slot, null);
        }
        case RESTART -> restart();
      }
    }

    void check() throws IOException {
      for (String slot : SLOTS) {
        assertThat(read(slot)).as(slot).isEqualTo(contents.get(slot));
        // Two rotate, and the others are kept files or the starts of three runs.
        assertThat(observer().backups(slot).size()).isLessThanOrEqualTo(2 + 16 + 6);
        byte[] start = starts.get(slot);
        assertThat(isSmall || start == null || isListed(slot, start))
            .as("start of %s", slot)
            .isTrue();
      }
      for (Map.Entry<byte[], String> file : foreign.entrySet()) {
        assertThat(isListed(file.getValue(), file.getKey())).as("a foreign file").isTrue();
      }
    }

    private void save(Step step, String slot) throws IOException {
      Map<String, SaveData> roots = new TreeMap<>(Map.of(slot, day(day)));
      for (int i = 0; i < 3 && step.kind != Kind.WRITE; i++) {
        if ((((step.choice / 3) >> i) & 1) == 1) {
          roots.put(SLOTS.get(i), day(day));
        }
      }
      for (String each : roots.keySet()) {
        if (!starts.containsKey(each)) {
          starts.put(each, isSound(contents.get(each)) ? contents.get(each) : null);
        }
      }
      if (step.fault != Fault.NONE) {
        storage.failAt(step.at * roots.size() / 2, step.fault == Fault.CRASH);
      }
      Throwable thrown =
          step.kind == Kind.AUTOSAVE ? autosave(roots) : catchThrowable(() -> store.commit(roots));
      storage.onStep = name -> {};

      if (thrown != null) {
        assertThat(thrown).isInstanceOf(IOException.class);
        assertThat(isSmall || step.fault != Fault.NONE).as("%s", thrown).isTrue();
      }
      // If one slot has the new content, the check demands it of all.
      byte[] saved = FORMAT.toBytes(day(day));
      if (thrown == null || Arrays.equals(read(slot), saved)) {
        for (String each : roots.keySet()) {
          contents.put(each, saved);
          if (roots.size() > 1) {
            lastCommits.put(each, day);
          }
        }
      }
      if (step.fault == Fault.CRASH) {
        check();
        restart();
      }
    }

    private Throwable autosave(Map<String, SaveData> roots) {
      return store.autosave(roots).handle((done, failure) -> failure).join();
    }

    private void damage(String slot) throws IOException {
      byte[] content = contents.get(slot);
      if (isSound(content) && overwrite(slot, Arrays.copyOf(content, 300))) {
        try {
          assertThat(dayOf(observer().recover(slot).data()))
              .isBetween(lastCommits.getOrDefault(slot, 0), day);
        } catch (DamagedSaveException e) {
          assertThat(e).hasMessageContaining("the slot \"" + slot + "\" is damaged");
        }
      }
    }

    /** What a player or the disk overwrites is not the store's loss. */
    private boolean overwrite(String slot, byte[] file) {
      if (storage.files.keySet().stream().anyMatch(name -> name.startsWith(slot + ".sav.ne"))) {
        return false;
      }
      byte[] old = contents.put(slot, file);
      storage.files.put(slot + ".sav", file);
      foreign.keySet().removeIf(each -> Arrays.equals(each, old));
      if (Arrays.equals(starts.get(slot), old)) {
        starts.replace(slot, null);
      }
      return true;
    }

    private void restart() {
      storage = new TestStorage(storage.files);
      storage.renames = renames;
      storage.capacity = isSmall ? 9L * FORMAT.toBytes(day(1)).length : Long.MAX_VALUE;
      store = SaveStore.of(storage, FORMAT);
      starts.clear();
    }

    /** Another process, so that looking changes nothing in the store that is tested. */
    private SaveStore observer() {
      return SaveStore.of(new TestStorage(storage.files), FORMAT);
    }

    private byte[] read(String slot) throws IOException {
      SaveStore observer = observer();
      return observer.has(slot) ? observer.readBytes(slot) : null;
    }

    private boolean isListed(String slot, byte[] file) throws IOException {
      SaveStore observer = observer();
      for (Slot backup : observer.backups(slot)) {
        if (Arrays.equals(observer.readBackupBytes(slot, backup.backup()), file)) {
          return true;
        }
      }
      return Arrays.equals(storage.files.get(slot + ".sav"), file)
          || Arrays.equals(read(slot), file);
    }

    private static boolean isSound(byte[] file) {
      return file != null && catchThrowable(() -> FORMAT.check(file)) == null;
    }
  }
}
