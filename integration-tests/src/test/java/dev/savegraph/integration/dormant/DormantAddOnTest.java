package dev.savegraph.integration.dormant;

import static dev.savegraph.error.Loss.Kind.DROPPED_OBJECT;
import static dev.savegraph.error.Loss.Kind.DROPPED_TARGET;
import static dev.savegraph.error.Loss.Kind.UNKNOWN_DATA;
import static dev.savegraph.integration.dormant.ModdedSave.find;
import static dev.savegraph.integration.dormant.ModdedSave.itemsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.Loss;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.AddOnDef;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import village.Item;
import village.Person;
import village.VillageSchema;
import village.World;

/** What a game sees of a save whose add-ons are off, and what its next save has of them. */
class DormantAddOnTest {
  static final SaveFormat KEEPING = VillageSchema.FORMAT.withUnknownDataKept();

  private final ModdedSave save = new ModdedSave();

  static Item item(int id) {
    Item item = new Item();
    item.id = id;
    return item;
  }

  static List<Loss> untold(byte[] file) {
    return new SaveFile(file).untoldLosses(Budget.withinHeap());
  }

  private World load() {
    return KEEPING.fromBytes(save.toBytes(), World.class);
  }

  private static DynamicGraph saved(Object root) {
    return DynamicGraph.open(KEEPING.toBytes(root));
  }

  @Test
  void theGameSeesOnlyItsOwnDataAndWritesAllOfItAgain() {
    DynamicObject wand = save.wand(2).set("gem", save.item(9));
    wand.set("owner", save.person("Ann", 7, save.item(1), wand, save.item(3)).set("hand", wand));
    save.graph.roots().put("Magic:tide", List.of(wand, "high"));

    SaveData data = KEEPING.read(save.toBytes());
    Person ann = data.get("main", World.class).people.get(0);
    assertThat(data.names()).containsExactly("main");
    assertThat(data.losses()).isEmpty();
    assertThat(data.dormantKeys(Item.class)).containsExactlyInAnyOrder(2L, 9L);
    assertThat(ann.items).extracting(it -> it.id).containsExactly(1, 3);
    assertThat(ann.hand).isNull();

    DynamicGraph again = saved(data);
    DynamicObject kept = find(again, "Magic:Wand", 2);
    assertThat(again.schema().addOns()).isEqualTo(save.graph.schema().addOns());
    assertThat(itemsOf(again, "Ann")).containsExactly(1, 2, 3);
    assertThat(find(again, "Person", "Ann").getInt("Magic:mana")).isEqualTo(7);
    assertThat(find(again, "Person", "Ann").get("hand")).isSameAs(kept);
    assertThat(kept.get("owner")).isSameAs(find(again, "Person", "Ann"));
    assertThat(kept.get("gem")).isSameAs(find(again, "Item", 9));
    assertThat(again.roots().get("Magic:tide")).isEqualTo(List.of(kept, "high"));
  }

  @Test
  void dormantItemsKeepTheirPlaceAmongThoseThatStay() {
    save.person("Ann", 0, save.wand(1), save.item(2), save.item(3), save.wand(4), save.item(5));
    World world = load();
    List<Item> items = world.people.get(0).items;

    items.add(0, item(10));
    items.add(item(11));
    assertThat(itemsOf(saved(world), "Ann")).containsExactly(10, 1, 2, 3, 4, 5, 11);
    items.remove(2);
    assertThat(itemsOf(saved(world), "Ann")).containsExactly(10, 1, 2, 4, 5, 11);
    Collections.reverse(items);
    assertThat(itemsOf(saved(world), "Ann")).containsExactly(11, 5, 1, 2, 4, 10);
    items.clear();
    assertThat(itemsOf(saved(world), "Ann")).containsExactly(1, 4);
  }

  @Test
  void dataGoesWithItsHostAndNewObjectsTakeTheDefaults() {
    save.person("Ann", 7, save.wand(1).set("gem", save.item(2)));
    World world = load();
    Person bob = new Person();
    bob.name = "Bob";
    world.people.set(0, bob);

    byte[] file = KEEPING.toBytes(world);
    assertThat(DynamicGraph.open(file).objects()).hasSize(2);
    assertThat(find(DynamicGraph.open(file), "Person", "Bob").getInt("Magic:mana")).isEqualTo(10);
    assertThat(untold(file)).isEmpty();
  }

  @Test
  void anObjectThatRequiresADormantOneIsDormantToo() {
    DynamicObject wand = save.wand(1);
    save.world.getList("shrines").add(save.graph.create("Shrine").set("relic", wand));
    DynamicStruct stack = save.graph.struct("Stack").with("item", wand).with("count", 4);
    save.person("Ann", 0).set("stacks", List.of(stack));

    World world = load();
    assertThat(world.shrines).isEmpty();
    assertThat(world.people.get(0).stacks).isEmpty();
    DynamicGraph again = saved(world);
    assertThat(again.all("Shrine").get(0).get("relic")).isSameAs(find(again, "Item", 1));
    assertThat(find(again, "Person", "Ann").getList("stacks")).hasSize(1);
  }

