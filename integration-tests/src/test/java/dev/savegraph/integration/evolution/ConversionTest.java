package dev.savegraph.integration.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.Loss;
import dev.savegraph.integration.evolution.World.Box;
import dev.savegraph.integration.evolution.World.Instance;
import dev.savegraph.integration.evolution.World.Ref;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What the conformance cases leave to each implementation: the wording of a refusal, and the memory
 * that a conversion takes.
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
