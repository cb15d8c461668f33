package dev.savegraph.integration.addon;

import static dev.savegraph.integration.addon.Running.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.AddOn;
import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.integration.addon.Studio.Release;
import dev.savegraph.schema.lock.Lock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game and a mod that change apart from each other. */
class ReleasesTest {
  private static final String TYPES = "enum Job { IDLE, SMITH } struct Vec { x: int32; }";
  private static final String TOWN =
      "schema Town version 1; class Item {} class Person { born: int32; bag: list<Item>; }" + TYPES;
  private static final String MAGIC =
      "schema Magic version 1 extends Town; class Wand : Item { charges: int32; job: Job?; at: Vec?; } extend Person { mana: int32 = 10; }";

  private Studio studio;
  private Release town1;
  private Release magic1;
  private byte[] save;

  private static Release[] firstReleases;
  private static Path firstFolder;

  @BeforeAll
  static void releaseBoth(@TempDir Path folder) throws Exception {
    Studio first = new Studio(folder);
    Release town = first.build(TOWN);
    firstReleases = new Release[] {town, first.build(MAGIC, town)};
    firstFolder = folder;
  }

  @BeforeEach
  void playTheFirstReleases(@TempDir Path folder) throws Exception {
    studio = new Studio(folder);
    for (String name : List.of("Town", "Magic")) {
      Files.copy(
          firstFolder.resolve(name).resolve(Lock.FILE_NAME),
          Files.createDirectories(studio.folderOf(name)).resolve(Lock.FILE_NAME));
    }
    town1 = firstReleases[0];
    magic1 = firstReleases[1];
    Running town = town1.start();
    Running magic = magic1.on(town);
    Object person =
        town.make("Person", "born", 1990, "bag", List.of(magic.make("Wand", "charges", 3)));
    set(magic.added("Person", person), "mana", 42);
    save = town.format().withAddOn(magic.addOn()).toBytes(person);
  }

  /** The root as a format has it once it has loaded a save. */
  private static DynamicObject load(SaveFormat format, byte[] save) {
    return DynamicGraph.open(format.toBytes(format.read(save))).root();
  }

  private static DynamicObject wandOf(DynamicObject person) {
    return person.<DynamicObject>getList("bag").get(0);
  }

  @Test
  void anOldModRunsOnANewGameAndItsDataGoesThroughTheGamesMigration() throws Exception {
    Running town =
        studio
            .build(
                """
                schema Town version 2;
                enum Job { FARMER, SMITH, IDLE } struct Vec { z: int64; x: int32; }
                class Thing { weight: int32 = 1; } class Item : Thing {} class Wand {}
                class Person { mana: string; age: int32; removed born; bag: list<Thing>; }
                """)
            .start();
    SaveFormat format =
        town.format()
            .withAddOn(magic1.on(town).addOn())
            .withMigration(
                1,
                graph -> {
                  graph
                      .all("Person")
                      .forEach(p -> p.set("age", 2020 - p.getInt("born")).set("mana", "none"));
                  graph.all("Item").forEach(item -> item.set("weight", 9));
                });

    DynamicObject person = load(format, save);

    assertThat(List.of(person.get("age"), person.get("mana"), person.get("Magic:mana")))
        .containsExactly(30, "none", 42);
    assertThat(wandOf(person).typeName()).isEqualTo("Magic:Wand");
    assertThat(List.of(wandOf(person).get("weight"), wandOf(person).get("charges")))
        .containsExactly(9, 3);
  }

  @Test
  void aGameThatTakesTheNameOfAModsFieldKeepsBoth() throws Exception {
    Release town2 =
        studio.build(TOWN.replace("class Item {}", "class Item { charges: int32 = 77; }"));
    Running town = town2.start();
    SaveFormat format = town.format().withAddOn(magic1.on(town).addOn());

    DynamicObject wand = wandOf(load(format, save));
    assertThat(List.of(wand.get("charges"), wand.get("charges__Magic"))).containsExactly(77, 3);

    SaveFormat off = town.format().withUnknownDataKept();
    byte[] playedWithoutTheMod = off.toBytes(off.read(save));
    Running magic =
        studio
            .build(
                MAGIC
                    .replace("version 1", "version 2")
                    .replace("charges:", "@was(\"charges\") uses:"),
                town2)
            .on(town);
    AddOn doubling =
        magic
            .addOn()
            .withMigration(
                1, graph -> graph.all("Wand").forEach(w -> w.set("uses", 2 * w.getInt("charges"))));
    for (byte[] each : List.of(save, format.toBytes(format.read(save)), playedWithoutTheMod)) {
      wand = wandOf(load(town.format().withAddOn(doubling), each));
      assertThat(List.of(wand.get("charges"), wand.get("uses"))).containsExactly(77, 6);
    }
  }

