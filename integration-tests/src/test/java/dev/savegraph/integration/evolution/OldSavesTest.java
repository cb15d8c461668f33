package dev.savegraph.integration.evolution;

import static dev.savegraph.integration.harness.Reflection.get;
import static dev.savegraph.integration.harness.Reflection.set;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveArchive;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.cli.Main;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.JsonExport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a team does with the saves of an earlier release: upgrade them, and check its archive. */
class OldSavesTest {
  private static final String FIRST =
      """
      schema Game version 1; package game;
      class Item { key id: int32; label: string; }
      class Crate { item: Item; }
      class Person { born: int32; crate: Crate?; best: crossref<Item>?; far: crossref<Item>?; }
      """;
  private static final String SECOND =
      """
      schema Game version 2; package game;
      class Item { key id: int32; label: string; }
      removed Crate;
      class Person { age: int32; removed born; removed crate; best: crossref<Item>?; far: crossref<Item>?; }
      """;
  private static final String SAVES =
      """
      package game;
      import dev.savegraph.SaveFormat;
      public class Saves {
        public static final SaveFormat PLAIN = GameSchema.FORMAT.withMigration(1, graph ->
            graph.all("Person").forEach(p -> p.set("age", 2020 - p.getInt("born"))));
        static final SaveFormat FORMAT = PLAIN.withFactory(Person.class, stored -> {
          throw new IllegalStateException("the game is not running");
        });
        static SaveFormat later;
        static final String TITLE = "Game";
        static class Broken { static final SaveFormat FORMAT = later.withPacking(); }
      }
      """;
  private static final String[] LOSSES = {
    "Crate", "Item", "Person.best", "Person.born", "Person.crate"
  };

  private static final Workspace PROJECT = new Workspace();
  private static Program now;
  private static SaveFormat format;
  private static byte[] save;
  private static byte[] saveWithNeighbour;

  @TempDir Path folder;
  private Path old;
  private Path upgraded;

  private record Run(int status, String out, String err) {}

  @BeforeAll
  static void release() throws Exception {
    Program first = PROJECT.build(FIRST);
    Object item = first.create("Item");
    set(item, "label", "a secret");
    Object crate = first.create("Crate");
    set(crate, "item", item);
    Object person = first.create("Person");
    set(person, "born", 1990);
    set(person, "crate", crate);
    set(person, "best", item);
    SaveData data = new SaveData().put(SaveData.MAIN, person);
    data.summary().put("title", "Ann");
    save = first.format().toBytes(data);
    Object far = first.create("Item");
    set(far, "id", 7);
    set(person, "far", far);
    saveWithNeighbour = first.format().withOutsideTargets().withPacking().toBytes(data);
    now = PROJECT.build(SECOND, Map.of("game.Saves", SAVES));
    format = (SaveFormat) now.type("Saves").getField("PLAIN").get(null);
  }

  @AfterAll
  static void close() {
    PROJECT.close();
  }

  @BeforeEach
  void writeTheOldSave() throws IOException {
    old = Files.write(folder.resolve("old.sav"), save);
    upgraded = folder.resolve("new.sav");
  }

  @Test
  void upgradeMigratesWithoutTheGamesFactoriesAndListsTheLosses() throws IOException {
    Run run = upgrade(old, "game.Saves.FORMAT", upgraded);

    assertThat(run.err).isEmpty();
    assertThat(run.out)
        .contains("Game version 2", "REMOVED_DATA Person.born 1", "DROPPED_OBJECT Item 1");
    SaveData data = now.format().read(upgraded);
    assertThat(get(data.get("main", Object.class), "age")).isEqualTo(30);
    assertThat(data.losses()).isEmpty();
    assertThat(now.format().toBytes(data)).isEqualTo(Files.readAllBytes(upgraded));
    assertThat(old).hasBinaryContent(save);
  }

