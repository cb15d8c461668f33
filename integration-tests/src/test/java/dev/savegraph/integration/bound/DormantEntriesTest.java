package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.TreeSet;
import java.util.Vector;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A collection keeps its class and its order beside, and within, entries that were dormant. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable"})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DormantEntriesTest {
  @AutoClose private final Formats formats = new Formats(DormantEntriesTest.class);
  private SaveFormat older;
  private SaveFormat newer;

  private static class Person {
    int id;
  }

  private static final class Ghost extends Person {}

  private static final class Town {
    Map<Person, List<String>> bags = new LinkedHashMap<>();
    Map<String, Map<Person, Set<String>>> guilds;
    List<String> stock;
    Object anything;
  }

  @BeforeAll
  void build() throws SchemaException {
    String types =
        """
        #class Person { key id: int32; }
        #class Town {
          bags: map<Person, list<string>>; guilds: map<string, map<Person, set<string>>>?;
          stock: list<string>?; anything: any?;
        }
        """;
    older = formats.of(types).withUnknownDataKept();
    newer = formats.of(types + "#class Ghost : Person {}");
  }

  private static Person person(int id) {
    Person person = id < 0 ? new Ghost() : new Person();
    person.id = id;
    return person;
  }

  /** The older build plays, saves, and loads and saves once more. */
  private Town played(Town town, Consumer<Town> play) {
    Town loaded = older.fromBytes(newer.toBytes(town), Town.class);
    play.accept(loaded);
    return newer.fromBytes(older.toBytes(Formats.copy(older, loaded)), Town.class);
  }

  private static Map<Integer, Class<?>> classes(Object map) {
    Map<Integer, Class<?>> classes = new LinkedHashMap<>();
    ((Map<?, ?>) map).forEach((key, value) -> classes.put(((Person) key).id, value.getClass()));
    return classes;
  }

  @Test
  void aLiveEntryBecomesSharedBehindADormantOne() {
    Town town = new Town();
    town.bags.put(person(-1), new Vector<>());
    town.bags.put(person(1), new ArrayList<>());

    Town back = played(town, it -> it.stock = it.bags.values().iterator().next());

    assertThat(classes(back.bags)).isEqualTo(classes(town.bags));
    assertThat(List.copyOf(back.bags.values()).get(1)).isSameAs(back.stock);
  }

  @Test
  void theOnlyEntriesOfANestedMapKeepTheirComparator() {
    Map<Person, Set<String>> guild = new LinkedHashMap<>();
    guild.put(person(-1), new TreeSet<>(Comparator.reverseOrder()));
    guild.put(person(-2), new TreeSet<>(Comparator.reverseOrder()));
    Town town = new Town();
    town.guilds = new LinkedHashMap<>(Map.of("smiths", Collections.synchronizedMap(guild)));

    Town back = played(town, it -> it.guilds.get("smiths").put(person(1), new LinkedHashSet<>()));

    List<Set<String>> ranks = new ArrayList<>(back.guilds.get("smiths").values());
    ranks.forEach(set -> set.addAll(List.of("a", "b")));
    assertThat(ranks.stream().map(Object::toString))
        .containsExactlyInAnyOrder("[b, a]", "[b, a]", "[a, b]");
    assertThat(back.guilds.get("smiths")).hasSameClassAs(town.guilds.get("smiths"));
  }

  @Test
  @SuppressWarnings("unchecked")
  void eachValueKeepsItsClassThroughRandomPlay() {
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      Town town = new Town();
      Map<Person, List<String>> bags = town.bags;
      boolean isInAny = random.nextBoolean();
      if (isInAny) {
        bags = new LinkedHashMap<>();
        town.anything = new Vector<>(List.of(bags));
      }
      int kinds = 1 + random.nextInt(4);
      for (int id = 1 + random.nextInt(5); id > 0; id--) {
        bags.put(person(random.nextBoolean() ? id : -id), bag(random.nextInt(kinds)));
      }
      Map<Integer, Class<?>> expected = classes(bags);

      Town back =
          played(
              town,
              it -> {
                Map<Person, List<String>> live =
                    isInAny ? ((List<Map<Person, List<String>>>) it.anything).get(0) : it.bags;
                live.keySet()
                    .removeIf(key -> random.nextInt(3) == 0 && expected.remove(key.id) != null);
                for (int id = 10 + random.nextInt(3); id > 10; id--) {
                  live.put(person(id), bag(random.nextInt(4)));
                }
                expected.putAll(classes(live));
              });

      assertThat(classes(isInAny ? ((List<?>) back.anything).get(0) : back.bags))
          .isEqualTo(expected);
    }
  }

  private static List<String> bag(int kind) {
    return List.<List<String>>of(
            new Vector<>(), new ArrayList<>(), new LinkedList<>(), new Stack<>())
        .get(kind);
  }

  @Test
  void aDormantEntryThatSharesItsValueIsRefused() {
    Town town = new Town();
    town.stock = new ArrayList<>();
    town.bags.put(person(-1), town.stock);

    assertThatThrownBy(() -> older.read(newer.toBytes(town)))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("Town.bags has an unknown entry whose collection is shared");
  }
}
