package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.part;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.savegraph.integration.disk.Towns;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The save has the first claim to room, and the slot is never at risk. */
class FullDiskTest {
  private static final int MIB = 1 << 20;

  private final TestStorage own = new TestStorage();

  private Storage disk(String kind) {
    own.capacity = MIB;
    own.renames = kind.equals("renaming");
    Configuration small = Configuration.unix().toBuilder().setMaxSize(MIB).build();
    return kind.equals("directory")
        ? Storage.directory(Jimfs.newFileSystem(small).getPath("/saves"))
        : own;
  }

  @ParameterizedTest
  @ValueSource(strings = {"directory", "copying", "renaming"})
  void savesOf400KilobytesGoOnAndKeepABackup(String kind) throws IOException {
    Storage storage = disk(kind);
    for (int day = 1; day <= 9; day++) {
      SaveStore store = SaveStore.of(storage, FORMAT);

      store.write("a", day(day, 400_000));

      assertThat(Histories.of(store, "a")).isEqualTo(day == 1 ? List.of(1) : List.of(day, day - 1));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"directory", "copying", "renaming"})
  void theBackupsOfOtherSlotsYieldToo(String kind) throws IOException {
    SaveStore store = SaveStore.of(disk(kind), FORMAT);
    for (int day = 1; day <= 9; day++) {
      store.write("slot" + (day - 1) / 3, part(day, 230_000));
    }

    assertThat(store.readTogether("slot0", "slot1", "slot2"))
        .map(Towns::dayOf)
        .containsExactly(3, 6, 9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"directory", "copying", "renaming"})
  void commitsGoOnWhileOldAndNewFit(String kind) throws IOException {
    SaveStore store = SaveStore.of(disk(kind), FORMAT);
    for (int day = 1; day <= 6; day++) {
      store.commit(Map.of("a", part(day, 230_000), "b", part(day, 230_000)));

      assertThat(store.readTogether("a", "b")).map(Towns::dayOf).containsOnly(day);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"directory", "copying", "renaming"})
  void aSaveThatCanNeverFitCostsNoBackup(String kind) throws IOException {
    SaveStore store = SaveStore.of(disk(kind), FORMAT);
    for (int day = 1; day <= 3; day++) {
      store.write("a", day(day, 100_000));
      store.write("b", day(day, 100_000));
    }

    assertThatThrownBy(() -> store.write("c", day(4, MIB))).isInstanceOf(IOException.class);
    assertThatThrownBy(() -> store.commit(Map.of("a", day(4, 500_000), "b", day(4, 500_000))))
        .isInstanceOf(IOException.class);

    assertThat(Histories.of(store, "a")).containsExactly(3, 2, 1);
    assertThat(Histories.of(store, "b")).containsExactly(3, 2, 1);
  }

  @Test
  void neitherAKeptFileNorTheLastGoodSaveOfASlotYields() throws IOException {
    SaveStore store = SaveStore.of(disk("renaming"), FORMAT);
    byte[] foreign = new byte[300_000];
    new Random(1).nextBytes(foreign);
    own.write("a.sav", FORMAT.toBytes(day(1)));
    own.write("a.sav.1", foreign);
    own.write("b.sav", new byte[0]);
    own.write("b.sav.1", FORMAT.toBytes(day(1, 300_000)));

    assertThatThrownBy(() -> store.write("c", day(2, 500_000))).hasMessage("kein Platz");

    assertThat(own.holds(foreign)).isTrue();
    assertThat(dayOf(store.recover("b").data())).isEqualTo(1);
  }

  @Test
  void aBackupThatHasYieldedIsNotPutBackOverANewerOne() throws IOException {
    SaveStore store = SaveStore.of(disk("renaming"), FORMAT);
    own.write("a.sav", "notes".getBytes(UTF_8));
    own.write("a.sav.1", FORMAT.toBytes(day(2, 100_000)));
    own.write("a.sav.2", FORMAT.toBytes(day(1, 100_000)));
    own.capacity = 250_000;
    // Another program frees some room meanwhile.
    own.onStep = name -> own.capacity = own.files.containsKey("a.sav.next") ? MIB : own.capacity;

    store.write("a", day(3, 100_000));

    assertThat(dayOf(store.readBackup("a", 2))).isEqualTo(2);
  }

  @Test
  void aStorageThatRefusesEveryWriteLosesNoBackupToIt() throws IOException {
    own.renames = true;
    SaveStore store = SaveStore.of(own, FORMAT);
    store.write("a", day(1));
    store.write("a", day(2));
    own.capacity = -1;

    assertThatThrownBy(() -> store.write("b", day(3))).hasMessage("kein Platz");

    assertThat(Histories.of(store, "a")).containsExactly(2, 1);
  }
}
