package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.part;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.store.Recovery;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import town.World;

/** What holds for every storage. */
@ParameterizedClass
@ValueSource(strings = {"directory", "memory", "preferences", "own"})
class SaveStoreTest {
  @Parameter String kind;
  @TempDir Path folder;

  private Storage storage;
  private SaveStore store;

  @BeforeEach
  void open() {
    storage =
        switch (kind) {
          case "directory" -> Storage.directory(folder.resolve("my game/saves"));
          case "memory" -> Storage.memory();
          case "preferences" -> Storage.preferences(new TestPreferences(Map.of()).node("game"));
          default -> new TestStorage();
        };
    store = SaveStore.of(storage, FORMAT);
  }

  @Test
  void writesReadsListsAndDeletes() throws IOException {
    assertThat(store.list()).isEmpty();
    store.write("b", day(1, 50_000));
    store.write("a", FORMAT.withPacking().snapshot(day(2)));
    store.write("b", day(3, 20_000));

    assertThat(store.list())
        .extracting(slot -> slot.name() + " " + slot.info().summary().get("title"))
        .containsExactly("a Day 2", "b Day 3");
    assertThat(store.load("a", World.class).people).hasSize(3);
    assertThat(store.readBytes("b")).isEqualTo(FORMAT.toBytes(day(3, 20_000)));
    assertThat(store.has("b")).isTrue();

    assertThat(store.delete("b")).isTrue();
    assertThat(store.delete("b")).isFalse();
    assertThat(store.has("b")).isFalse();
    assertThat(storage.names()).containsExactly("a.sav");
    assertThatThrownBy(() -> store.read("b"))
        .isInstanceOf(NoSuchFileException.class)
        .hasMessage("there is no slot \"b\"");
  }

  @Test
  void backupsRotate() throws IOException {
    for (int day = 1; day <= 5; day++) {
      store.write("two", day(day));
      store.withBackups(0).write("none", day(day));
      store.withBackups(1).write("one", day(day));
      store.withBackups(3).write("three", day(day));
    }

    assertThat(history("none")).containsExactly(5);
    assertThat(history("one")).containsExactly(5, 4);
    assertThat(history("two")).containsExactly(5, 4, 3);
    assertThat(history("three")).containsExactly(5, 4, 3, 2);
  }

  @Test
  void aDamagedSlotOffersItsLastGoodBackupAndSaysSo() throws IOException {
    writeDays(3);
    assertThat(store.recover("a").isBackup()).isFalse();
    storage.write("a.sav", flipped(3));
    storage.write("a.sav.1", new byte[0]);

    Recovery recovery = store.recover("a");

    assertThat(dayOf(recovery.data())).isEqualTo(1);
    assertThat(recovery.isBackup()).isTrue();
    assertThat(recovery.backup()).isEqualTo(2);
    assertThat(recovery.toString()).startsWith("backup 2, since ").contains("checksum");
    assertThat(recovery.damage()).hasMessageContaining("checksum");
    assertThatThrownBy(() -> store.read("a"))
        .isInstanceOf(DamagedSaveException.class)
        .hasMessageContaining("the slot \"a\" is damaged, and its backup 2 is whole");
    storage.delete("a.sav.2");
    assertThatThrownBy(() -> store.recover("a")).hasMessageContaining("no whole backup");
  }

  @Test
  void damageIsNeverRotatedOverAGoodFile() throws IOException {
    writeDays(3);
    storage.write("a.sav", flipped(3));
    store.write("a", day(4));
    assertThat(history("a")).containsExactly(4, 2, 1);

    storage.write("a.sav.1", flipped(2));
    store.write("a", day(5));
    assertThat(history("a")).containsExactly(5, 4, 1);
  }

  @Test
  void aListMarksDamagedSlots() throws IOException {
    byte[] whole = FORMAT.toBytes(day(1, 5000));
    storage.write("cut.sav", Arrays.copyOf(whole, 3000));
    storage.write("empty.sav", new byte[0]);
    storage.write("good.sav", whole);
    storage.write("lost.sav.1", whole);
    storage.write("notes.txt", whole);
    storage.write("zeroed.sav", Arrays.copyOf(Arrays.copyOf(whole, 4096), whole.length));

    assertThat(store.list())
        .extracting(slot -> slot.name() + (slot.isDamaged() ? " damaged" : ""))
        .containsExactly("cut damaged", "empty damaged", "good", "lost damaged", "zeroed damaged");
    assertThat(store.recover("lost").backup()).isEqualTo(1);
  }

