package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.UnresolvedReferenceException;
import dev.savegraph.integration.disk.Towns;
import dev.savegraph.store.Recovery;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import town.World;

/** A write erases nothing that it has not understood, nor what its run started from. */
class KeptFilesTest {
  private TestStorage storage = new TestStorage();
  private SaveStore store = SaveStore.of(storage, FORMAT);

  @ParameterizedTest
  @FieldSource("dev.savegraph.integration.store.OtherBuilds#KINDS")
  void aFileThatCannotBeLoadedOutlastsAnyWritesAndRuns(String kind) throws IOException {
    for (int count : new int[] {0, 1, 2, 5}) {
      String slot = "keeps" + count;
      byte[] foreign = OtherBuilds.save(kind, count);
      storage.write(slot + ".sav", foreign);

      for (int run = 0; run < 5; run++) {
        restart();
        write(store.withBackups(count), slot, 10 * run, 7);
      }

      assertThat(kept(slot)).containsExactly(foreign);
    }
  }

  @Test
  void theBackupsOfABetaAreKeptToo() throws IOException {
    SaveStore beta = SaveStore.of(storage, OtherBuilds.format("later version"));
    for (int day = 1; day <= 3; day++) {
      beta.write("a", OtherBuilds.data("later version", day));
    }

    write(store, "a", 10, 3);

    assertThat(store.backups("a"))
        .map(Slot::isKept)
        .containsExactly(false, false, true, true, true);
    assertThat(beta.readBackup("a", 3).get("day", Integer.class)).isEqualTo(3);
  }

  @Test
  void aSaveWhoseMigrationIsMissingIsKept() throws IOException {
    store.write("a", day(1));
    SaveStore later = SaveStore.of(storage, OtherBuilds.format("later version")).withBackups(0);

    later.write("a", 2);

    assertThat(kept("a")).containsExactly(FORMAT.toBytes(day(1)));
  }

  @Test
  void aSaveThatLoadsOnlyWithLossesIsKept() throws IOException {
    SaveData data = new SaveData().put("all", List.of(dragon()));
    byte[] modded = OtherBuilds.format("unknown data").toBytes(data);
    SaveStore dropping = SaveStore.of(storage, FORMAT.withUnknownDataDropped());
    dropping.importBytes("a", modded);
    assertThat(dropping.read("a").losses()).isNotEmpty();

    write(dropping, "a", 1, 4);

    assertThat(kept("a")).containsExactly(modded);
  }

