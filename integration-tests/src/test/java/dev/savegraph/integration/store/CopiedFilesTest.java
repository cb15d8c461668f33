package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.filesIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Saves that a player copies into the folder, under the rules of each system's file names. */
class CopiedFilesTest {
  private Path folder;
  private SaveStore store;

  private void open(String system) throws IOException {
    Configuration rules =
        switch (system) {
          case "windows" -> Configuration.windows();
          case "mac" -> Configuration.osX();
          default -> Configuration.unix();
        };
    folder = Files.createDirectory(Jimfs.newFileSystem(rules).getPath("saves"));
    store = SaveStore.directory(folder, FORMAT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"unix", "windows", "mac"})
  void aCopyBesideTheSlotOfItsNameIsASlotOfItsOwn(String system) throws IOException {
    open(system);
    store.write("My Town", day(1));
    copyIn("My Town.sav", 2);
    store.write("My Town", day(3));

    assertThat(listing()).containsExactly("My Town: 3", "My Town.sav: 2");
    assertThat(store.delete("My Town")).isTrue();
    assertThat(dayOf(FORMAT.read(folder.resolve("My Town.sav")))).isEqualTo(2);
    assertThat(listing()).containsExactly("My Town: 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unix", "windows", "mac"})
  void aCopyIsDeletedByTheNameThatItIsListedUnder(String system) throws IOException {
    open(system);
    store.write("My Town", day(1));
    copyIn("My Town.sav", 2);

    assertThat(store.delete("My Town.sav")).isTrue();

    assertThat(listing()).containsExactly("My Town: 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unix", "windows", "mac"})
  void aCopyInCapitalsIsNotTheSlotInSmallLetters(String system) throws IOException {
    open(system);
    copyIn("TOWN.SAV", 1);
    assertThat(listing()).containsExactly("TOWN: 1");
    assertThat(store.has("town")).isFalse();
    assertThat(store.delete("town")).isFalse();

    store.withBackups(0).write("town", day(2));
    assertThat(listing()).containsExactly("TOWN: 1", "town: 2");
    assertThat(store.delete("town")).isTrue();
    assertThat(listing()).containsExactly("TOWN: 1");
    assertThat(store.delete("TOWN")).isTrue();
    assertThat(listing()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"unix, 55, 55", "windows, 55, 55", "unix, 120, 51", "windows, 120, 51"})
  void aCopyWithALongNameIsListedAndCanBeWrittenOn(String system, int letters, int listed)
      throws IOException {
    open(system);
    copyIn("ж".repeat(letters) + ".sav", 1);
    String slot = "ж".repeat(listed);
    assertThat(listing()).containsExactly(slot + ": 1");

    for (int day = 2; day <= 5; day++) {
      store.write(slot, day(day));
    }

    assertThat(listing()).containsExactly(slot + ": 5");
    assertThat(Histories.of(store, slot)).containsExactly(5, 4, 3, 1);
    assertThat(filesIn(folder)).allMatch(name -> name.length() <= 255);
  }

  @Test
  void copiesWhoseLongNamesStartAlikeAreAllListed() throws IOException {
    open("unix");
    for (int day = 1; day <= 3; day++) {
      copyIn("ж".repeat(70) + day + ".sav", day);
    }

    assertThat(listing())
        .map(line -> line.substring(51))
        .containsExactly(": 1", " (2): 2", " (3): 3");
  }

  @Test
  void theRefusalOfANameSaysWhatFits() throws IOException {
    open("windows");

    assertThatThrownBy(() -> store.write("😀".repeat(60), day(1)))
        .hasMessageEndingWith("is too long, with 60 Unicode code points; any 59 fit");
  }

  private void copyIn(String name, int day) throws IOException {
    Files.write(folder.resolve(name), FORMAT.toBytes(day(day)));
  }

  private List<String> listing() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Slot slot : store.list()) {
      lines.add(slot.name() + ": " + dayOf(store.read(slot.name())));
    }
    return lines;
  }
}
