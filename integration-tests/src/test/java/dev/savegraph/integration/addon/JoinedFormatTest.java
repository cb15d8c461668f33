package dev.savegraph.integration.addon;

import static dev.savegraph.integration.addon.Running.get;
import static dev.savegraph.integration.addon.Running.list;
import static dev.savegraph.integration.addon.Running.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Registry;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.SaveInfo;
import dev.savegraph.Snapshot;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.integration.addon.Studio.Release;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.store.SaveStore;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game with three mods, each in a class loader of its own. */
class JoinedFormatTest {
  private static Release townRelease;
  private static Running town;
  private static Running magic;
  private static Running runes;
  private static Running toys;
  private static SaveFormat format;

  private final Object ann = town.make("Person", "id", 1, "name", "Ann");
  private final Object wand = magic.make("Wand", "id", 7, "charges", 3, "owner", ann);
  private final Object world = town.make("World", "people", List.of(ann));

  @BeforeAll
  static void build(@TempDir Path folder) throws Exception {
    Studio studio = new Studio(folder);
    townRelease =
        studio.build(
            """
            schema Town version 1;
            enum Job { IDLE, SMITH }
            struct Vec { x: int32; y: int32 = 2; }
            interface Task;
            @java("java.util.UUID") extern UUID = string;
            abstract class Item { key id: int32; }
            class Person { key id: int32; name: string; bag: list<Item>; task: Task?; }
            class King : Person {}
            class World { people: list<Person>; }
            """);
    Release magicRelease =
        studio.build(
            """
            schema Magic version 1 extends Town;
            class Wand : Item, Task { charges: int32; owner: Person?; at: Vec; job: Job = SMITH; }
            class Guild { members: set<Person>; }
            extend Person {
              mana: int32 = 10;
              name: string = "nobody";
              wands: list<Wand>;
              home: Vec = {x: 5};
              seal: UUID?;
              master: crossref<Person>?;
            }
            """,
            townRelease);
    Release runesRelease =
        studio.build(
            """
            schema Runes version 3 extends Magic;
            class Staff : Wand { length: int32; }
            extend Wand { glyphs: list<string>; }
            extend Person { mana: int32 = -1; }
            """,
            magicRelease,
            townRelease);
    town = townRelease.start();
    magic = magicRelease.on(town);
    runes = runesRelease.on(magic);
    toys =
        studio
            .build(
                "schema Toys version 1 extends Town; class Wand : Item { colour: string; }",
                townRelease)
            .on(town);
    format =
        town.format().withAddOn(magic.addOn()).withAddOn(runes.addOn()).withAddOn(toys.addOn());
  }

  private static Object mage(Object person) {
    return magic.added("Person", person);
  }

  private static Object first(Object world) {
    return list(world, "people").get(0);
  }

  @Test
  void subclassesInterfacesAndAddedFieldsComeBack() {
    Object staff = runes.make("Staff", "id", 8, "length", 2);
    Object king = town.make("King", "id", 2);
    UUID seal = new UUID(1, 2);
    set(world, "people", List.of(king));
    set(
        ann,
        "task",
        wand,
        "bag",
        List.of(wand, staff, toys.make("Wand", "id", 9, "colour", "red")));
    set(
        mage(ann),
        "mana",
        42,
        "name",
        "Grey",
        "wands",
        List.of(wand),
        "seal",
        seal,
        "master",
        king);
    set(runes.added("Person", king), "mana", 5);
    set(runes.added("Wand", staff), "glyphs", List.of("ur"));

    List<Object> people = list(format.fromBytes(format.toBytes(world), Object.class), "people");

    Object loaded = people.get(0);
    List<Object> bag = list(loaded, "bag");
    assertThat(bag.stream().<Class<?>>map(Object::getClass))
        .containsExactly(magic.type("Wand"), runes.type("Staff"), toys.type("Wand"));
    assertThat(get(loaded, "task")).isSameAs(bag.get(0));
    assertThat(get(bag.get(0), "owner")).isSameAs(loaded);
    assertThat(list(mage(loaded), "wands")).containsExactly(bag.get(0));
    assertThat(mage(loaded))
        .extracting("mana", "name", "seal", "master")
        .containsExactly(42, "Grey", seal, people.get(1));
    assertThat(get(loaded, "name")).isEqualTo("Ann");
    assertThat(get(mage(people.get(1)), "mana")).isEqualTo(10);
    assertThat(get(runes.added("Person", people.get(1)), "mana")).isEqualTo(5);
    assertThat(list(runes.added("Wand", bag.get(1)), "glyphs")).containsExactly("ur");
  }

  @Test
  void theOrderOfAddOnsChangesNoByteAndNeedsNoConversion() {
    set(ann, "bag", List.of(wand, toys.make("Wand", "id", 9)));
    SaveFormat reversed =
        town.format()
            .withAddOn(toys.addOn())
            .withAddOn(runes.addOn())
            .withPacking()
            .withAddOn(magic.addOn());
    byte[] save = format.withPacking().toBytes(world);

    assertThat(reversed.toBytes(world)).isEqualTo(save);
    Layouts layouts = new Layouts(reversed.schema());
    assertThat(new DescriptorCache(layouts).descriptorsOf(new SaveFile(save)).layouts())
        .isSameAs(layouts);
  }

  @Test
  void aSaveFromBeforeTheModsGetsTheirDefaults() {
    Object loaded = first(format.fromBytes(town.format().toBytes(world), Object.class));

    assertThat(get(mage(loaded), "mana")).isEqualTo(10);
    assertThat(get(mage(loaded), "home")).hasToString("Vec[x=5, y=2]");
  }

