package dev.savegraph.integration.dynamic;

import static dev.savegraph.integration.harness.Reflection.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.Summary;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DynamicGraphTest {
  private static final Workspace WORKSPACE = new Workspace();
  private static SaveFormat format;

  private DynamicGraph graph;
  private DynamicObject world;
  private DynamicObject ann;
  private DynamicObject bob;

  @BeforeAll
  static void compile() throws SchemaException {
    String schema =
        """
        schema Town version 1;
        package hamlet;
        enum Job { IDLE, SMITH }
        struct Vec { x: float32; y: float32 = 2.5; }
        struct Bond { to: Person?; }
        interface Mortal;
        abstract class Item { key id: int32; }
        class Person : Item, Mortal {
          name: string; age: uint8 = 18; seed: uint64; job: Job; at: Vec;
          partner: Person?; home: crossref<House>?; mail: link<House>?; scores: array<int16>;
        }
        class King : Person { realm: string = "all"; }
        class House : Item { name: string; }
        class World {
          mayor: Person; people: list<Person>; seats: list<Person?>; line: queue<Person>;
          club: set<Person>; byName: map<string, Person>; bonds: list<Bond>; extra: any?;
        }
        """;
    format = WORKSPACE.build(schema).format();
  }

  @AfterAll
  static void clean() {
    WORKSPACE.close();
  }

  @BeforeEach
  void build() {
    graph = DynamicGraph.empty(format.schema());
    ann = graph.create("Person").set("id", 1).set("name", "Ann");
    bob = graph.create("King").set("id", 2).set("name", "Bob").set("partner", ann);
    ann.set("partner", bob);
    world = graph.create("World").set("mayor", ann).set("people", List.of(ann, bob));
    graph.roots().put("main", world);
  }

  private DynamicGraph reopened() {
    return DynamicGraph.open(graph.toBytes());
  }

  @Test
  void aGraphMadeFromNothingLoadsWithItsDefaults() {
    Object mayor = get(format.fromBytes(graph.toBytes(), Object.class), "mayor");

    assertThat(get(mayor, "age")).isEqualTo(18);
    assertThat(get(mayor, "at")).hasToString("Vec[x=0.0, y=2.5]");
    assertThat(get(get(mayor, "partner"), "realm")).isEqualTo("all");
    assertThat(get(get(mayor, "partner"), "partner")).isSameAs(mayor);
  }

  @Test
  void filesAndStreamsKeepTheSummaryAndThePacking(@TempDir Path folder) throws IOException {
    graph.summary().put("title", "Day 12");
    graph.setThumbnail(new byte[] {1, 2});
    graph.setPacked(true);
    graph.write(folder.resolve("a.sav"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    DynamicGraph.open(folder.resolve("a.sav")).write(out);

    assertThat(DynamicGraph.open(new ByteArrayInputStream(out.toByteArray())).isPacked()).isTrue();
    Summary summary = format.read(out.toByteArray()).summary();
    assertThat(summary.get("title")).isEqualTo("Day 12");
    assertThat(summary.thumbnail()).containsExactly(1, 2);
  }

  @Test
  void allFindsSubclassesAndInterfaces() {
    DynamicGraph opened = reopened();

    assertThat(opened.all("Person")).extracting(p -> p.get("name")).containsExactly("Ann", "Bob");
    assertThat(opened.all("Mortal")).hasSize(2);
    assertThat(opened.all("King")).hasSize(1);
    assertThat(opened.all("House")).isEmpty();
    assertThatThrownBy(() -> opened.all("Persn")).hasMessageContainingAll("\"Persn\"", "Person");
    assertThatThrownBy(() -> opened.all("Vec")).hasMessage("Vec is no class");
  }

  @Test
  void numbersAreExactOrRefused() {
    ann.set("age", 200L).set("seed", new BigInteger("18446744073709551615"));

    assertThat(ann.get("age")).isEqualTo(200);
    assertThat(ann.getDouble("age")).isEqualTo(200.0);
    assertThat(ann.getLong("seed")).isEqualTo(-1);
    assertThatThrownBy(() -> ann.getDouble("seed")).hasMessageContaining("Person.seed");
    assertThatThrownBy(() -> ann.set("age", 256))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessage("Person.age is 256, which does not fit the type uint8 (in Person 1)");
    assertThatThrownBy(() -> ann.set("age", 1.5)).hasMessageContaining("is 1.5");
    assertThatThrownBy(() -> ann.set("seed", -1)).hasMessageContaining("uint64");
    assertThatThrownBy(() -> graph.struct("Vec").with("x", 0.1)).hasMessageContaining("float32");
    assertThatThrownBy(() -> graph.struct("Vec").with("x", 16_777_217))
        .hasMessageContaining("float32");
    assertThatThrownBy(() -> ann.set("scores", List.of(1, 40_000)))
        .hasMessageContaining("scores[1]");
  }

  @Test
  void wrongNamesAndTypesAreRefused() {
    DynamicObject stranger = reopened().all("King").get(0);

    assertThatThrownBy(() -> ann.get("nam")).hasMessageStartingWith("Person has no field \"nam\"");
    assertThatThrownBy(() -> ann.set("realm", "x")).hasMessageContaining("no field");
    assertThatThrownBy(() -> ann.getInt("name")).hasMessageStartingWith("Person.name is \"Ann\"");
    assertThatThrownBy(() -> ann.set("name", null)).hasMessageContaining("not optional");
    assertThatThrownBy(() -> ann.set("job", "COOK")).hasMessageContaining("IDLE, SMITH");
    assertThatThrownBy(() -> ann.set("partner", world)).hasMessageContaining("is a World");
    assertThatThrownBy(() -> ann.set("partner", stranger)).hasMessageContaining("another graph");
    assertThatThrownBy(() -> graph.create("Item")).hasMessage("Item is abstract");
    assertThatThrownBy(() -> DynamicGraph.open(new byte[0])).isInstanceOf(NotASaveException.class);
  }

  @Test
  void aCollectionIsEditedInPlaceAndCheckedOnWriting() {
    world.getList("people").remove(bob);
    world.getMap("byName").put("b", bob);
    assertThat(reopened().root().getList("people")).hasSize(1);
    assertThat(reopened().root().getMap("byName")).containsOnlyKeys("b");

    world.getMap("byName").put("c", 7);
    assertThatThrownBy(graph::toBytes).hasMessageStartingWith("World.byName[\"c\"] is 7");
  }

  @Test
  void outsideObjectsAndLinksSurvive() {
    ann.set("home", graph.outside("House", 7)).set("mail", 8);
    bob.set("home", graph.outside("House", 7));

    List<DynamicObject> people = DynamicGraph.open(reopened().toBytes()).all("Person");

    DynamicObject home = people.get(0).getObject("home");
    assertThat(home).hasToString("outside House 7").isSameAs(people.get(1).get("home"));
    assertThat(people.get(0).getLink("mail").key()).isEqualTo(8L);
    assertThatThrownBy(() -> home.get("name")).hasMessageContaining("not in the save");
  }

  @Test
  void referencesToADeletedObjectGo() {
    world.set("seats", List.of(bob, ann)).set("line", List.of(bob, ann)).set("club", List.of(bob));
    world.set("byName", Map.of("b", bob)).set("extra", List.of(bob));
    world.set("bonds", List.of(graph.struct("Bond").with("to", bob)));
    graph.roots().put("king", bob);

    bob.delete();

    DynamicGraph opened = reopened();
    DynamicObject root = opened.root();
    DynamicObject left = root.getObject("mayor");
    assertThat(opened.all("Person")).containsExactly(left);
    assertThat(opened.roots()).containsOnlyKeys("main");
    assertThat(left.get("partner")).isNull();
    assertThat(root.getList("people")).containsExactly(left);
    assertThat(root.getList("line")).containsExactly(left);
    assertThat(root.getList("seats")).containsExactly(null, left);
    assertThat(root.getList("extra")).hasSize(1).containsOnlyNulls();
    assertThat(root.getSet("club")).isEmpty();
    assertThat(root.getMap("byName")).isEmpty();
    assertThat(root.<DynamicStruct>getList("bonds").get(0).get("to")).isNull();
  }

  @Test
  void aRequiredReferenceToADeletedObjectMustBeReplaced() {
    ann.delete();
    assertThatThrownBy(graph::toBytes).hasMessageStartingWith("World.mayor is null or deleted");

    world.set("mayor", bob);
    assertThat(reopened().root().getObject("mayor").get("name")).isEqualTo("Bob");
  }

  @Test
  void aChangeOfClassKeepsIdentityAndSharedFields() {
    ann.changeClass("King");
    assertThat(reopened().root().getObject("mayor").toString())
        .contains("King[id=1, name=\"Ann\"", "realm=\"all\"", "partner=King 2");

    bob.changeClass("House");
    assertThatThrownBy(graph::toBytes)
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("House");
  }

  @Test
  void aListThatHoldsItselfIsRefused() {
    List<Object> loop = new ArrayList<>();
    loop.add(loop);

    assertThatThrownBy(() -> world.set("extra", loop)).isInstanceOf(LimitException.class);
  }

  @Test
  void aLongChainNeedsNoStack() {
    DynamicObject last = ann;
    for (int id = 3; id <= 100_000; id++) {
      DynamicObject next = graph.create("Person").set("id", id);
      last.set("partner", next);
      last = next;
    }
    last.delete();

    assertThat(reopened().all("Person")).hasSize(99_999);
    assertThat(ann.toString()).contains("partner=Person 3");
  }
}
