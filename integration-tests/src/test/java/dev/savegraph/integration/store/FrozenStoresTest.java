package dev.savegraph.integration.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.integration.frozen.Frozen;
import dev.savegraph.integration.frozen.Frozen.Entry;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stores of every release keep their slots and backups, and take further saves. */
class FrozenStoresTest {
  @ParameterizedTest
  @MethodSource("dev.savegraph.integration.frozen.Frozen#releases")
  void aDirectory(Frozen release, @TempDir Path copy) throws IOException {
    for (Path file : Workspace.files(release.storeFolder())) {
      Files.copy(file, copy.resolve(file.getFileName()));
    }
    try (SaveStore store = SaveStore.directory(copy, formatOf(release))) {
      check(store, release.storeEntries());
    }
  }

  @Test
  void aBackupFromBeforeACommitIsNotRecovered(@TempDir Path copy) throws IOException {
    Frozen release = Frozen.releases().get(1);
    for (String name : List.of("coast.sav.2", "coast.sav.stale")) {
      Files.copy(release.storeFolder().resolve(name), copy.resolve(name));
    }
    Files.writeString(copy.resolve("coast.sav"), "");
    try (SaveStore store = SaveStore.directory(copy, formatOf(release))) {
      assertThatThrownBy(() -> store.recover("coast")).hasMessageContaining("commit");

      Files.copy(release.storeFolder().resolve("coast.sav.1"), copy.resolve("coast.sav.1"));
      assertThat(store.recover("coast").data().get("main", String.class)).isEqualTo("coast 2");
    }
  }

  @ParameterizedTest
  @MethodSource("dev.savegraph.integration.frozen.Frozen#releases")
  void preferences(Frozen release) throws IOException {
    Map<String, Map<String, String>> disk = new HashMap<>();
    for (String[] row : Frozen.rows(release.folder().resolve("stores/preferences.tsv"), "\t")) {
      disk.computeIfAbsent(row[0], node -> new HashMap<>()).put(row[1], row[2]);
    }
    // Only a folder can have a file that a person has put there.
    List<Entry> written =
        release.storeEntries().stream().filter(each -> !each.slot().equals("My Town (2)")).toList();
    var node = new TestPreferences(disk).node("game");
    try (SaveStore store = SaveStore.preferences(node, formatOf(release))) {
      check(store, written);
    }
  }

  private static SaveFormat formatOf(Frozen release) {
    try {
      return Frozen.format(release.compiledAnew());
    } catch (IOException | SchemaException e) {
      throw new AssertionError(e);
    }
  }

  private static void check(SaveStore store, List<Entry> entries) throws IOException {
    List<Entry> current = entries.stream().filter(each -> each.backup() == 0).toList();
    assertThat(store.list())
        .allMatch(slot -> slot.problem() == null)
        .map(Slot::name)
        .containsExactlyInAnyOrderElementsOf(current.stream().map(Entry::slot).toList());
    for (Entry each : entries) {
      SaveData data =
          each.backup() == 0
              ? store.read(each.slot())
              : store.readBackup(each.slot(), each.backup());
      assertThat(data.get("main", String.class)).isEqualTo(each.text());
    }
    for (Entry each : current) {
      long files = entries.stream().filter(other -> other.slot().equals(each.slot())).count();
      assertThat(store.backups(each.slot())).hasSize((int) files - 1);

      store.write(each.slot(), "later");
      assertThat(store.load(each.slot(), String.class)).isEqualTo("later");
      assertThat(store.readBackup(each.slot(), 1).get("main", String.class)).isEqualTo(each.text());
    }
    assertThat(store.list()).hasSameSizeAs(current);
  }
}
