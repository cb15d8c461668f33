package dev.savegraph.integration.history;

import static dev.savegraph.integration.history.Branch.load;
import static dev.savegraph.integration.history.Branch.resave;
import static dev.savegraph.integration.history.Branch.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.Loss;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Workspace;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A step that has been released gives the same result, whatever is edited after it. */
class OwnTimeTest {
  private static final Migration NOTHING = graph -> {};

  private final Workspace workspace = new Workspace();
  private final Branch main = new Branch(workspace);

  @AfterEach
  void clean() {
    workspace.close();
  }

  private byte[] firstSave(String declarations) throws Exception {
    return save(main.release(1, declarations), graph -> {});
  }

  @Test
  void aStepReadsTheDefaultFromBeforeIt() throws Exception {
    byte[] first = firstSave("class World {}");
    main.release(2, "class World { speed: int32 = 5; }");
    SaveFormat third =
        main.release(3, "class World { speed: int32 = 500; }")
            .withMigration(1, NOTHING)
            .withMigration(2, g -> g.root().set("speed", 100 * g.root().getInt("speed")));

    assertThat(load(third, first).get("speed")).isEqualTo(500);
  }

  @Test
  void aFieldThatCameAndWentHasItsDefault() throws Exception {
    byte[] first = firstSave("class World { name: string; }");
    main.release(2, "class World { name: string; title: string = \"settler\"; }");
    SaveFormat third =
        main.release(3, "class World { name: string; removed title; }")
            .withMigration(1, NOTHING)
            .withMigration(2, g -> g.root().set("name", "the " + g.root().getString("title")));

    assertThat(load(third, first).get("name")).isEqualTo("the settler");
  }

  @Test
  void aClassThatJoinsAHierarchyLaterIsNotInIt() throws Exception {
    String types =
        "class World { item: Item?; corpse: Corpse?; } class Item { weight: int32 = 1; } class Corpse ";
    SaveFormat release = main.release(1, types + "{ weight: int32 = 70; }");
    byte[] first =
        save(
            release, g -> g.root().set("item", g.create("Item")).set("corpse", g.create("Corpse")));
    main.release(2, types + "{ weight: int32 = 70; }");
    SaveFormat later =
        main.release(2, types + ": Item {}")
            .withMigration(
                1, g -> g.all("Item").forEach(it -> it.set("weight", 2 * it.getInt("weight"))));

    DynamicObject world = load(later, first);
    assertThat(world.getObject("item").get("weight")).isEqualTo(2);
    assertThat(world.getObject("corpse").get("weight")).isEqualTo(70);
  }

  @Test
  void defaultsOfStructsAndEnumsOutlastANewOrder() throws Exception {
    String world = "class World { at: Cell = {x: 1, y: 2}; job: Job; cells: set<Cell>; }";
    SaveFormat release =
        main.release(1, "class World { cells: set<Cell>; } struct Cell { x: int32; }");
    byte[] first =
        save(release, g -> g.root().set("cells", List.of(g.struct("Cell").with("x", 9))));
    main.release(2, world + "struct Cell { y: int32 = 4; x: int32; } enum Job { SMITH, IDLE }");
    SaveFormat later =
        main.release(
                2,
                world
                    + "struct Cell { x: int32; z: int32 = 3; y: int64 = 8; } enum Job { IDLE, SMITH }")
            .withMigration(1, NOTHING);

    DynamicObject loaded = load(later, first);
    assertThat(loaded.getConstant("job").name()).isEqualTo("SMITH");
    assertThat(coordinates(loaded.getStruct("at"))).containsExactly(1, 2L, 3);
    assertThat(coordinates(loaded.<DynamicStruct>getList("cells").get(0)))
        .containsExactly(9, 4L, 3);
  }

  private static List<Object> coordinates(DynamicStruct cell) {
    return List.of(cell.get("x"), cell.get("y"), cell.get("z"));
  }

