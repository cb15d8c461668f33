package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.filesIn;
import static dev.savegraph.integration.disk.Towns.part;
import static dev.savegraph.integration.disk.WatchedFileSystem.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.savegraph.SaveData;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.integration.disk.Towns;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import town.World;

/** Whatever interrupts a commit of three slots, a reader sees all the old or all the new files. */
class CommitTest {
  @TempDir Path folder;

  static Map<String, SaveData> set(int day, int ballast) {
    return Map.of("a", part(day, ballast), "b", part(day, ballast), "c", part(day, ballast));
  }

  /** The day that all three slots have. */
  static int dayOfSet(SaveStore store) throws IOException {
    List<Integer> days = store.readTogether("a", "b", "c").stream().map(Towns::dayOf).toList();
    assertThat(days).containsOnly(days.get(0));
    return days.get(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachIoCallOfAFolderFailsInTurn(boolean lasts) throws IOException {
    Map<String, byte[]> before = committed();
    Set<Integer> seen = new TreeSet<>();
    for (int index = 0; ; index++) {
      Path slots = Files.createDirectory(folder.resolve("run" + index));
      for (Map.Entry<String, byte[]> file : before.entrySet()) {
        Files.write(slots.resolve(file.getKey()), file.getValue());
      }
      TestStorage faults = new TestStorage();
      AtomicInteger calls = faults.failAt(index, lasts);
      SaveStore failing =
          SaveStore.directory(watch(slots, (call, at) -> faults.onStep.before(call)), FORMAT);

      Throwable thrown = catchThrowable(() -> failing.commit(set(3, 0)));

      Map<String, byte[]> after = new HashMap<>();
      for (String name : Storage.directory(slots).names()) {
        after.put(name, Files.readAllBytes(slots.resolve(name)));
      }
      after.keySet().removeIf(name -> name.endsWith(".tmp"));
      seen.add(checkAfter(after, thrown));
      if (calls.get() <= index) {
        assertThat(thrown).isNull();
        break;
      }
    }
    assertThat(seen).containsExactly(2, 3);
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void eachStepOfAStorageOfOnesOwnFailsInTurn(boolean lasts, boolean renames) throws IOException {
    Map<String, byte[]> before = committed();
    for (int index = 0; ; index++) {
      TestStorage storage = new TestStorage(before);
      storage.renames = renames;
      AtomicInteger steps = storage.failAt(index, lasts);

      Throwable thrown = catchThrowable(() -> SaveStore.of(storage, FORMAT).commit(set(3, 0)));

      checkAfter(storage.files, thrown);
      if (steps.get() <= index) {
        assertThat(thrown).isNull();
        break;
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theDiskIsFullAtEachSize(boolean renames) throws IOException {
    Map<String, byte[]> before = committed();
    int used = before.values().stream().mapToInt(file -> file.length).sum();
    for (long free = 0; free < used / 2; free += 199) {
      TestStorage storage = new TestStorage(before);
      storage.renames = renames;
      storage.capacity = used + free;

      SaveStore.of(storage, FORMAT).commit(set(3, 0));

      checkAfter(storage.files, null);
    }
  }

  @Test
  void theRootsOfACommitVouchForEachOthersTargets() throws IOException {
    World people = Towns.world(2);
    World places = new World();
    places.points.addAll(people.points);
    people.points.clear();
    SaveStore store = SaveStore.memory(FORMAT);
    assertThatThrownBy(() -> store.commit(Map.of("people", people, "other", day(1).put("main", 1))))
        .isInstanceOf(InvalidGraphException.class);
    assertThat(store.list()).isEmpty();

    store.commit(Map.of("people", people, "places", places));

    List<SaveData> both = store.readTogether("people", "places");
    assertThat(both.get(0).get("main", World.class).people.get(1).places.get("home"))
        .isSameAs(both.get(1).get("main", World.class).points.get(1));
  }

  @Test
  void recoveryNeverGoesBackBeforeTheLastCommit() throws IOException {
    TestStorage storage = new TestStorage(committed());
    SaveStore store = SaveStore.of(storage, FORMAT).withBackups(4);
    store.write("a", part(3, 0));
    store.write("a", part(4, 0));
    storage.write("a.sav", new byte[0]);
    assertThat(dayOf(store.recover("a").data())).isEqualTo(3);
    storage.write("a.sav.1", new byte[0]);
    assertThat(dayOf(store.recover("a").data())).isEqualTo(2);
    storage.write("a.sav.2", new byte[0]);

    assertThatThrownBy(() -> store.recover("a"))
        .isInstanceOf(DamagedSaveException.class)
        .hasMessageContaining("its backup 3 is older than its last commit with other slots");
    assertThat(dayOf(store.readBackup("a", 3))).isEqualTo(1);
  }

  @Test
  @Tag("abridged")
  void aFewKillsLeaveTheSetWhole() throws Exception {
    kill(3);
  }

  @Test
  @Tag("external") // For its time alone.
  void aHundredKillsLeaveTheSetWhole() throws Exception {
    assertThat(kill(100)).as("kills in the middle of a commit").isGreaterThan(30);
  }

  private static Map<String, byte[]> committed() throws IOException {
    TestStorage storage = new TestStorage();
    SaveStore store = SaveStore.of(storage, FORMAT);
    store.commit(set(1, 0));
    store.commit(set(2, 0));
    return storage.files;
  }

  /** Checks what the next runs make of these files, and returns the day of the set. */
  private static int checkAfter(Map<String, byte[]> files, Throwable thrown) throws IOException {
    assertThat(thrown == null || thrown instanceof IOException).as("%s", thrown).isTrue();
    TestStorage readOnly = new TestStorage(files);
    readOnly.capacity = -1;
    int day = dayOfSet(SaveStore.of(readOnly, FORMAT));
    assertThat(day).isIn(thrown == null ? List.of(3) : List.of(2, 3));

    TestStorage storage = new TestStorage(files);
    SaveStore store = SaveStore.of(storage, FORMAT);
    store.commit(Map.of("a", part(4, 0), "d", part(4, 0)));
    store.write("b", part(5, 0));
    assertThat(store.readTogether("a", "b", "c")).map(Towns::dayOf).containsExactly(4, 5, day);
    store.commit(set(6, 0));
    assertThat(storage.names()).noneMatch(name -> name.matches(".*\\.(new|next|probe|pending)"));

    TestStorage damaged = new TestStorage(files);
    damaged.files.put("b.sav", new byte[0]);
    try {
      assertThat(SaveStore.of(damaged, FORMAT).recoverTogether("a", "b", "c"))
          .map(each -> dayOf(each.data()))
          .containsOnly(day);
    } catch (DamagedSaveException e) {
      assertThat(files.get("b.sav.1")).as("a copy").isNotEqualTo(files.get("b.sav"));
    }
    return day;
  }

  /** Returns how many of the kills left a commit half done. */
  private int kill(int times) throws IOException, InterruptedException {
    SaveStore store = SaveStore.directory(folder, FORMAT);
    Random random = new Random(times);
    int halfDone = 0;
    for (int i = 0, day = 0; i < times; i++) {
      int confirmed = Child.killAtRandom(random, Committer.class, folder, day);

      day = dayOfSet(store);
      assertThat(day).isBetween(confirmed, confirmed + 1);
      halfDone += filesIn(folder).stream().anyMatch(name -> name.endsWith(".new")) ? 1 : 0;
    }
    return halfDone;
  }

  static final class Committer {
    public static void main(String[] args) throws IOException {
      SaveStore store = SaveStore.directory(Path.of(args[0]), FORMAT);
      // Printing fails, and so ends this, if the test is gone.
      for (int day = Integer.parseInt(args[1]) + 1; !System.out.checkError(); day++) {
        store.commit(set(day, 100_000));
        System.out.print(day + "\n");
      }
    }
  }
}
