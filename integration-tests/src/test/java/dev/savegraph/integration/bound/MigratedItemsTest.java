package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What lies in a collection keeps its class and its sharing while steps move the entries. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable", "UnusedNestedClass"})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MigratedItemsTest {
  @AutoClose private final Formats formats = new Formats(MigratedItemsTest.class);
  private SaveFormat first;
  private SaveFormat second;

  private static final class Person {
    int id;
  }

  private static class Town {
    List<Set<String>> guilds;
    Map<String, Set<String>> named;
    Map<Person, List<Person>> friends;
    List<Person> crowd;
    Set<String> ranks;
    Object anything;
  }

  private static final class City extends Town {}

  @BeforeAll
  void build() throws SchemaException {
    String types =
        """
        #class Person { key id: int32; } #class City : Town {}
        #class Town {
          guilds: list<set<string>>?; named: map<string, set<string>>?; ranks: set<string>?;
          friends: map<Person, list<Person>>?; crowd: list<Person>?; anything: any?;
        }
        """;
    first = formats.of(types);
    second = formats.of("migration Step; " + types);
  }

  private static Set<String> backwards() {
    Set<String> set = new TreeSet<>(Comparator.reverseOrder());
    set.addAll(List.of("a", "b"));
    return set;
  }

  private static Town town() {
    Town town = new Town();
    town.guilds = new ArrayList<>(List.of(backwards(), new LinkedHashSet<>(List.of("a", "b"))));
    town.named = new LinkedHashMap<>(Map.of("old", backwards()));
    return town;
  }

  private Town migrated(Town town, Migration step) {
    return second.withMigration("Step", step).fromBytes(first.toBytes(town), Town.class);
  }

  private List<String> guildsAfter(Migration step) {
    return migrated(town(), step).guilds.stream()
        .map(it -> it.getClass().getSimpleName() + it)
        .toList();
  }

  @Test
  void equalItemsChangePlaces() {
    for (Migration step :
        List.<Migration>of(
            graph -> Collections.reverse(graph.root().getList("guilds")),
            graph -> Collections.reverse(graph.root().changeClass("City").getList("guilds")),
            graph -> {
              Collections.reverse(graph.root().getList("guilds"));
              graph.root().changeClass("City");
            },
            graph -> {
              List<Object> guilds = graph.root().getList("guilds");
              graph.root().set("guilds", List.of(guilds.get(1), guilds.get(0)));
            })) {
      assertThat(guildsAfter(step)).containsExactly("LinkedHashSet[a, b]", "TreeSet[b, a]");
    }
  }

  @Test
  void itemsAreAddedAndEdited() {
    assertThat(
            guildsAfter(
                graph -> {
                  List<Set<String>> guilds = graph.root().getList("guilds");
                  guilds.get(0).add("c");
                  guilds.add(0, Set.of("z"));
                }))
        .containsExactly("LinkedHashSet[z]", "TreeSet[c, b, a]", "LinkedHashSet[a, b]");
  }

  @Test
  void aValueGetsAnotherKeyOrAFieldOfItsOwn() {
    UUID id = new UUID(1, 2);
    Town before = town();
    before.anything = new LinkedHashMap<>(Map.of("old", id));

    Town town =
        migrated(
            before,
            graph -> {
              for (String field : List.of("named", "anything")) {
                Map<String, Object> map = graph.root().getMap(field);
                map.put("new", map.remove("old"));
              }
              graph.root().set("ranks", graph.root().getList("guilds").remove(0));
            });

    assertThat(town.named.get("new")).isInstanceOf(TreeSet.class).containsExactly("b", "a");
    assertThat(town.anything).isEqualTo(Map.of("new", id));
    assertThat(town.ranks).isInstanceOf(TreeSet.class).containsExactly("b", "a");
    assertThat(town.guilds.get(0)).isInstanceOf(LinkedHashSet.class);
  }

  @Test
  void oneThatMovesIntoAnotherCollectionKeepsItsClass() {
    for (Migration step :
        List.<Migration>of(
            graph -> graph.root().getMap("named").put("new", firstGuild(graph)),
            graph -> graph.root().set("named", Map.of("new", firstGuild(graph))),
            graph -> {
              graph.root().getMap("named").put("new", firstGuild(graph));
              graph.root().changeClass("City");
            },
            graph -> {
              Map<String, Object> named = graph.root().getMap("named");
              named.put("new", firstGuild(graph));
              graph.root().set("named", named);
            })) {
      for (Map<String, Set<String>> named :
          List.of(
              town().named,
              new LinkedHashMap<String, Set<String>>(),
              Collections.synchronizedMap(new TreeMap<String, Set<String>>()))) {
        Town before = town();
        before.named = named;

        Town town = migrated(before, step);
        town.named.get("new").add("c");

        assertThat(town.named).hasSameClassAs(named);
        assertThat(town.named.get("new")).containsExactly("c", "b", "a");
        assertThat(town.guilds).singleElement().isInstanceOf(LinkedHashSet.class);
      }
    }
  }

  private static Object firstGuild(DynamicGraph graph) {
    return graph.root().getList("guilds").remove(0);
  }

  @Test
  void oneThatMovesDeeperIsStillShared() {
    Town before = new Town();
    before.crowd = new Vector<>(List.of(new Person()));
    before.friends = new LinkedHashMap<>(Map.of(new Person(), before.crowd));
    before.crowd.get(0).id = 1;

    Town town =
        migrated(
            before,
            graph -> {
              Object friends = graph.root().getMap("friends").values().iterator().next();
              graph.root().set("anything", List.of(Map.of("k", friends)));
            });

    Map<?, ?> map = (Map<?, ?>) ((List<?>) town.anything).get(0);
    assertThat(map.get("k")).isInstanceOf(Vector.class).isSameAs(town.crowd);
  }

  @Test
  void oneThatMovesWithinItsFieldKeepsItsClass() {
    Town before = new Town();
    before.anything = List.of(new ArrayList<>(List.of(backwards())), new ArrayList<>());

    Town town =
        migrated(
            before,
            graph -> {
              List<List<Object>> shelves = graph.root().getList("anything");
              shelves.get(1).add(shelves.get(0).remove(0));
            });

    List<?> shelf = (List<?>) ((List<?>) town.anything).get(1);
    assertThat(shelf.get(0)).isInstanceOf(TreeSet.class).hasToString("[b, a]");
  }

  @Test
  void theValueOfADeletedObjectBecomesAnItem() {
    Town gone = new Town();
    gone.ranks = backwards();
    Town before = town();
    before.anything = gone;

    Town town =
        migrated(
            before,
            graph -> {
              DynamicObject other = graph.root().getObject("anything");
              graph.root().getList("guilds").add(other.get("ranks"));
              other.delete();
            });

    assertThat(town.guilds.get(2)).isInstanceOf(TreeSet.class).containsExactly("b", "a");
  }

  @Test
  void aCollectionThatHoldsItselfIsRefused() {
    Migration step =
        graph -> {
          List<Object> loop = new ArrayList<>(List.of(firstGuild(graph)));
          loop.add(loop);
          graph.root().set("anything", loop);
        };

    assertThatThrownBy(() -> migrated(town(), step))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("a value holds itself");
  }

  @Test
  void aDeletedObjectLeavesAsAKeyAndAsAnItem() {
    Person gone = new Person();
    Person stays = new Person();
    stays.id = 1;
    Town before = new Town();
    before.crowd = new Vector<>(List.of(gone, stays));
    before.friends = new LinkedHashMap<>();
    before.friends.put(gone, new ArrayList<>());
    before.friends.put(stays, before.crowd);

    Town town =
        migrated(
            before,
            graph -> {
              graph.root().<DynamicObject>getList("crowd").get(0).delete();
              graph.replaceKeys("Person", id -> (Long) id + 5);
            });

    assertThat(town.crowd).isInstanceOf(Vector.class).extracting(it -> it.id).containsExactly(6);
    assertThat(town.friends.values()).singleElement().isSameAs(town.crowd);
  }

  @Test
  void aStepIsRefusedIfNothingTellsWhichItemHasTheNote() {
    Migration step = graph -> graph.root().set("guilds", List.of(Set.of("z")));

    assertThatThrownBy(() -> guildsAfter(step))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContainingAll("Town.guilds has lost and gained collections", "$guilds");
    assertThat(
            guildsAfter(
                graph -> {
                  graph.root().set("$guilds", null);
                  step.migrate(graph);
                }))
        .containsExactly("LinkedHashSet[z]");
  }
}
