package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.Vector;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Notes stay true when entries leave a collection, and when the type of a field changes. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable", "NonApiType"})
class ConvertedNotesTest {
  private static final String TOWN =
      """
      #class Person { key id: int32; }
      #class Town { people: list<Person>; bags: map<%s, list<string>>; stock: list<string>?; }
      """;

  @AutoClose private final Formats formats = new Formats(ConvertedNotesTest.class);

  private static class Person {
    int id;
  }

  private static final class Ghost extends Person {}

  private static final class Town {
    List<Person> people = new ArrayList<>();
    Map<Person, List<String>> bags = new LinkedHashMap<>();
    List<String> stock;

    void settle(List<String> bag) {
      Person person = new Person();
      person.id = bags.size() + 1;
      people.add(person);
      bags.put(person, bag);
    }
  }

  /** The first key is held by nothing else, and the later values have notes by their position. */
  private static Town townWith(Person stranger) {
    Town town = new Town();
    town.stock = new Vector<>(List.of("salt"));
    town.bags.put(stranger, new LinkedList<>());
    town.settle(town.stock);
    town.settle(new ArrayList<>());
    return town;
  }

  private static void assertLacksOnlyTheStranger(SaveFormat format, byte[] save) {
    Town town = format.read(save).get("main", Town.class);
    assertThat(town.bags.keySet()).containsExactlyElementsOf(town.people);
    assertThat(town.bags.get(town.people.get(0))).isInstanceOf(Vector.class).isSameAs(town.stock);
    assertThat(town.bags.get(town.people.get(1))).isExactlyInstanceOf(ArrayList.class);
  }

  @Test
  void anEntryWithAClearedWeakKeyLeaves() throws SchemaException {
    SaveFormat format = formats.of(TOWN.formatted("weak<Person>"));

    assertLacksOnlyTheStranger(format, format.toBytes(townWith(new Person())));
  }

  @Test
  void aSaveIsRefusedIfOnlyClearedEntriesHaveTheItems() throws SchemaException {
    SaveFormat format = formats.of(TOWN.formatted("weak<Person>"));
    Town town = new Town();
    List<String> large = new ArrayList<>(Collections.nCopies(5000, "salt"));
    for (int i = 0; i < 6; i++) {
      town.settle(large);
    }
    town.people.remove(0);
    assertThat(Formats.copy(format, town).bags.values()).hasSize(5).allMatch(large::equals);

    town.people.subList(0, 3).clear();
    assertThatThrownBy(() -> format.toBytes(town))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("Town.bags shares a large value");
  }

  @Test
  void anEntryWithAMissingTargetLeaves() throws SchemaException {
    SaveFormat format = formats.of(TOWN.formatted("crossref<Person>")).withOutsideTargets();

    assertLacksOnlyTheStranger(
        format.withMissingTargetsSkipped(), format.toBytes(townWith(new Person())));
  }

  @Test
  void anEntryOfARemovedClassLeaves() throws SchemaException {
    String town = TOWN.formatted("Person");
    byte[] save = formats.of(town + "#class Ghost : Person {}").toBytes(townWith(new Ghost()));

    assertLacksOnlyTheStranger(formats.of(town + "removed Ghost;"), save);
  }

  @Test
  void aClassThatBecomesGeneratedLosesNoItems() throws SchemaException {
    String camp = "#class Camp { tents: list<Tent>; } #class Tent { food: list<string>?; }";
    Camp saved = new Camp();
    List<String> large = new ArrayList<>(Collections.nCopies(5000, "salt"));
    for (int i = 0; i < 6; i++) {
      saved.tents.add(new Tent());
      saved.tents.get(i).food = large;
    }
    byte[] save = formats.of(camp).toBytes(saved);
    SaveFormat generated = formats.of(camp.replace("#", ""));
    SaveFormat migrating =
        formats.of("migration Copy; " + camp.replace("#", "")).withMigration("Copy", graph -> {});

    assertThatThrownBy(() -> generated.read(save))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("Tent.food has items that only its side field leads to");
    assertThat(DynamicGraph.open(migrating.toBytes(migrating.read(save))).all("Tent"))
        .hasSize(6)
        .allMatch(tent -> large.equals(tent.getList("food")));
  }

  private static final class Camp {
    List<Tent> tents = new ArrayList<>();
  }

  private static final class Tent {
    List<String> food;
  }

  private static final class Tile {
    static final Tile WALL = new Tile();
    final Person mason = new Person();
  }

  @Test
  void aPartOfAConstantIsFoundAfterItsFieldIsRenamed() throws SchemaException {
    String types = TOWN.formatted("Person") + "#class Tile { %s: Person; }";
    Town town = new Town();
    town.people.add(Tile.WALL.mason);
    byte[] save = formats.of(types.formatted("@java(\"mason\") builder")).toBytes(town);

    Town loaded =
        formats.of(types.formatted("@was(\"builder\") mason")).fromBytes(save, Town.class);

    assertThat(loaded.people).containsExactly(Tile.WALL.mason);
  }

  private static final class Before {
    Set<String> hashed = new HashSet<>(List.of("a"));
    Set<String> sealed = Collections.unmodifiableSet(new TreeSet<>(List.of("b")));
    List<String> fixed = List.of("c");
    List<String> view = Arrays.asList("d");
    List<String> one = new Vector<>(List.of("e"));
    List<String> other = one;
  }

  private static final class After {
    List<String> hashed;
    List<String> sealed;
    Deque<String> fixed;
    ArrayList<String> view;
    Deque<String> one;
    Deque<String> other;
  }

  @Test
  void aFieldWhoseTypeCannotHoldTheNotedClassLoadsAsThatTypeImplies() throws SchemaException {
    String fields =
        " { hashed: %1$s<string>; sealed: %1$s<string>; fixed: %2$s<string>; view: list<string>;"
            + " one: %2$s<string>; other: %2$s<string>; }";
    byte[] save =
        formats.of("#class Before" + fields.formatted("set", "list")).toBytes(new Before());

    After after =
        formats
            .of("@was(\"Before\") #class After" + fields.formatted("list", "queue"))
            .fromBytes(save, After.class);

    assertThat(List.of(after.hashed, after.sealed, after.fixed, after.view, after.one))
        .hasToString("[[a], [b], [c], [d], [e]]");
    assertThat(after.other).isSameAs(after.one);
  }
}
