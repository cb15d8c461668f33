package dev.savegraph.integration.history;

import static dev.savegraph.integration.history.Branch.load;
import static dev.savegraph.integration.history.Branch.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicFields;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicLink;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.integration.harness.Workspace;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Links find the same objects after steps that change keys. */
class ChangedKeysTest {
  private static final String WORLD =
      """
      struct Debt { to: link<Person>; }
      class World { people: list<Person>; pets: list<Pet>; friends: list<link<Person>>;
        debts: map<link<Person>, Debt>; pet: link<Pet>?; king: crossref<Person>?; }
      """;
  private static final String PERSON = "class Person { key id: int32; name: string; }";
  private static final String PET = "class Pet { key id: int32; }";
  private static final Migration NOTHING = graph -> {};
  private static final Migration NEXT =
      graph -> graph.all("Person").forEach(p -> p.set("id", p.getInt("id") + 1));

  private static final Workspace WORKSPACE = new Workspace();
  private static final Branch FIRST = new Branch(WORKSPACE);
  private static SaveFormat old;
  private static SaveFormat recorded;
  private static SaveFormat unrecorded;

  @BeforeAll
  static void release() throws Exception {
    old = FIRST.release(1, WORLD + PERSON + PET);
    Branch main = FIRST.fork();
    main.release(2, WORLD + PERSON + PET);
    recorded = main.release(3, WORLD + PERSON + PET);
    unrecorded = new Branch(WORKSPACE).release(3, WORLD + PERSON + PET);
  }

  @AfterAll
  static void clean() {
    WORKSPACE.close();
  }

  private static byte[] town(Integer... friends) {
    return save(
        old,
        graph ->
            graph
                .root()
                .set(
                    "people",
                    List.of(
                        graph.create("Person").set("id", 1).set("name", "Ann"),
                        graph.create("Person").set("id", 2).set("name", "Bo")))
                .set("pets", List.of(graph.create("Pet").set("id", 1)))
                .set("pet", 1)
                .set("friends", friends)
                .set("debts", Map.of(1, graph.struct("Debt").with("to", 2))));
  }

  private static SaveFormat with(SaveFormat format, Migration first, Migration second) {
    return format.withMigration(1, first).withMigration(2, second);
  }

  private static List<Object> friends(DynamicObject world) {
    return world.<DynamicLink>getList("friends").stream().map(DynamicLink::key).toList();
  }

  @Test
  void linksFollowTheirTargetsThroughEachStep() {
    for (SaveFormat format : List.of(recorded, unrecorded)) {
      DynamicObject world = load(with(format, NEXT, NEXT), town(2, 1));

      assertThat(friends(world)).containsExactly(4L, 3L);
      var debt = world.<DynamicLink, DynamicFields>getMap("debts").entrySet().iterator().next();
      assertThat(debt.getKey().key()).isEqualTo(3L);
      assertThat(debt.getValue().getLink("to").key()).isEqualTo(4L);
      assertThat(world.getLink("pet").key()).isEqualTo(1L);
    }
  }

  @Test
  void aLinkThatTheStepSetsStaysAsItWasSet() {
    Migration both =
        graph -> {
          NEXT.migrate(graph);
          graph.root().set("friends", List.of(graph.link("Person", 2), 3, graph.link("Person", 8)));
        };

    assertThat(friends(load(with(unrecorded, both, NOTHING), town(1, 2, 7))))
        .containsExactly(2L, 3L, 8L);
  }

  @Test
  void aTargetThatIsAwayOrDeletedRefusesAKeyThatIsSet() {
    Migration compact =
        graph -> {
          graph.all("Person").get(0).delete();
          graph.all("Person").get(0).set("id", 1);
        };

    assertThatThrownBy(() -> with(recorded, NEXT, NOTHING).read(town(3)))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContainingAll("link to Person 3", "graph.replaceKeys(\"Person\"");
    assertThatThrownBy(() -> with(recorded, compact, NOTHING).read(town()))
        .hasMessageContaining("link to Person 1");
    Migration pets = graph -> graph.all("Pet").forEach(pet -> pet.set("id", 9));
    assertThat(friends(load(with(recorded, pets, NOTHING), town(3)))).containsExactly(3L);
  }

  @Test
  void replaceKeysReachesTargetsInOtherSaves() throws Exception {
    DynamicGraph edited = DynamicGraph.open(town(2, 3));
    edited.root().set("king", edited.outside("Person", 7));
    Migration next = graph -> graph.replaceKeys("Person", key -> (Long) key + 1);
    ByteArrayOutputStream upgraded = new ByteArrayOutputStream();
    with(recorded, next, next).upgrade(edited.toBytes(), upgraded);
    edited.replaceKeys("Person", key -> (Long) key + 2);

    for (byte[] save : List.of(upgraded.toByteArray(), edited.toBytes())) {
      DynamicGraph graph = DynamicGraph.open(save);
      assertThat(graph.all("Person")).map(DynamicObject::key).containsExactly(3L, 4L);
      assertThat(friends(graph.root())).containsExactly(4L, 5L);
      assertThat(graph.root().getObject("king").key()).isEqualTo(9L);
    }
  }

  @Test
  void linksFollowAKeyToAnotherFieldAndIntoAWiderScope() throws Exception {
    String named = "class Person { id: int32; key name: string; }";
    SaveFormat byName = FIRST.fork().release(2, WORLD + named + PET).withMigration(1, NOTHING);
    String beings = "class Being { key id: int32; } class Person : Being { name: string; }";
    SaveFormat shared =
        FIRST
            .fork()
            .release(2, WORLD + beings + "class Pet : Being {}")
            .withMigration(1, graph -> graph.all("Pet").forEach(pet -> pet.set("id", 101)));

    assertThat(friends(load(byName, town(2, 1)))).containsExactly("Bo", "Ann");
    assertThat(friends(load(shared, town(1, 7)))).containsExactly(1L, 7L);
    assertThat(load(shared, town()).getLink("pet").key()).isEqualTo(101L);
  }
}