  @Test
  void upgradeKeepsPackingTheSummaryAndReferencesToOtherSaves() throws IOException {
    Files.write(old, saveWithNeighbour);

    assertThat(upgrade(old, "game.Saves.FORMAT", old).status).isZero();
    assertThat(upgrade(old, "game.Saves.FORMAT", folder.resolve("new.json")).out)
        .contains("no losses");

    assertThat(folder.resolve("new.json"))
        .content()
        .contains("\"packed\": true", "\"Ann\"", "\"age\": 30", "\"$key\": 7");
  }

  @Test
  void oldJsonIsUpgradedAndNeverTakenForCurrent() throws IOException {
    Path json = folder.resolve("old.json");
    JsonExport.write(CheckedSave.of(save), json);
    Path schema = Files.writeString(folder.resolve("first.save"), FIRST);

    Run refused = run("from-json", json, "--schema", PROJECT.schemaFolder(), "-o", upgraded);
    assertThat(refused.err).contains("this is version 1", "savegraph upgrade");
    assertThat(upgraded).doesNotExist();

    assertThat(upgrade(json, "game.Saves.FORMAT", upgraded, "--schema", schema).err).isEmpty();
    assertThat(upgrade(json, "game.Saves.FORMAT", old).err).isEmpty();
    assertThat(old).hasSameBinaryContentAs(upgraded);
    assertThat(get(now.format().load(upgraded, Object.class), "age")).isEqualTo(30);
  }

  @ParameterizedTest
  @CsvSource({
    "game.GameSchema.FORMAT, the migration from version 1 to 2 is missing",
    "FORMAT, names no class",
    "game.Save.FORMAT, names no class",
    "game.Saves.FORMATS, is no field of game.Saves",
    "game.Saves.TITLE, is no static field of the type SaveFormat",
    "game.Saves.later, is null",
    "game.Saves.Broken.FORMAT, cannot be made without the game: java.lang.NullPointerException"
  })
  void aFormatThatCannotUpgradeWritesNothing(String field, String message) {
    Run run = upgrade(old, field, old);

    assertThat(run.status).isOne();
    assertThat(run.err).contains(message).doesNotContain("\tat ");
    assertThat(old).hasBinaryContent(save);
  }

  @Test
  void theNextSaveWorksAfterALoadThatDroppedTheTargetOfACrossReference() {
    Object person = format.fromBytes(save, Object.class);

    assertThat(get(format.fromBytes(format.toBytes(person), Object.class), "best")).isNull();
  }

  @Test
  void anArchivePassesOnceItsLossesAreListed() throws IOException {
    Files.writeString(folder.resolve("README.md"), "A save of each release.");

    assertThatThrownBy(() -> SaveArchive.assertLoads(format, folder, "Crate", "Person.crate"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("old.sav loses Item: 1 deleted, or held only by dropped data")
        .hasMessageEndingWith("\n  \"Item\", \"Person.best\", \"Person.born\"");
    SaveArchive.assertLoads(format, folder, LOSSES);
  }

  @Test
  void anArchiveFailsWithEverySaveThatDoesNotLoad() throws IOException {
    Files.write(Files.createDirectory(folder.resolve("beta")).resolve("slot1"), saveWithNeighbour);
    Files.writeString(folder.resolve("pointer.SAV"), "kept elsewhere");

    assertThatThrownBy(() -> SaveArchive.assertLoads(format, folder, LOSSES))
        .hasMessageContainingAll("slot1 does not load", "pointer.SAV does not load")
        .hasMessageNotContaining("old.sav");
  }

  @Test
  void anArchiveWithoutSavesFails() throws IOException {
    Files.delete(old);

    assertThatThrownBy(() -> SaveArchive.assertLoads(format, folder))
        .hasMessageContaining("there is no save in");
  }

  private static Run upgrade(Path file, String field, Path output, Object... more) {
    List<Object> args = new ArrayList<>(List.of("upgrade", file, "--format", field, "-o", output));
    args.addAll(List.of("--classpath", now.classesFolder()));
    args.addAll(List.of(more));
    return run(args.toArray());
  }

  private static Run run(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(out, err, List.of(args).stream().map(String::valueOf).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