  @Test
  void referencesToObjectsThatHaveGoneAreClearedAndNotedUntilTheAddOnIsBack() {
    DynamicObject bob = save.person("Bob", 0);
    save.person(
        "Ann", 0, save.wand(1).set("owner", bob), save.item("Magic:Curse", 2).set("victim", bob));
    World world = load();
    world.people.remove(0);

    byte[] file = KEEPING.toBytes(world);
    assertThat(itemsOf(DynamicGraph.open(file), "Ann")).containsExactly(1);
    assertThat(find(DynamicGraph.open(file), "Item", 1).get("owner")).isNull();
    assertThat(KEEPING.withUnknownDataDropped().check(file))
        .contains(new Loss(DROPPED_TARGET, "Magic:Wand.owner", 1));
    SaveData next = KEEPING.read(file);
    assertThat(next.losses()).containsExactly(new Loss(DROPPED_TARGET, "Person.items", 1));
    assertThat(untold(KEEPING.toBytes(next)))
        .containsExactlyInAnyOrder(
            new Loss(DROPPED_TARGET, "Magic:Wand.owner", 1),
            new Loss(DROPPED_TARGET, "Magic:Curse.victim", 1),
            new Loss(DROPPED_OBJECT, "Magic:Curse", 1));
  }

  @Test
  void aPlaceThatTheGameUsesIsTheGamesAndTheLossIsReported() {
    save.person("Ann", 0)
        .set("hand", save.wand(1))
        .set("prices", Map.of("best", save.wand(2)))
        .set("slots", Arrays.asList(null, save.wand(3), null));
    World world = load();
    Person ann = world.people.get(0);
    ann.hand = item(4);
    ann.prices.put("best", item(5));
    ann.slots[0] = item(6);

    byte[] file = KEEPING.toBytes(world);
    DynamicGraph again = DynamicGraph.open(file);
    assertThat(again.all("Item")).extracting(it -> it.getInt("id")).containsOnly(3, 4, 5, 6);
    assertThat((Object[]) find(again, "Person", "Ann").get("slots"))
        .containsExactly(find(again, "Item", 6), find(again, "Item", 3), null);
    assertThat(KEEPING.read(file).losses())
        .containsExactly(
            new Loss(UNKNOWN_DATA, "Person.hand", 1), new Loss(UNKNOWN_DATA, "Person.prices", 1));
  }

  @Test
  @SuppressWarnings("unchecked")
  void dormantItemsStayInTheListsAndMapsOfAnAny() {
    save.person("Ann", 0).set("extra", Map.of("bag", List.of(1, save.wand(1), List.of(2))));
    World world = load();
    List<Object> bag = ((Map<String, List<Object>>) world.people.get(0).extra).get("bag");
    assertThat(bag).containsExactly(1, null, List.of(2));
    bag.add(0, "first");

    DynamicGraph again = saved(world);
    assertThat(find(again, "Person", "Ann").get("extra"))
        .isEqualTo(Map.of("bag", List.of("first", 1, find(again, "Item", 1), List.of(2))));
  }

  @Test
  void hostsAreFoundAfterAWeakEntryHasTakenOthersOutOfTheSave() {
    save.person("Ann", 1);
    save.person("Bob", 2);
    save.person("Cy", 3);
    World world = load();
    world.cache.put(item(1), world.people.remove(1));
    World outer = new World();
    outer.cache.putAll(world.cache);

    DynamicGraph again = saved(new SaveData().put("outer", outer).put("main", world));
    assertThat(again.all("Person"))
        .extracting(it -> it.getString("name") + it.getInt("Magic:mana"))
        .containsExactly("Ann1", "Cy3");
  }

  @Test
  void hostsAreFoundAfterMissingTargetsWereSkipped() {
    save.world.getList("neighbours").add(save.graph.outside("Person", "Far"));
    save.person("Ann", 1, save.wand(1));
    World world = KEEPING.withMissingTargetsSkipped().fromBytes(save.toBytes(), World.class);
    assertThat(itemsOf(saved(world), "Ann")).containsExactly(1);
  }

  @Test
  void aKeyThatADormantObjectHasFailsTheSaveUntilTheLiveOneGivesItUp() {
    save.person("Ann", 0, save.wand(1));
    World world = load();
    Item twin = item(1);
    world.people.get(0).items.add(twin);
    assertThatThrownBy(() -> KEEPING.toBytes(world))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContainingAll("people[0].items", "repeats the key 1", "dormantKeys");
    twin.id = 2;
    assertThat(itemsOf(saved(world), "Ann")).containsExactly(1, 2);
  }