  @Test
  void theStepsOfAModRunAfterThoseOfTheGameEachWithTheSchemaOfItsTime() throws Exception {
    Release town2 =
        studio.build(
            "schema Town version 1; migration Age; class Item {} class Person { age: int32; removed born; bag: list<Item>; } struct Aura { hue: int32 = 4; }"
                + TYPES);
    String wand = "class Wand : Item { charges: int32; job: Job?; at: Vec?; }";
    studio.build(
        "schema Magic version 1 extends Town; migration Age; "
            + wand
            + "extend Person { removed mana; power: int32; bonus: int32 = 5; aura: Aura = {hue: 6}; }",
        town2);
    assertThat(studio.result.notes())
        .anyMatch(note -> note.contains("ADD_ON.withMigration(\"Age\""));
    Release magic3 =
        studio.build(
            "schema Magic version 2 extends Town; migration Age; "
                + wand
                + "extend Person { removed mana; power: string; bonus: int32 = 500; aura: Aura; }",
            town2);
    Running town = town2.start();
    AddOn magic =
        magic3
            .on(town)
            .addOn()
            .withMigration(
                1, graph -> graph.root().set("power", "p" + graph.root().getInt("power")))
            .withMigration(
                "Age",
                graph ->
                    graph
                        .all("Person")
                        .forEach(
                            p ->
                                p.set(
                                    "power",
                                    p.getInt("mana") + p.getInt("age") + p.getInt("bonus"))));
    SaveFormat game =
        town.format()
            .withMigration(
                "Age", graph -> graph.root().set("age", 2020 - graph.root().getInt("born")));
    SaveFormat format = game.withAddOn(magic);

    byte[] migrated = format.toBytes(format.read(save));

    assertThat(load(format, migrated).get("Magic:power")).isEqualTo("p77");
    assertThat(load(format, migrated).getStruct("Magic:aura").get("hue")).isEqualTo(6);
    assertThatThrownBy(() -> game.withAddOn(magic3.on(town).addOn()).read(save))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContainingAll("of the add-on Magic", "the migration Age is missing");
    assertThatThrownBy(() -> game.withAddOn(magic1.on(town).addOn()).read(migrated))
        .isInstanceOf(TooNewException.class)
        .hasMessage(
            "the save has the add-on Magic version 2, but this program has Magic version 1");
    Running old = town1.start();
    assertThat(load(format, old.format().toBytes(old.make("Person"))).get("Magic:bonus"))
        .isEqualTo(500);
    assertThatThrownBy(() -> old.format().withAddOn(magic3.on(old).addOn()))
        .isInstanceOf(BindingException.class)
        .hasMessageContainingAll(
            "the add-on Magic version 2 does not fit Town version 1", "the struct Aura");
  }

  @Test
  void aRenamedGeneratedClassNeedsTheModBuiltAgainButNoEditOfItsLock() throws Exception {
    Release town2 = studio.build(TOWN.replace("class Person", "@was(\"Person\") class Human"));
    Running town = town2.start();

    assertThatThrownBy(() -> town.format().withAddOn(magic1.on(town).addOn()))
        .isInstanceOf(BindingException.class)
        .hasMessageContainingAll("the add-on Magic version 1", "class Person has been renamed");
    Running magic = studio.build(MAGIC.replace("extend Person", "extend Human"), town2).on(town);
    assertThat(load(town.format().withAddOn(magic.addOn()), save).get("Magic:mana")).isEqualTo(42);
  }

  @Test
  void aModWhoseDefaultsNoLongerFitIsNamedBeforeAnyLoad() throws Exception {
    Release mod =
        studio.build(
            "schema Toys version 1 extends Town; class Top { at: Vec; job: Job = SMITH; }", town1);
    Running town =
        studio
            .build(
                TOWN.replace("x: int32;", "y: int32; x: int32;")
                    .replace("SMITH", "@was(\"SMITH\") FORGER"))
            .start();

    assertThatThrownBy(() -> town.format().withAddOn(mod.on(town).addOn()))
        .isInstanceOf(BindingException.class)
        .hasMessageContainingAll(
            "the add-on Toys version 1",
            "struct Vec, which has other fields",
            "SMITH of the enum Job");
  }

  @Test
  void anAddedFieldMovesToABaseClassWithItsValues() throws Exception {
    Release town2 =
        studio.build(TOWN.replace("class Person", "class Being {} class Person : Being"));
    Running town = town2.start();
    Running magic =
        studio
            .build(
                MAGIC.replace(
                    "extend Person { mana: int32", "extend Being { @was(\"mana\") power: int64"),
                town2)
            .on(town);

    assertThat(load(town.format().withAddOn(magic.addOn()), save).get("Magic:power"))
        .isEqualTo(42L);
  }
}
