package dev.savegraph.integration.dynamic;

import static dev.savegraph.integration.harness.Reflection.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * One step, from version 1 to 2, that has to do many things. Each test leaves out or spoils one.
 */
class MigrationTest {
  private static final Workspace WORKSPACE = new Workspace();
  private static SaveFormat first;
  private static SaveFormat second;

  private DynamicGraph old;
  private DynamicObject ann;

  @BeforeAll
  static void compile() throws SchemaException {
    first =
        WORKSPACE
            .build(
                """
                schema Farm version 1;
                package farm;
                enum Job { IDLE, BAKER, SMITH }
                struct Cell { packed: int32; }
                struct Tool { name: string; }
                class Person { key id: int32; born: int32; name: string; job: Job; friend: Person?; }
                class Sign { text: string; }
                class Purse { coins: int64; seed: uint64; }
                class Map2 { cells: map<Cell, list<Cell>>; codes: list<string>; }
                class Shed { tool: Tool; }
                class Grid { tiles: list<list<int32>>; }
                class Rack { spare: Tool?; hooks: list<Tool?>; tools: list<Tool>; size: string?; }
                class Ghost { name: string; }
                class Grave { held: Person?; visitor: weak<Person>; }
                """)
            .format();
    second =
        WORKSPACE
            .build(
                """
                schema Farm version 2;
                package farm;
                enum Job { SMITH, IDLE, removed BAKER -> SMITH; }
                struct Cell { x: int16; y: int16; removed packed; }
                class Tool { name: string; }
                class Person {
                  key id: int32; age: int16; name: string; job: Job; friend: Person?; luck: int32 = 7;
                  removed born;
                }
                class Child : Person { toy: string = "ball"; }
                class Sign { text: string; owner: Person; }
                class Purse { coins: int32; seed: int64; }
                class Map2 { cells: map<Cell, list<Cell>>; codes: set<int32>; }
                class Shed { tool: Tool; }
                class Grid { tiles: list<int32>; }
                class Rack { spare: Tool?; hooks: list<Tool?>; tools: set<Tool>; size: int32?; }
                class Grave { removed held; visitor: Person?; }
                removed Ghost;
                """)
            .format();
  }

  @AfterAll
  static void clean() {
    WORKSPACE.close();
  }

  @BeforeEach
  void startASave() {
    old = DynamicGraph.empty(first.schema());
    ann =
        old.create("Person").set("id", 1).set("born", 1990).set("name", "Ann").set("job", "BAKER");
  }

  private SaveData read(Object root, Migration migration) {
    old.roots().put("main", root);
    return second.withMigration(1, migration).read(old.toBytes());
  }

  private Object load(Object root, Migration migration) {
    return read(root, migration).get("main", Object.class);
  }

  private void assertRefused(Object root, Migration migration, String... parts) {
    assertThatThrownBy(() -> read(root, migration))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("the migration from version 1 to 2")
        .hasMessageContainingAll(parts)
        .hasMessageNotContainingAny("raise the schema's version", "is new, or now shared");
  }

  private static int years(Object born) {
    return 2020 - (Integer) born;
  }

  @Test
  void aFieldIsComputedFromARemovedOneAndTheRestIsConverted() {
    Object person =
        load(ann, graph -> graph.all("Person").forEach(p -> p.set("age", years(p.get("born")))));

    assertThat(get(person, "age")).isEqualTo((short) 30);
    assertThat(get(person, "job")).hasToString("SMITH");
    assertThat(get(person, "luck")).isEqualTo(7);
  }

  @Test
  void aFieldThatTheFileLacksReadsAsItsDefault() {
    Object person =
        load(
            ann,
            graph -> {
              assertThat(graph.root().has("luck")).isFalse();
              assertThat(graph.all("Child")).isEmpty();
              assertThat(graph.all("Ghost")).isEmpty();
              graph.root().set("luck", graph.root().getInt("luck") + 1);
            });

    assertThat(get(person, "luck")).isEqualTo(8);
  }

  @Test
  void structsAndItemsAreRetypedInsideCollections() {
    DynamicStruct cell = old.struct("Cell");
    DynamicObject map = old.create("Map2").set("codes", List.of("4", "2"));
    map.set("cells", Map.of(cell.with("packed", 102), List.of(cell.with("packed", 304))));

    Object loaded =
        load(
            map,
            graph -> {
              graph.replaceStructs(
                  "Cell",
                  c -> c.with("x", c.getInt("packed") / 100).with("y", c.getInt("packed") % 100));
              graph.root().getList("codes").replaceAll(code -> Integer.valueOf((String) code));
            });

    assertThat(get(loaded, "cells")).hasToString("{Cell[x=1, y=2]=[Cell[x=3, y=4]]}");
    assertThat(get(loaded, "codes")).hasToString("[4, 2]");
  }