  @Test
  void theGamesRenamesAndMigrationsReachTheDormantObjects() throws Exception {
    DynamicObject wand = save.wand(2);
    wand.set("owner", save.person("Ann", 7, save.item(1), wand));
    DynamicObject bob = save.person("Bob", 0);
    save.person(
        "Cy", 0, save.item("Magic:Curse", 3).set("victim", bob), save.wand(4).set("owner", bob));
    Path folder = Path.of("src/test/save/village");
    String second =
        Files.readString(folder.resolve("village.save"))
            .replace("version 1", "version 2")
            .replace("Person", "Agent")
            .replace("class Agent", "@was(\"Person\") class Agent")
            .replace("name: string; }", "@was(\"name\") label: string; weight: int32; }")
            .replace("package village", "package later");
    try (Workspace project = new Workspace()) {
      Path lock = Files.createDirectories(project.schemaFolder()).resolve("savegraph.lock");
      Files.copy(folder.resolve("savegraph.lock"), lock);
      SaveFormat updated =
          project
              .build(second)
              .format()
              .withUnknownDataKept()
              .withMigration(
                  1,
                  graph -> {
                    graph.all("Item").forEach(it -> it.set("weight", 5 * it.getInt("id")));
                    find(graph, "Agent", "Bob").delete();
                  });
      SaveData data = updated.read(save.toBytes());
      assertThat(data.losses()).contains(new Loss(DROPPED_OBJECT, "Magic:Curse", 1));

      DynamicGraph again = DynamicGraph.open(updated.toBytes(data));
      DynamicObject kept = find(again, "Magic:Wand", 2);
      assertThat(again.schema().version()).isEqualTo(2);
      assertThat(again.schema().addOns()).isEqualTo(save.graph.schema().addOns());
      assertThat(again.schema().classDef("Magic:Wand").base()).isEqualTo("Item");
      assertThat(kept.getInt("weight")).isEqualTo(10);
      assertThat(kept.getString("label")).isEqualTo("Magic:Wand 2");
      assertThat(kept.get("owner")).isSameAs(find(again, "Agent", "Ann"));
      assertThat(find(again, "Agent", "Ann").getInt("Magic:mana")).isEqualTo(7);
      assertThat(find(again, "Agent", "Cy").getList("items"))
          .containsExactly(find(again, "Item", 4));
      assertThat(find(again, "Item", 4).get("owner")).isNull();
    }
  }

  @Test
  void oneAddOnIsDroppedForGoodAndTheOtherStays() {
    DynamicObject wand = save.wand(1).set("gem", save.item(3));
    save.person("Ann", 7, wand, save.item("Runes:Wand", 2)).set("Runes:rank", 4);
    save.graph.roots().put("Magic:tide", 1);

    SaveData data = KEEPING.withAddOnDropped("Magic").read(save.toBytes());
    assertThat(data.losses())
        .containsExactlyInAnyOrder(
            new Loss(UNKNOWN_DATA, "Magic:Wand", 1),
            new Loss(UNKNOWN_DATA, "Person.Magic:mana", 1),
            new Loss(DROPPED_OBJECT, "Item", 1),
            new Loss(DROPPED_TARGET, "Person.items", 1),
            new Loss(DROPPED_TARGET, "roots", 1));
    byte[] file = KEEPING.toBytes(data);
    DynamicGraph again = DynamicGraph.open(file);
    assertThat(again.schema().addOns()).extracting(AddOnDef::name).containsExactly("Runes");
    assertThat(itemsOf(again, "Ann")).containsExactly(2);
    assertThat(find(again, "Person", "Ann").getInt("Runes:rank")).isEqualTo(4);

    SaveFormat strict = VillageSchema.FORMAT.withAddOnDropped("Magic");
    assertThatThrownBy(() -> strict.read(save.toBytes()))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("Runes");
    byte[] plain = strict.toBytes(strict.withAddOnDropped("Runes").read(save.toBytes()));
    assertThat(new SaveFile(plain).format()).isEqualTo(1);
  }

  @Test
  void aMainRootThatWouldBeDormantIsRefused() {
    save.graph.roots().put("main", save.graph.create("Shrine").set("relic", save.wand(1)));
    assertThatThrownBy(() -> KEEPING.read(save.toBytes()))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("the main root is a Shrine that requires such data");
  }

  @Test
  void dormantObjectsCountAgainstTheLimitOfMemory() {
    List<DynamicObject> wands = new ArrayList<>();
    for (int id = 0; id < 1000; id++) {
      wands.add(save.wand(id).set("name", ""));
    }
    save.person("Ann", 0).set("items", wands);
    byte[] file = save.toBytes();
    SaveFormat tight = KEEPING.withMemoryLimit(2L * file.length + 30_000);
    assertThatThrownBy(() -> tight.read(file)).isInstanceOf(LimitException.class);
    assertThatThrownBy(() -> tight.toBytes(load())).isInstanceOf(LimitException.class);
  }
}
