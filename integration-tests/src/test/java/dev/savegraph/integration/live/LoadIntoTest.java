package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Factory;
import dev.savegraph.SaveData;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.SaveException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadIntoTest extends Fixture {
  private final Person ann = person(1, "Ann");
  private final Person bob = person(2, "Bob");
  private final Region north = region("n", ann, bob);

  @Test
  void keyedObjectsKeepTheirIdentityWithoutARegistry(@TempDir Path folder) throws IOException {
    ann.partner = bob;
    Node node = new Node();
    north.nodes.add(node);
    plain.save(north, folder.resolve("n"));
    List<Person> people = north.people;
    ann.name = null;
    ann.partner = null;
    ann.notes.put("later", 1);
    Collections.reverse(people);
    script.afterLoad = (person, context) -> person.home = "live " + context.wasLive(person);

    SaveData data = plain.loadInto(folder.resolve("n"), north);

    assertThat(data.get("main", Region.class)).isSameAs(north);
    assertThat(people).containsExactly(ann, bob);
    assertThat(ann.name).isEqualTo("Ann");
    assertThat(ann.home).isEqualTo("live true");
    assertThat(ann.partner).isSameAs(bob);
    assertThat(ann.notes).isEmpty();
    assertThat(north.nodes).hasSize(1).doesNotContain(node);
    assertThat(data.leftBehind()).containsExactly(node);
  }

  @Test
  void theRegistryFollowsWhatComesAndGoes() {
    north.people.add(person(3, "Dead"));
    byte[] bytes = plain.toBytes(north);
    Person born = person(4, "Born");
    north.people.set(2, born);
    live.addAll(north);
    north.people.remove(bob);
    bob.name = "only in the registry";
    List<Person> arrived = new ArrayList<>();
    live.whenLive(plain.link(Person.class, 3), arrived::add);

    assertThat(format.loadInto(bytes, north).leftBehind()).containsExactly(born);

    assertThat(north.people).containsExactly(ann, bob, live.find(Person.class, 3));
    assertThat(bob.name).isEqualTo("Bob");
    assertThat(arrived).containsExactly(north.people.get(2));
    assertThat(live.find(Person.class, 4)).isNull();
    assertThat(live.size()).isEqualTo(4);
  }

  @Test
  void anObjectOfAnotherClassIsReplacedOnlyIfTheRootHoldsIt() {
    byte[] bytes = plain.toBytes(north);
    Knight knight = named(new Knight(), 2, "Sir Bob");
    north.people.remove(bob);
    live.add(knight);
    assertThatThrownBy(() -> format.loadInto(bytes, north))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("Region.people[1] is Thing 2, which is live elsewhere");

    north.people.add(knight);
    assertThat(format.loadInto(bytes, north).leftBehind()).containsExactly(knight);
    assertThat(live.find(Person.class, 2))
        .isSameAs(north.people.get(1))
        .isExactlyInstanceOf(Person.class);
  }

  @Test
  void aRootTakesTheStoredKeyButNeverAnotherClass() {
    live.addAll(north);
    format.loadInto(plain.toBytes(region("s")), north);
    assertThat(live.find(Region.class, "s")).isSameAs(north);
    assertThat(live.size()).isEqualTo(1);

    assertThatThrownBy(() -> plain.loadInto(plain.toBytes(new Knight()), ann))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageStartingWith("the root \"main\" is stored as a Knight, but is live as a ");
    assertThatThrownBy(() -> plain.loadInto(plain.toBytes(List.of(1)), new ArrayList<>()))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aKeyThatIsLiveTwiceIsRefused() {
    byte[] bytes = plain.toBytes(north);
    live.add(person(1, "Registered twin"));
    assertThatThrownBy(() -> format.loadInto(bytes, north))
        .hasMessageStartingWith("two live objects are Thing 1");
    north.things.add(person(2, "Held twin"));
    assertThatThrownBy(() -> plain.loadInto(bytes, north))
        .hasMessageStartingWith("two live objects are Thing 2");
  }

  @Test
  void namedRootsAreUpdatedInPlace() {
    Node camera = new Node();
    SaveData data = new SaveData().put("camera", camera).put("party", List.of(ann)).put("n", 1);
    byte[] bytes = plain.toBytes(data);
    camera.size = 9;
    data.put("n", 2).put("later", bob);

    assertThat(plain.loadInto(bytes, data)).isSameAs(data);

    assertThat(data.names()).containsExactly("camera", "party", "n");
    assertThat(data.get("camera", Node.class)).isSameAs(camera);
    assertThat(camera.size).isZero();
    assertThat(data.get("party", Object.class)).isEqualTo(List.of(ann));
    assertThat(data.get("n", Integer.class)).isEqualTo(1);
    assertThat(data.leftBehind()).containsExactly(bob);
  }

  @Test
  void aLiveTargetThatTheSaveNamesStaysRegistered() {
    Person visitor = person(3, "Visitor");
    ann.boss = visitor;
    byte[] bytes = plain.toBytes(north);
    north.people.add(visitor);
    live.addAll(north);
    assertThat(format.loadInto(bytes, north).leftBehind()).isEmpty();
    assertThat(ann.boss).isSameAs(visitor).isSameAs(live.find(Person.class, 3));
  }

  @Test
  void aFactoryMayHandBackTheLiveObject() {
    Node node = new Node();
    north.nodes.add(node);
    byte[] bytes = plain.toBytes(north);
    node.size = 5;
    assertThat(plain.withFactory(Node.class, stored -> node).loadInto(bytes, north).leftBehind())
        .isEmpty();
    assertThat(north.nodes).containsExactly(node);
    assertThat(node.size).isZero();
  }

  @Test
  void setsFindObjectsWhoseHashesTheLoadChanges() {
    Badge first = badge(1, "a");
    Badge second = badge(2, "b");
    north.badges.addAll(List.of(first, second));
    plain.loadInto(plain.toBytes(withBadges(badge(1, "b"), badge(2, "c"))), north);
    assertThat(north.badges).containsExactly(first, second);
    assertThat(first.label).isEqualTo("b");
    assertThat(north.badges.contains(first) && north.badges.contains(second)).isTrue();
  }

  @Test
  void everyFailureLeavesEverySavedFieldAsItWas() {
    Region stored = withBadges(badge(1, "x"), badge(2, "X"));
    stored.people.addAll(List.of(person(1, "Other"), person(3, "Other"), person(4, "New")));
    stored.nodes.add(new Node());
    byte[] good = plain.toBytes(stored);
    stored.people.get(0).boss = person(99, "Away");
    byte[] unresolved = plain.toBytes(stored);
    north.badges.addAll(List.of(badge(1, "a"), badge(2, "b")));
    ann.notes.put("kept", List.of(bob));
    live.addAll(north);
    live.add(person(3, "only in the registry"));

    unchangedBy(() -> format.loadInto(Arrays.copyOf(good, good.length - 8), north));
    unchangedBy(() -> format.loadInto(unresolved, north));
    Factory<Node> meddler =
        unused -> {
          north.nodes.add(new Node());
          throw new IllegalStateException();
        };
    unchangedBy(() -> format.withFactory(Node.class, meddler).loadInto(good, north));
    script.afterLoad = (person, context) -> Objects.requireNonNull(person.boss);
    unchangedBy(() -> format.loadInto(good, north));
    script.afterLoad = (person, context) -> {};
    north.badges.forEach(badge -> assertThat(badge.label).isLowerCase());
    Badge.IGNORES_CASE.set(true);
    unchangedBy(() -> format.loadInto(good, north));
  }

  private void unchangedBy(Runnable load) {
    List<Object> all = List.of(north, live.find(Person.class, 3));
    byte[] before = plain.toBytes(all);
    assertThatThrownBy(load::run).isInstanceOf(SaveException.class);
    assertThat(plain.toBytes(all)).isEqualTo(before);
    assertThat(north.people).containsExactly(ann, bob);
    assertThat(north.badges.contains(badge(0, "a"))).isTrue();
    assertThat(live.size()).isEqualTo(6);
    assertThat(live.find(Person.class, 2)).isSameAs(bob);
  }

  private static Region withBadges(Badge... badges) {
    Region region = region("n");
    region.badges.addAll(List.of(badges));
    return region;
  }
}
