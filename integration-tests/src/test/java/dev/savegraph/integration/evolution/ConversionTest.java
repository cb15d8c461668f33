package dev.savegraph.integration.evolution;

import static dev.savegraph.error.Loss.Kind.DROPPED_TARGET;
import static dev.savegraph.error.Loss.Kind.UNKNOWN_DATA;
import static dev.savegraph.integration.evolution.World.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.Loss;
import dev.savegraph.integration.evolution.World.Box;
import dev.savegraph.integration.evolution.World.Instance;
import dev.savegraph.integration.evolution.World.Outside;
import dev.savegraph.integration.evolution.World.Ref;
import dev.savegraph.internal.column.Budget;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What a load does with saves that no lock vouches for: a mod's, a newer build's, a prototype's.
 */
class ConversionTest {
  private static final Ref ANN = new Ref("ann");
  private static final Ref GHOST = new Ref("ghost");
  private static final String GHOSTS = "class Agent {} class Ghost : Agent {}";

  private final List<Loss> losses = new ArrayList<>();

  @Test
  void listsAllThatTheSaveReallyHolds() throws Exception {
    byte[] save =
        game("""
            enum Job { IDLE, MAGE, UNUSED } class Dragon {} class Unborn {} struct S { x: int8; y: int8; }
            class A { mana: int8; hp: int64; jobs: list<Job>; none: list<int64>; structs: list<S>; }
            """)
            .save(
                Map.of(
                    "d", object("Dragon"),
                    "a",
                        object(
                            "A",
                            "mana",
                            1,
                            "hp",
                            2,
                            "jobs",
                            List.of("MAGE", "IDLE", "MAGE"),
                            "none",
                            List.of(),
                            "structs",
                            List.of())));
    Release now =
        game(
            "enum Job { IDLE } struct S { x: int8; } class A { hp: int16; jobs: list<Job>; none: list<int8>; structs: list<S>; boss: A; }");
    assertThatThrownBy(() -> now.load(save))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessage(
            """
            the save holds data that Game version 0 cannot take:
              Dragon is unknown (1 in the save)
              A.mana is unknown (1 in the save)
              Job.MAGE is unknown (2 in the save)
              A.hp holds int64 in the save, and int16 now; raise the schema's version and convert it in a migration
              A.boss needs a target, and the save has none for it; raise the schema's version and convert it in a migration
            If unknown data was renamed, give its old name in @was. To drop it, write a `removed` line, or load with withUnknownDataDropped().""");
    assertThatThrownBy(() -> now.loadDroppingUnknown(save, losses))
        .hasMessageContaining("A.hp holds int64")
        .hasMessageNotContaining("unknown");
    assertThat(losses).isEmpty();
  }

  @Test
  void dropsUnknownConstantsOnRequest() throws Exception {
    String holder =
        "class A { one: Job = SMITH; maybe: Job?; many: set<Job>; row: array<Job>; %s }";
    List<String> both = List.of("MAGE", "SMITH");
    byte[] save =
        game("enum Job { MAGE, SMITH, IDLE }" + holder.formatted("mana: int8;"))
            .save(
                Map.of(
                    "a",
                    object(
                        "A", "one", "MAGE", "maybe", "MAGE", "many", both, "row", both, "mana",
                        1)));
    assertThat(
            game("enum Job { IDLE, SMITH }" + holder.formatted(""))
                .loadDroppingUnknown(save, losses))
        .containsExactly(
            Map.entry(
                "a",
                object(
                    "A",
                    "one",
                    "SMITH",
                    "maybe",
                    null,
                    "many",
                    List.of("SMITH"),
                    "row",
                    List.of("IDLE", "SMITH"))));
    assertThat(losses)
        .containsExactly(
            new Loss(UNKNOWN_DATA, "A.mana", 1), new Loss(UNKNOWN_DATA, "Job.MAGE", 4));
  }