  @Test
  void aGraphThatCannotBeSavedChangesNothing() throws IOException {
    writeDays(3);
    World world = day(4).get("main", World.class);
    world.people.get(0).name = null;

    assertThatThrownBy(() -> store.write("a", world)).isInstanceOf(InvalidGraphException.class);
    assertThat(history("a")).containsExactly(3, 2, 1);
  }

  @Test
  void aSlotOverTheLimitIsNotTakenForDamaged() throws IOException {
    store.write("a", day(1));
    store.write("a", day(2, 100_000));

    assertThatThrownBy(() -> SaveStore.of(storage, FORMAT.withMemoryLimit(50_000)).recover("a"))
        .isInstanceOf(LimitException.class);
  }

  @Test
  void everyNameIsASlotOfItsOwn() throws IOException {
    List<String> names =
        List.of(
            "a",
            "A",
            "../x",
            "..",
            ".",
            "/x",
            "a/b",
            "a\\b",
            "a:b",
            "CON",
            "con",
            "com1",
            "a ",
            "a.",
            "a.sav",
            "a.sav.1",
            "+a",
            "%41",
            "é",
            "e\u0301",
            "ß",
            "İ",
            "Сохранение",
            "\0",
            "\uD83D",
            "😀",
            "存".repeat(48),
            "存".repeat(49),
            "😀".repeat(25),
            "😀".repeat(59),
            "\uD83D".repeat(59),
            "==0001",
            "a.sav.new",
            "x".repeat(240));
    for (int i = 0; i < names.size(); i++) {
      store.write(names.get(i), day(i));
    }

    assertThat(store.list()).extracting(Slot::name).containsExactlyInAnyOrderElementsOf(names);
    assertThat(storage.names())
        .hasSameSizeAs(names)
        .allMatch(file -> file.matches("(?!con\\.|com1\\.)[a-z0-9_+%=-]+\\.sav"));
    for (int i = 0; i < names.size(); i++) {
      assertThat(dayOf(store.read(names.get(i)))).isEqualTo(i);
    }
    for (String refused : List.of("", "x".repeat(241), "存".repeat(60))) {
      assertThatThrownBy(() -> store.autosave(refused, day(1)))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void aSaveThatAPlayerHasPutThereIsASlot() throws IOException {
    storage.write("My Town (2).sav", FORMAT.toBytes(day(1)));
    storage.write("._My Town (2).sav", new byte[10]);
    assertThat(store.list()).extracting(Slot::name).containsExactly("My Town (2)");

    store.write("My Town (2)", day(2));

    assertThat(history("My Town (2)")).containsExactly(2, 1);
    assertThat(storage.names()).doesNotContain("My Town (2).sav");
  }

  @Test
  void aCommitReplacesItsSlotsAndEachCanBeRecoveredInStep() throws IOException {
    writeDays(2);
    store.commit(Map.of("a", day(3), "b", FORMAT.snapshot(day(3))));
    store.autosave(Map.of("a", day(4), "b", part(4, 0))).join();
    assertThat(history("a")).containsExactly(4, 4, 3);
    storage.write("a.sav", flipped(4));

    assertThatThrownBy(() -> store.readTogether("b", "a"))
        .hasMessageContaining("the slot \"a\" is damaged, and its backup 1 is whole");
    assertThat(store.recoverTogether("a", "b"))
        .map(each -> dayOf(each.data()) + " from " + each.backup())
        .containsExactly("4 from 1", "4 from 0");

    store.delete("a");
    store.delete("b");
    assertThat(storage.names()).isEmpty();
  }

  @Test
  void bytesAreImportedIfTheyWouldLoad() throws IOException {
    writeDays(2);
    byte[] exported = store.readBackupBytes("a", 1);

    store.importBytes("a", exported);
    Arrays.fill(exported, (byte) 0);
    assertThatThrownBy(() -> store.importBytes("a", flipped(7)))
        .isInstanceOf(DamagedSaveException.class);
    assertThatThrownBy(() -> store.importBytes("a", OtherBuilds.save("later version", 7)))
        .isInstanceOf(TooNewException.class);

    assertThat(history("a")).containsExactly(1, 2, 1);
  }

  private void writeDays(int last) throws IOException {
    for (int day = 1; day <= last; day++) {
      store.write("a", day(day));
    }
  }

  /** Damage that only the checksum shows. */
  private static byte[] flipped(int day) {
    byte[] bytes = FORMAT.toBytes(day(day));
    bytes[bytes.length - 20] ^= 1;
    return bytes;
  }

  private List<Integer> history(String slot) throws IOException {
    return Histories.of(store, slot);
  }
}