  @Test
  void keysThatBecomeEqualAreRefused() {
    DynamicStruct cell = old.struct("Cell");
    DynamicObject map = old.create("Map2");
    map.set("cells", Map.of(cell, List.of(), cell.with("packed", 1), List.of()));

    assertRefused(map, graph -> graph.root().set("codes", Set.of()), "cells", "key");
    assertRefused(
        map, graph -> graph.replaceStructs("Cell", c -> c.with("packed", 0)), "Map2.cells");
  }

  @Test
  void aStructBecomesAClass() {
    DynamicObject shed = old.create("Shed").set("tool", old.struct("Tool").with("name", "axe"));

    Object loaded =
        load(
            shed,
            graph ->
                graph.replaceStructs("Tool", t -> graph.create("Tool").set("name", t.get("name"))));

    assertThat(get(get(loaded, "tool"), "name")).isEqualTo("axe");
    assertRefused(shed, graph -> {}, "Shed.tool");
  }

  @Test
  void nullsAndEmptyCollectionsNeedNoConverting() {
    DynamicObject rack = old.create("Rack").set("hooks", Arrays.asList(null, null));
    Migration migration = graph -> graph.replaceStructs("Tool", t -> graph.create("Tool"));

    Object loaded = load(rack, migration);

    assertThat(get(loaded, "spare")).isNull();
    assertThat(get(loaded, "hooks")).isEqualTo(Arrays.asList(null, null));
    assertThat(get(loaded, "tools")).isEqualTo(Set.of());
    assertThat(get(loaded, "size")).isNull();
    assertRefused(List.of(rack, old.create("Rack").set("size", "3")), migration, "Rack.size");
    assertRefused(rack.set("spare", old.struct("Tool")), graph -> {}, "Rack.spare");
  }

  @Test
  void twoMigrationsForOneStepAreRefusedWithTheWayOut() {
    assertThatThrownBy(() -> second.withMigration(1, graph -> {}).withMigration(1, graph -> {}))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("a `migration` line each");
  }

  @Test
  void objectsAreCreatedDeletedAndChangeTheirClass() {
    DynamicObject bob = old.create("Person").set("id", 2).set("friend", ann);
    DynamicObject ghost = old.create("Ghost").set("name", "Boo");
    ann.set("friend", bob);
    List<Object> roots = List.of(old.create("Sign"), bob, ghost, ann);

    List<?> loaded =
        (List<?>)
            load(
                roots,
                graph -> {
                  graph.all("Person").stream()
                      .filter(p -> p.getInt("id") == 1)
                      .forEach(DynamicObject::delete);
                  graph.all("Person").get(0).changeClass("Child");
                  graph.all("Ghost").get(0).changeClass("Person").set("id", 3);
                  graph.all("Sign").get(0).set("owner", graph.create("Person").set("id", 4));
                });

    assertThat(get(get(loaded.get(0), "owner"), "id")).isEqualTo(4);
    assertThat(get(loaded.get(1), "toy")).isEqualTo("ball");
    assertThat(get(loaded.get(1), "friend")).isNull();
    assertThat(get(loaded.get(2), "name")).isEqualTo("Boo");
    assertThat(loaded.get(3)).isNull();
  }

  @Test
  void aWeakReferenceThatIsNowStrongKeepsItsTarget() {
    Object grave = load(old.create("Grave").set("held", ann).set("visitor", ann), graph -> {});

    assertThat(get(get(grave, "visitor"), "name")).isEqualTo("Ann");
  }

  @Test
  void aRemovedClassIsDroppedAndReported() {
    SaveData data = read(List.of(old.create("Ghost"), ann), graph -> {});

    assertThat(data.get("main", List.class).get(0)).isNull();
    assertThat(data.losses())
        .contains(
            new Loss(Loss.Kind.REMOVED_DATA, "Ghost", 1),
            new Loss(Loss.Kind.DROPPED_TARGET, "list in any", 1));
  }

  @Test
  void whatAMigrationDeletesOrLeavesWithoutAHolderIsReported() {
    List<DynamicObject> people = List.of(ann, old.create("Person").set("id", 77));
    Loss dropped = new Loss(Loss.Kind.DROPPED_OBJECT, "Person", 1);

    assertThat(read(people, graph -> graph.all("Person").get(1).delete()).losses())
        .contains(dropped);
    assertThat(read(people, graph -> ((List<?>) graph.roots().get("main")).remove(1)).losses())
        .contains(dropped);
  }