  @Test
  void aSaveWhoseLoadFailedAfterTheChecksIsKept() throws IOException {
    World world = Towns.world(1);
    world.points.clear();
    byte[] dangling = FORMAT.withOutsideTargets().toBytes(world);
    storage.write("a.sav", dangling);
    assertThatThrownBy(() -> store.read("a")).isInstanceOf(UnresolvedReferenceException.class);

    write(store, "a", 1, 4);

    assertThat(kept("a")).containsExactly(dangling);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSlotThatOneReadFailsOnIsKeptForTheRun(boolean renames) throws IOException {
    store.write("a", day(1));
    restart();
    storage.renames = renames;
    AtomicInteger reads = new AtomicInteger();
    storage.onOpen =
        name -> {
          if (name.equals("a.sav") && reads.getAndIncrement() == 0) {
            throw new IOException("bad sector");
          }
        };

    write(store, "a", 2, 5);

    assertThat(days("a")).containsExactly(6, 5, 4, 1);
  }

  @Test
  void aSlotThatCanBeNeitherReadNorMovedIsNotOverwritten() throws IOException {
    store.write("a", day(1));
    storage.onOpen =
        name -> {
          if (name.equals("a.sav")) {
            throw new IOException("bad sector");
          }
        };

    assertThatThrownBy(() -> store.write("a", day(2))).hasMessage("bad sector");

    assertThat(storage.files.get("a.sav")).isEqualTo(FORMAT.toBytes(day(1)));
  }

  @Test
  void aDamagedSlotIsKeptIfItHasNoGoodBackup() throws IOException {
    byte[] cut = Arrays.copyOf(FORMAT.toBytes(day(1)), 500);
    storage.write("a.sav", cut);

    write(store, "a", 2, 4);

    assertThat(kept("a")).containsExactly(cut);
  }

  @Test
  void atTheLimitTheOldestOfOneBuildMakesWay() throws IOException {
    storage.write("a.sav", OtherBuilds.save("another schema", 0));
    store.withBackups(0).write("a", day(0));
    for (int day = 1; day <= 20; day++) {
      storage.write("a.sav", OtherBuilds.save("later version", day));
      store.withBackups(0).write("a", day(day));
    }

    assertThat(kept("a"))
        .hasSize(16)
        .startsWith(OtherBuilds.save("later version", 20))
        .endsWith(OtherBuilds.save("later version", 6), OtherBuilds.save("another schema", 0));
  }

  @Test
  void atTheLimitAWriteFailsRatherThanEraseTheLastOfAKind() throws IOException {
    SaveStore plain = store.withBackups(0);
    for (int day = 1; day <= 16; day++) {
      storage.write("a.sav", OtherBuilds.save("no save", day));
      plain.write("a", day(day));
    }
    storage.write("a.sav", OtherBuilds.save("no save", 17));

    assertThatThrownBy(() -> plain.write("a", day(17)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("the slot \"a\" keeps 16 files that this program cannot load");
    assertThat(storage.files).hasSize(17);

    assertThat(plain.deleteBackup("a", 16)).isTrue();
    plain.write("a", day(17));
    assertThat(kept("a")).hasSize(16).endsWith(OtherBuilds.save("no save", 2));
  }

  @Test
  void theSavesThatTheLastTwoRunsStartedFromStay() throws IOException {
    write(store, "a", 1, 3);
    restart();
    write(store, "a", 10, 5);
    assertThat(days("a")).containsExactly(14, 13, 12, 3);

    restart();
    write(store, "a", 20, 5);
    restart();
    write(store, "a", 30, 5);
    assertThat(days("a")).containsExactly(34, 33, 32, 24, 14);
  }

  @Test
  void aRunMayStartFromABackup() throws IOException {
    write(store, "a", 1, 3);
    restart();
    store.readBackup("a", 2);

    write(store, "a", 10, 5);

    assertThat(days("a")).containsExactly(14, 13, 12, 3, 1);
  }

  @Test
  void aRunThatOpensAStoreForEachSaveKeepsItsStart(@TempDir Path folder) throws IOException {
    FORMAT.save(day(1), folder.resolve("a.sav"));

    for (int day = 2; day <= 20; day++) {
      try (SaveStore each = SaveStore.directory(folder.resolve("."), FORMAT)) {
        each.write("a", day(day));
      }
    }

    store = SaveStore.directory(folder, FORMAT);
    assertThat(days("a")).containsExactly(20, 19, 18, 1);
  }

  @Test
  void recoveryPassesOverABackupOfAnotherSchema() throws IOException {
    write(store, "a", 1, 3);
    storage.write("a.sav", new byte[0]);
    storage.write("a.sav.1", OtherBuilds.save("another schema", 2));

    Recovery recovery = store.recover("a");

    assertThat(List.of(recovery.backup(), dayOf(recovery.data()))).containsExactly(2, 1);
    storage.delete("a.sav.2");
    assertThatThrownBy(() -> store.recover("a"))
        .isInstanceOf(DamagedSaveException.class)
        .hasMessageContaining("its backup 1 cannot be loaded: the save is of the schema Castle");
  }

  private static Object dragon() {
    return OtherBuilds.data("unknown data", 0).get("dragon", Object.class);
  }

  private void restart() {
    storage = new TestStorage(storage.files);
    store = SaveStore.of(storage, FORMAT);
  }

  private static void write(SaveStore to, String slot, int first, int count) throws IOException {
    for (int day = first; day < first + count; day++) {
      to.write(slot, day(day));
    }
  }

  private List<byte[]> kept(String slot) throws IOException {
    List<byte[]> files = new ArrayList<>();
    for (Slot backup : store.backups(slot)) {
      if (backup.isKept()) {
        files.add(store.readBackupBytes(slot, backup.backup()));
      }
    }
    return files;
  }

  private List<Integer> days(String slot) throws IOException {
    return Histories.of(store, slot);
  }
}