  @Test
  void referencesToARemovedClassBecomeNullOrLeave() throws Exception {
    String world =
        "class W { one: Agent?; all: list<Agent>; slots: array<Agent?>; keys: set<Agent?>; }";
    List<Object> agents = Arrays.asList(GHOST, ANN, null);
    byte[] save =
        game(GHOSTS + world)
            .save(
                haunted(
                    object(
                        "W",
                        "one",
                        GHOST,
                        "all",
                        List.of(GHOST, ANN),
                        "slots",
                        agents,
                        "keys",
                        agents)));
    assertThat(
            game("class Agent {} removed Ghost;" + world)
                .loadDroppingUnknown(save, losses)
                .get("main"))
        .isEqualTo(
            object(
                "W",
                "one",
                null,
                "all",
                List.of(ANN),
                "slots",
                Arrays.asList(null, ANN, null),
                "keys",
                Arrays.asList(ANN, null)));
    assertThat(losses)
        .containsExactlyElementsOf(
            Stream.of("W.one", "W.all", "W.slots", "W.keys", "roots")
                .map(field -> new Loss(DROPPED_TARGET, field, 1))
                .toList());
  }

  @Test
  void aRequiredReferenceToARemovedClassIsAnErrorWithItsPath() throws Exception {
    String world = "struct Seat { agent: Agent; } class W { seats: list<Seat>; }";
    byte[] save =
        game(GHOSTS + world)
            .save(
                haunted(
                    object("W", "seats", List.of(Map.of("agent", ANN), Map.of("agent", GHOST)))));
    assertThatThrownBy(() -> game("class Agent {} removed Ghost;" + world).load(save))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContainingAll(
            "W.seats[1].agent is null",
            "Seat.agent needs a target, but some are of a type that is dropped");
  }

  @Test
  void aNarrowerTargetLoadsOnlyIfTheObjectsFit() throws Exception {
    Release old = game(GHOSTS + "class W { agent: Agent; }");
    Release now = game(GHOSTS + "class W { agent: Ghost; }");
    assertThat(now.load(old.save(haunted(object("W", "agent", GHOST)))).get("main").fields())
        .containsEntry("agent", GHOST);
    assertThatThrownBy(() -> now.load(old.save(haunted(object("W", "agent", ANN)))))
        .hasMessageContaining("W.agent is a Agent, not a Ghost");
  }

  @Test
  void neverMergesTheKeysOfAMap() throws Exception {
    String world = "class W { extra: any; }";
    Release old = game("enum Job { IDLE, BAKER, SMITH }" + world);
    Release now = game("enum Job { IDLE, SMITH, removed BAKER -> IDLE }" + world);
    Function<String, byte[]> saveWith =
        job -> {
          List<?> entries =
              List.of(
                  Arrays.asList(new Box("Job", "BAKER"), null),
                  Arrays.asList(new Box("Job", job), null));
          return old.save(Map.of("main", object("W", "extra", new Box("map", entries))));
        };
    assertThat(now.load(saveWith.apply("SMITH")).toString()).contains("IDLE", "SMITH");
    assertThatThrownBy(() -> now.load(saveWith.apply("IDLE")))
        .hasMessageContaining(
            "W.extra.keys[1] differed only in data that is dropped or replaced, and now equals W.extra.keys[0]");
  }

  @Test
  void neverMergesTheItemsOfASet() throws Exception {
    String world = "class W { cells: set<Cell>; }";
    List<?> cells = List.of(Map.of("name", "a", "z", 1), Map.of("name", "a", "z", 2));
    byte[] save =
        game("struct Cell { name: string; z: int8; }" + world)
            .save(Map.of("main", object("W", "cells", cells)));
    assertThatThrownBy(() -> game("struct Cell { name: string; removed z; }" + world).load(save))
        .hasMessageContaining("W.cells[1] differed only in data that is dropped");
  }