  @Test
  void whatDoesNotFitIsRefusedWithItsPlace() {
    assertRefused(
        ann, graph -> graph.root().set("age", 40_000), "Person.age is 40000", "int16", "Person 1");
    assertRefused(ann, graph -> graph.root().set("name", null), "Person.name is null");
    assertRefused(ann, graph -> graph.root().set("job", "COOK"), "Person.job", "\"COOK\"");
    assertRefused(
        ann,
        graph -> graph.root().set("friend", graph.create("Person")),
        "Person.id has not been set");
    assertRefused(
        ann,
        graph -> graph.root().set("friend", graph.create("Child").set("id", 1)),
        "repeats the key");
    assertRefused(old.create("Sign"), graph -> {}, "Sign.owner needs a target");
    assertRefused(old.create("Purse"), graph -> {}, "Purse.coins holds int64");
  }

  @Test
  void aFieldThatWasNotConvertedShowsItsWholeTypes() {
    assertRefused(
        old.create("Map2").set("codes", List.of("1")),
        graph -> {},
        "Map2.codes holds list<string> in the save, and set<int32> now; convert it in the migration");
    assertRefused(
        old.create("Grid").set("tiles", List.of(List.of(1))),
        graph -> {},
        "Grid.tiles holds list<list<int32>> in the save, and list<int32> now");
  }

  @Test
  void theProgramsOwnValuesAreToldFromThoseOfTheGraph() {
    record Cell(int x, int y) {}

    assertRefused(
        old.create("Map2"),
        graph -> graph.root().set("cells", Map.of(new Cell(1, 2), List.of())),
        "make one with graph.struct(\"Cell\")");
    assertRefused(ann, graph -> graph.root().set("friend", new Object()), "with graph.create");
  }

  @Test
  void theSummaryIsOnlyRead() {
    old.summary().put("name", "Eve");

    Object person = load(ann, graph -> graph.root().set("name", graph.summary().get("name")));

    assertThat(get(person, "name")).isEqualTo("Eve");
    assertRefused(ann, graph -> graph.summary().put("day", "1"), "never the file or its summary");
    assertRefused(ann, graph -> graph.summary().remove("name"), "never the file or its summary");
  }

  @Test
  void aLargeUnsignedNumberNeverTurnsNegative() {
    DynamicObject purse = old.create("Purse").set("seed", -1L);

    assertRefused(
        purse,
        graph -> graph.root().set("coins", 0).set("seed", graph.root().get("seed")),
        "Purse.seed");
  }

  @Test
  void aMisspeltNameIsAnError() {
    assertRefused(ann, graph -> graph.all("Persn"), "no type \"Persn\"");
    assertRefused(ann, graph -> graph.replaceStructs("Cel", c -> c), "no type \"Cel\"");
    assertRefused(ann, graph -> graph.root().get("brn"), "no field \"brn\"");
    assertRefused(ann, graph -> graph.root().set("agee", 1), "no field \"agee\"");
    assertRefused(ann, graph -> graph.root().getConstant("job").is("BAKR"), "no constant \"BAKR\"");
  }

  @Test
  void anExceptionComesOutAsTheCause() {
    IOException cause = new IOException("no table");

    assertThatThrownBy(
            () ->
                read(
                    ann,
                    graph -> {
                      throw cause;
                    }))
        .isInstanceOf(SaveException.class)
        .hasMessageStartingWith("the migration from version 1 to 2 failed")
        .cause()
        .isSameAs(cause);
  }

  @Test
  void unknownDataIsRefusedOrDroppedWithAReport() throws SchemaException {
    try (Workspace mod = new Workspace()) {
      String schema =
          "schema Farm version 1; package farm; class Person { key id: int32; mana: int32; }";
      old = DynamicGraph.empty(mod.build(schema).format().schema());
    }
    Migration step = graph -> graph.root().set("age", graph.root().get("mana"));
    assertRefused(old.create("Person").set("mana", 5), step, "Person.mana is unknown");

    SaveData data = second.withUnknownDataDropped().withMigration(1, step).read(old.toBytes());

    assertThat(get(data.get("main", Object.class), "age")).isEqualTo((short) 5);
    assertThat(data.losses()).containsExactly(new Loss(Loss.Kind.UNKNOWN_DATA, "Person.mana", 1));
  }

  @Test
  void aStepThatCouldNeverRunOrIsThereTwiceIsRefused() {
    assertThatThrownBy(() -> second.withMigration(2, graph -> {}))
        .hasMessageContaining("never run");
    assertThatThrownBy(() -> second.withMigration(1, graph -> {}).withMigration(1, graph -> {}))
        .hasMessageContaining("already has");
  }
}
