package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.savegraph.SaveData;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.prefs.Preferences;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What shows in one kind of storage only. */
class StoragesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 30_000})
  void aListReadsLittleMoreThanThumbnails(int thumbnail) throws IOException {
    SaveData data = day(1, 5_000_000);
    data.summary().setThumbnail(new byte[thumbnail]);
    byte[] bytes = FORMAT.toBytes(data);
    TestStorage storage = new TestStorage();
    for (int i = 0; i < 100; i++) {
      storage.write("slot" + i + ".sav", bytes);
    }

    List<Slot> slots = SaveStore.of(storage, FORMAT).list();

    assertThat(slots).hasSize(100).allMatch(s -> s.info().summary().get("title").equals("Day 1"));
    assertThat(storage.bytesRead.get() - 100L * thumbnail).isBetween(1L, 200_000L);
  }

  @Test
  void failingSavesDoNotPushOutTheBackups() throws IOException {
    TestStorage storage = new TestStorage();
    SaveStore store = SaveStore.of(storage, FORMAT);
    store.write("a", day(1));
    store.write("a", day(2));
    storage.onWrite =
        name -> {
          if (name.equals("a.sav")) {
            throw new IOException("full");
          }
        };

    for (int i = 0; i < 3; i++) {
      assertThatThrownBy(() -> store.write("a", day(3))).hasMessage("full");
    }

    assertThat(dayOf(store.read("a"))).isEqualTo(2);
    assertThat(dayOf(store.readBackup("a", 2))).isEqualTo(1);
  }

  @Test
  void aListSurvivesAFolderAmongTheSlots() throws IOException {
    Files.createDirectory(folder.resolve("a.sav"));

    assertThat(SaveStore.directory(folder, FORMAT).list())
        .singleElement()
        .satisfies(slot -> assertThat(slot.problem()).hasMessageContaining("not a file"));
  }

  @Test
  void aDirectoryRefusesNamesThatLeaveIt() {
    Storage storage = Storage.directory(folder.resolve("saves"));

    for (String name : List.of("../x", "..", "", "a/b", folder.resolve("x").toString())) {
      assertThatThrownBy(() -> storage.write(name, new byte[1]))
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aWriteToPreferencesIsAllOrNothing() throws IOException {
    for (int changes = 0; ; changes++) {
      TestPreferences root = new TestPreferences(Map.of());
      SaveStore store = SaveStore.preferences(root, FORMAT).withBackups(0);
      store.write("a", day(1, 20_000));
      root.changesLeft = changes;

      Throwable thrown = catchThrowable(() -> store.write("a", day(2, 30_000)));

      boolean sufficed = root.changesLeft >= 0;
      SaveStore restarted = SaveStore.preferences(new TestPreferences(root.disk), FORMAT);
      assertThat(dayOf(restarted.read("a"))).isEqualTo(thrown == null ? 2 : 1);
      assertThat(dayOf(store.read("a"))).isEqualTo(thrown == null ? 2 : 1);
      if (sufficed) {
        assertThat(thrown).isNull();
        assertThat(root.disk).as("the file and one version").hasSize(2);
        break;
      } else if (thrown != null) {
        assertThat(thrown).isInstanceOf(IOException.class).hasMessageContaining("disk is full");
      }
    }
  }

  @Test
  void preferencesSurviveAPowerCutThatEmptiesTheNodeOfAFile() throws IOException {
    TestPreferences root = new TestPreferences(Map.of());
    SaveStore.preferences(root, FORMAT).write("a", day(1, 20_000));
    root.disk.replaceAll((path, values) -> values.containsKey("current") ? Map.of() : values);

    SaveStore restarted = SaveStore.preferences(new TestPreferences(root.disk), FORMAT);

    assertThat(restarted.list()).extracting(Slot::name).containsExactly("a");
    restarted.write("a", day(2));
    assertThat(dayOf(restarted.readBackup("a", 1))).isEqualTo(1);
  }

  @Test
  void anOrdinaryWriteReadsTwoFilesAndTheStartOfAThird() throws IOException {
    TestStorage storage = new TestStorage();
    storage.renames = true;
    SaveStore store = SaveStore.of(storage, FORMAT);
    for (int day = 1; day <= 4; day++) {
      storage.bytesRead.set(0);
      store.write("a", day(day, 100_000));
    }

    assertThat(storage.bytesRead.get()).isLessThan(2 * store.readBytes("a").length + 100);
  }

  @Test
  void preferencesRefuseWhatIsTooLargeForThem() {
    Storage storage = Storage.preferences(new TestPreferences(Map.of()));

    assertThatThrownBy(() -> storage.write("a.sav", new byte[(64 << 20) + 1]))
        .isInstanceOf(LimitException.class);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "elsewhere these would be the user's own")
  void theJdksPreferencesOutliveTheProcess() throws Exception {
    String root = "-Djava.util.prefs.userRoot=" + folder;

    Child.run(Game.class, root, 1);

    assertThat(Child.run(Game.class, root, 4)).isEqualTo("found 3 and 1\n");
  }

  static final class Game {
    public static void main(String[] args) throws IOException {
      SaveStore store = SaveStore.preferences(Preferences.userRoot().node("game"), FORMAT);
      for (Slot slot : store.list()) {
        int backup = dayOf(store.readBackup(slot.name(), 2));
        System.out.println("found " + dayOf(store.read(slot.name())) + " and " + backup);
      }
      for (int i = 0; i < 3; i++) {
        store.write("Сохранение".repeat(4), day(Integer.parseInt(args[0]) + i, 40_000));
      }
      store.write("gone", day(0));
      store.delete("gone");
      // Without the JDK's own flush at exit.
      Runtime.getRuntime().halt(0);
    }
  }
}