  @Test
  void aNewKeyMustBeStoredAndUnique() throws Exception {
    Release old = game("class A { id: int32; }");
    Release keyed = game("class A { key id: int64; }");
    byte[] distinct = old.save(Map.of("a", object("A", "id", 1), "b", object("A", "id", 2)));
    assertThat(keyed.load(distinct)).hasSize(2);
    assertThatThrownBy(
            () ->
                keyed.load(old.save(Map.of("a", object("A", "id", 1), "b", object("A", "id", 1)))))
        .hasMessageContaining("repeats the key 1");
    assertThatThrownBy(() -> game("class A { id: int32; key uid: int32; }").load(distinct))
        .hasMessageContaining("A.uid is a key, and the save has none for it");
  }

  @Test
  void anOutsideObjectIsNeverLookedUpByAnotherKey() throws Exception {
    byte[] save =
        game("class A { key id: int32; } class W { a: crossref<A>; }")
            .save(Map.of("main", object("W", "a", new Outside("A", 7))));
    assertThatThrownBy(
            () ->
                game("class A { id: int32; key uid: int32; } class W { a: crossref<A>; }")
                    .load(save))
        .hasMessageContaining("W.a holds keys of A, whose key has changed");
  }

  @Test
  void refusesObjectsOfAClassThatCanNoLongerHaveAny() throws Exception {
    byte[] save = game("class A {} class B {}").save(Map.of("a", object("A"), "b", object("B")));
    assertThatThrownBy(() -> game("abstract class A {} enum B { X }").load(save))
        .hasMessageContainingAll(
            "A has objects in the save, but is now abstract", "B is now another kind of type");
  }

  @Test
  void addedFieldsTakeEveryKindOfDefault() throws Exception {
    byte[] save =
        game("class A {}").save(Map.of("a", object("A"), "b", object("A"), "c", object("A")));
    Release now =
        game(
            """
            enum Job { IDLE, SMITH } struct Size { w: int8; h: float32 = 1.5; }
            class A {
              on: bool = true; letter: char = 'é'; big: uint64 = 0xFFFF_FFFF_FFFF_FFFF; raw: bytes = [0xCA, 1];
              job: Job? = SMITH; size: Size = {w: -3}; grid: map<string, list<int8?>> = {"a": [1, null], "": []};
            }
            """);
    Instance expected =
        object(
            "A",
            "on",
            true,
            "letter",
            'é',
            "big",
            number("18446744073709551615"),
            "raw",
            List.of(number(-54), number(1)),
            "job",
            "SMITH",
            "size",
            Map.of("w", number(-3), "h", number(1.5)),
            "grid",
            List.of(List.of("a", Arrays.asList(number(1), null)), List.of("", List.of())));
    assertThat(now.load(save).values()).containsExactly(expected, expected, expected);
  }

  @Test
  void defaultsCountAgainstTheMemoryLimit() throws Exception {
    Map<String, Instance> objects = new HashMap<>();
    IntStream.range(0, 1000).forEach(i -> objects.put("o" + i, object("A")));
    byte[] save = game("class A {}").save(objects);
    Release now = game("class A { table: list<int64> = [" + "1, ".repeat(1000) + "]; }");
    assertThatThrownBy(() -> now.convert(save, false, losses, new Budget(1 << 20)))
        .isInstanceOf(LimitException.class);
  }

  @Test
  void aColumnThatNeedsNoChangeKeepsItsArray() throws Exception {
    ColumnGraph stored =
        Release.stored(game("class A { hp: int32; }").save(Map.of("a", object("A", "hp", 1))));
    Layouts now =
        new Layouts(game("class Base { @was(\"hp\") health: int32; } class A : Base {}").schema());
    ColumnGraph converted = Converter.convert(stored, now, false, losses, Release.budget());
    assertThat(((VectorColumn) converted.range("Base").columns()[0]).array())
        .isSameAs(((VectorColumn) stored.range("A").columns()[0]).array());
  }

  private static Release game(String declarations) throws SchemaException {
    return Release.first("schema Game version 0;\n" + declarations);
  }

  private static Map<String, Instance> haunted(Instance world) {
    return Map.of("main", world, "ann", object("Agent"), "ghost", object("Ghost"));
  }

  static Instance object(String type, Object... namesAndValues) {
    Map<String, Object> fields = new TreeMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return new Instance(type, fields);
  }
}
