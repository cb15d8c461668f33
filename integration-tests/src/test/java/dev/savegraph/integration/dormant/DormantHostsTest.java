package dev.savegraph.integration.dormant;

import static dev.savegraph.integration.dormant.DormantAddOnTest.KEEPING;
import static dev.savegraph.integration.dormant.DormantAddOnTest.untold;
import static dev.savegraph.integration.dormant.ModdedSave.find;
import static dev.savegraph.integration.dormant.ModdedSave.itemsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Registry;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.Snapshot;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.OutsideObject;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.store.SaveStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import village.Person;
import village.Shrine;
import village.VillageSchema;
import village.World;

/** Dormant data follows its hosts through all the ways in which a program saves them. */
class DormantHostsTest {
  private final ModdedSave save = new ModdedSave();
  private DynamicObject wand;

  @BeforeEach
  void populate() {
    wand = save.wand(1);
    wand.set("owner", save.person("Ann", 7, wand)).set("maker", save.person("Bob", 8));
    save.graph.roots().put("Magic:oldest", wand);
  }

  private World load() {
    return KEEPING.fromBytes(save.toBytes(), World.class);
  }

  private static void assertWhole(byte[] file) {
    DynamicGraph graph = DynamicGraph.open(file);
    assertThat(itemsOf(graph, "Ann")).containsExactly(1);
    assertThat(find(graph, "Person", "Ann").getInt("Magic:mana")).isEqualTo(7);
    assertThat(graph.root("Magic:oldest")).isSameAs(find(graph, "Item", 1));
    assertThat(graph.root("Magic:oldest").get("owner")).isSameAs(find(graph, "Person", "Ann"));
    assertThat(untold(file)).isEmpty();
  }

  @Test
  void anyFormatAndAnySaveDataWriteIt() {
    World world = load();
    assertWhole(VillageSchema.FORMAT.toBytes(world));
    assertWhole(KEEPING.withPacking().toBytes(new SaveData().put("renamed", world).put("day", 2)));
    assertWhole(KEEPING.toBytes(List.of(world)));
    assertThat(DynamicGraph.open(KEEPING.toBytes(new World())).schema().addOns()).isEmpty();
  }

  @Test
  void anUpgradeWritesItToo() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(KEEPING.upgrade(save.toBytes(), out)).isEmpty();
    assertWhole(out.toByteArray());
  }

  @Test
  void aSnapshotHasTheDataOfItsMoment() {
    World world = load();
    Snapshot snapshot = KEEPING.snapshot(world);
    world.people.clear();
    assertWhole(snapshot.toBytes());
    assertThat(snapshot.toBytes()).isEqualTo(snapshot.toBytes());
  }

  @Test
  void undoBringsBackTheDataOfAHostThatHadGone() {
    World world = load();
    byte[] step = KEEPING.toBytes(world);
    world.people.remove(0);
    KEEPING.loadInto(step, world);
    assertWhole(KEEPING.toBytes(world));
  }

  @Test
  void undoOfAPartKeepsOneDormantObjectForEachKey() {
    wand.set("maker", null);
    World world = load();
    Person ann = world.people.get(0);
    for (int i = 0; i < 3; i++) {
      KEEPING.loadInto(KEEPING.toBytes(ann), ann);
      assertWhole(KEEPING.toBytes(world));
    }
  }

  @Test
  void loadingAPlainSaveIntoHostsEndsTheirDataUnlessItFails() {
    World world = load();
    World other = new World();
    other.shrines.add(new Shrine());
    other.shrines.get(0).relic = DormantAddOnTest.item(5);
    other.people.add(new Person());
    other.people.get(0).name = "Ann";
    byte[] plain = KEEPING.toBytes(other);
    SaveFormat failing =
        KEEPING.withFactory(
            Shrine.class,
            stored -> {
              throw new IllegalStateException();
            });

    assertThatThrownBy(() -> failing.loadInto(plain, world)).isInstanceOf(BindingException.class);
    assertWhole(KEEPING.toBytes(world));
    VillageSchema.FORMAT.loadInto(plain, world);
    assertThat(KEEPING.toBytes(world)).isEqualTo(plain);
  }

  @Test
  void aHostTakesItsDataToAnotherRegion() {
    ModdedSave coast = new ModdedSave();
    coast.person("Cy", 9, coast.item("Runes:Wand", 2));
    save.graph.roots().remove("Magic:oldest");
    SaveFormat format = KEEPING.withRegistry(new Registry(KEEPING));
    World north = format.fromBytes(save.toBytes(), World.class);
    World south = format.fromBytes(coast.toBytes(), World.class);
    south.people.add(north.people.remove(0));

    DynamicGraph graph = DynamicGraph.open(format.toBytes(south));
    assertThat(itemsOf(graph, "Ann")).containsExactly(1);
    assertThat(itemsOf(graph, "Cy")).containsExactly(2);
    assertThat(graph.all("Person")).extracting(it -> it.getInt("Magic:mana")).containsOnly(7, 9);
    assertThat(((OutsideObject) find(graph, "Item", 1).get("maker")).key()).isEqualTo("Bob");
    assertThat(DynamicGraph.open(format.toBytes(north)).objects()).hasSize(2);
  }

  @Test
  void aCrossReferenceLeavesTheSaveOnlyIfSomethingVouchesForItsTarget() {
    World north = load();
    World south = new World();
    south.people.add(north.people.remove(1));

    assertWhole(KEEPING.snapshotTogether(north, south).get(0).toBytes());
    assertThat(untold(KEEPING.toBytes(north)))
        .containsExactly(new Loss(Loss.Kind.DROPPED_TARGET, "Magic:Wand.maker", 1));
  }

  @Test
  void twoVersionsOfAnAddOnDoNotMix() {
    ModdedSave later = new ModdedSave(4);
    later.person("Cy", 9);
    World world = load();
    world.people.addAll(KEEPING.fromBytes(later.toBytes(), World.class).people);
    assertThatThrownBy(() -> KEEPING.toBytes(world))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("the version or the steps of the add-on Magic");
  }

  @Test
  void aStoreLoadsAndAutosavesIt(@TempDir Path folder) throws Exception {
    Path file = Files.write(folder.resolve("one.sav"), save.toBytes());
    try (SaveStore store = SaveStore.directory(folder, KEEPING)) {
      World world = store.load("one", World.class);
      world.people.add(new Person());
      store.autosave("one", world).get();
    }
    assertWhole(Files.readAllBytes(file));
    assertThat(DynamicGraph.open(file).all("Person")).hasSize(3);
  }

  @Test
  void neitherTheObjectsNorTheDataOutliveTheirUse() throws InterruptedException {
    World world = load();
    WeakReference<Person> maker = new WeakReference<>(world.people.remove(1));
    awaitCollection(maker);
    assertThat(itemsOf(DynamicGraph.open(KEEPING.toBytes(world)), "Ann")).containsExactly(1);

    // The loaded string is the one in the pool of the dormant columns.
    awaitCollection(new WeakReference<>(load().people.get(0).name));
  }

  private static void awaitCollection(WeakReference<?> reference) throws InterruptedException {
    for (int i = 0; i < 50 && reference.get() != null; i++) {
      System.gc();
      Thread.sleep(10);
      var unused = KEEPING.toBytes(new World());
    }
    assertThat(reference.get()).isNull();
  }
}