  @Test
  void whatWasDroppedBeforeAStepIsGoneForItAndStillReported() throws Exception {
    String rest =
        "class Item {} class World { things: array<any>; seen: map<weak<Item>, Item>; n: int32; ";
    SaveFormat release = main.release(1, "class Crate { item: Item; }" + rest + "}");
    byte[] first =
        save(
            release,
            g -> {
              DynamicObject crated = g.create("Item");
              g.root()
                  .set("things", List.of(g.create("Crate").set("item", crated), g.create("Item")));
              g.root().set("seen", Map.of(crated, g.create("Item")));
            });
    SaveFormat second = main.release(2, "removed Crate;" + rest + "}").withMigration(1, NOTHING);
    SaveFormat third = main.release(3, "removed Crate;" + rest + "}").withMigration(1, NOTHING);
    SaveFormat counting =
        third.withMigration(
            2,
            g -> {
              int lengths = 10 * g.root().getList("things").size() + g.root().getMap("seen").size();
              g.root().set("n", 100 * g.all("Item").size() + lengths);
            });

    assertThat(load(counting, first).get("n")).isEqualTo(110);
    assertThat(load(counting, resave(second, first)).get("n")).isEqualTo(110);
    assertThat(counting.read(first).losses())
        .contains(new Loss(Loss.Kind.DROPPED_TARGET, "World.things", 1));
    assertThatThrownBy(() -> third.withMigration(2, g -> g.all("Crate")).read(first))
        .hasMessageContainingAll("from version 2 to 3", "Crate was removed before this step");
  }

  @Test
  void aStepMayUseEditsOfTheCompilesAroundIt() throws Exception {
    byte[] first = firstSave("class World { born: int32 = 1990; }");
    main.release(1, "class World { removed born; }");
    main.release(2, "class World { removed born; }");
    SaveFormat format =
        main.release(2, "class World { removed born; age: int32; }")
            .withMigration(1, g -> g.root().set("age", 2020 - g.root().getInt("born")));

    assertThat(load(format, first).get("age")).isEqualTo(30);
  }

  @Test
  void theStepsOfOneCompileShareItsEdits() throws Exception {
    SaveFormat release = main.release(1, "class World { pet: any?; n: string; } class Ghost {}");
    byte[] first = save(release, g -> g.root().set("pet", g.create("Ghost")).set("n", "7"));
    SaveFormat format =
        main.release(
                1,
                "migration Z; migration A; class World { pet: any?; n: int32; } class Cat {} removed Ghost;")
            .withMigration("Z", g -> g.root().set("n", Integer.valueOf(g.root().getString("n"))))
            .withMigration(
                "A", g -> g.all("Ghost").get(g.root().getInt("n") - 7).changeClass("Cat"));

    assertThat(load(format, first).getObject("pet").typeName()).isEqualTo("Cat");
  }

  @Test
  void aTypeThatWasAStructOnlyBetweenTwoStepsCanBeMade() throws Exception {
    byte[] first = firstSave("class World {}");
    main.release(2, "class World { tool: Tool?; } struct Tool { name: string = \"axe\"; }");
    SaveFormat format =
        main.release(3, "class World { tool: Tool?; } class Tool { name: string; }")
            .withMigration(1, g -> g.root().set("tool", g.struct("Tool")))
            .withMigration(
                2, g -> g.replaceStructs("Tool", t -> g.create("Tool").set("name", t.get("name"))));

    assertThat(load(format, first).getObject("tool").get("name")).isEqualTo("axe");
  }

  @Test
  void aCurrentSaveLoadsWithoutTheHistory() throws Exception {
    byte[] first = firstSave("class World {}");
    Program program =
        workspace.build("schema Game version 1; package game; migration A; class World {}");
    SaveFormat format = program.format().withMigration("A", NOTHING);

    resave(format, format.toBytes(program.create("World")));
    assertThat(program.loadedClasses()).noneMatch(name -> name.endsWith("History"));
    resave(format, first);
    assertThat(program.loadedClasses()).anyMatch(name -> name.endsWith("History"));
  }
}