  @Test
  void aSaveIsRefusedWithoutItsAddOnsEvenIfTheyHaveNoData() throws Exception {
    byte[] save = format.toBytes(town.make("World"));

    assertThat(SaveInfo.read(new ByteArrayInputStream(save)).addOns())
        .hasToString("[Magic version 1, Toys version 1, Runes version 3]");
    assertThatThrownBy(() -> town.format().withAddOn(magic.addOn()).read(save))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageStartingWith("the save needs the add-ons Toys version 1, Runes version 3,");
    assertThatThrownBy(() -> town.format().withAddOnDropped("Magic").read(save))
        .hasMessageStartingWith("the save needs the add-on Toys version 1,");
  }

  @Test
  void rootsOfAnAddOnComeBackAndAreDroppedWithIt() {
    String guild = magic.addOn().root("guild");
    String count = magic.addOn().root("count");
    byte[] save =
        format.toBytes(
            new SaveData()
                .put("main", world)
                .put(guild, magic.make("Guild"))
                .put(count, 3)
                .put("a:b", 1));

    assertThat(format.read(save).names())
        .containsExactly("main", "Magic:guild", "Magic:count", "a:b");
    SaveData dropped = town.format().withUnknownDataDropped().read(save);
    assertThat(dropped.names()).containsExactly("main", "a:b");
    assertThat(dropped.losses())
        .extracting(Loss::what)
        .contains("the root \"Magic:count\"", "Person.Magic:mana");
  }

  @Test
  void aLoadOfTheMainRootAloneNeverLosesTheRootOfAnAddOn() {
    SaveData data = new SaveData().put("main", world).put("a:b", 1);
    byte[] own = format.toBytes(data);
    byte[] save = format.toBytes(data.put(magic.addOn().root("count"), 3));

    assertThat(format.fromBytes(own, Object.class)).hasSameClassAs(world);
    assertThatThrownBy(() -> format.fromBytes(save, Object.class))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContainingAll("\"Magic:count\"", "Call read");
    assertThatThrownBy(() -> format.loadInto(save, world)).hasMessageContaining("Magic:count");
    SaveFormat off = town.format().withUnknownDataKept();
    assertThat(format.read(off.toBytes(off.fromBytes(save, Object.class))).has("Magic:count"))
        .isTrue();
  }

  @Test
  void aMissingBaseAndARepeatedAddOnAreNamed() {
    assertThatThrownBy(() -> town.format().withAddOn(runes.addOn()).toBytes(world))
        .isInstanceOf(BindingException.class)
        .hasMessageContaining("the add-on Runes version 3 extends Magic");
    assertThatThrownBy(() -> format.withAddOn(toys.addOn()))
        .isInstanceOf(BindingException.class)
        .hasMessageContaining("Toys");
  }

  @Test
  void aModThatSeesOtherClassesThanTheGameIsNamed() {
    assertThatThrownBy(() -> townRelease.start().format().withAddOn(toys.addOn()))
        .isInstanceOf(BindingException.class)
        .hasMessageContainingAll("the add-on Toys version 1", "its own made.town.Item");
  }

  @Test
  void loadIntoKeepsTheAttachmentsOfKeptHosts() {
    Object attached = set(mage(ann), "mana", 1, "wands", List.of(wand));
    List<Object> wands = list(attached, "wands");
    byte[] save = format.toBytes(world);
    Object later = magic.make("Wand", "id", 70);
    set(attached, "mana", 2, "wands", List.of(later));

    SaveData result = format.loadInto(save, world);

    assertThat(mage(first(world))).isSameAs(attached);
    assertThat(get(attached, "mana")).isEqualTo(1);
    assertThat(wands).isSameAs(list(attached, "wands")).containsExactly(wand);
    assertThat(result.leftBehind()).containsExactly(later);

    format.loadInto(town.format().toBytes(world), world);
    assertThat(get(attached, "mana")).isEqualTo(10);
    assertThat(wands).isEmpty();
  }

  @Test
  void aSnapshotAndAStoreHoldTheAddedFieldsOfTheirMoment() throws Exception {
    set(mage(ann), "mana", 1);
    Snapshot snapshot = format.snapshot(world);
    try (SaveStore store = SaveStore.memory(format)) {
      var unused = store.autosave("slot", world);
      set(mage(ann), "mana", 2);

      assertThat(get(mage(first(store.load("slot", Object.class))), "mana")).isEqualTo(1);
    }
    assertThat(get(mage(first(format.fromBytes(snapshot.toBytes(), Object.class))), "mana"))
        .isEqualTo(1);
  }

  @Test
  void theRegistryFindsWhatAddedFieldsHoldAndResolvesTheirCrossReferences() {
    Registry registry = new Registry(format);
    SaveFormat regions = format.withRegistry(registry);
    Object bob = town.make("Person", "id", 2);
    set(mage(ann), "wands", List.of(wand));
    set(mage(bob), "master", ann);
    registry.addAll(world);

    assertThat((Object) registry.find(town.type("Item"), 7)).isSameAs(wand);
    assertThat(get(mage(regions.fromBytes(regions.toBytes(bob), Object.class)), "master"))
        .isSameAs(ann);
    registry.evict(world);
    assertThat(registry.size()).isEqualTo(1);
  }

  @Test
  void aRegistryThatLacksTheAddOnsIsRefused() {
    SaveFormat wrong =
        town.format().withRegistry(new Registry(town.format())).withAddOn(magic.addOn());

    assertThatThrownBy(() -> wrong.toBytes(world))
        .isInstanceOf(BindingException.class)
        .hasMessageContaining("after the last withAddOn");
  }

  @Test
  void aFaultInAnAddedFieldHasItsPath() {
    set(mage(ann), "name", null);

    assertThatThrownBy(() -> format.toBytes(world))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("people[0].Magic:name");
  }
}
