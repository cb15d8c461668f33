package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Link;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LinkTest extends Fixture {
  private final Person ann = person(1, "Ann");
  private final Person bob = person(2, "Bob");

  @Test
  void linksAreEqualWhenTheyNameTheSameObject() {
    Link<Person> link = plain.linkTo(ann);
    assertThat(Set.of(link))
        .isEqualTo(Set.of(plain.link(Thing.class, 1L)))
        .isEqualTo(Set.of(format.link(Knight.class, 1)));
    assertThat(link).isNotEqualTo(plain.link(Person.class, 2));
    assertThat(link).isNotEqualTo(plain.link(Badge.class, 1));
    assertThat(link).isNotEqualTo(plain.link(Region.class, "1"));
  }

  @Test
  void aLinkInAnAnyIsRefusedWithTheWayOut() {
    assertThatThrownBy(() -> plain.toBytes(List.of(plain.linkTo(ann))))
        .hasMessageEndingWith("wrap it in a struct");
  }

  @Test
  void aLinkThatCouldNameNothingIsRefused() {
    assertThatThrownBy(() -> plain.link(Person.class, "1"))
        .hasMessageContaining("int32, not \"1\"");
    assertThatThrownBy(() -> plain.link(Entity.class, 1)).hasMessageContaining("no class with");
  }

  @Test
  void aLinkOutlivesItsTargetsAbsence() {
    ann.idol = plain.linkTo(bob);
    ann.debts.put(plain.linkTo(bob), 5);
    Region once = plain.fromBytes(plain.toBytes(region("n", ann)), Region.class);
    Person loaded = load(once).people.get(0);
    assertThat(loaded.debts.get(plain.linkTo(bob))).isEqualTo(5);
    assertThat(live.find(loaded.idol)).isNull();
    for (int visit = 0; visit < 2; visit++) {
      Region south = load(region("s", bob));
      assertThat(live.find(loaded.idol)).isSameAs(south.people.get(0));
      live.evict(south);
      assertThat(live.find(loaded.idol)).isNull();
    }
  }

  @Test
  void aCallbackRunsOnceWhenATargetOfItsClassArrives() {
    List<String> calls = new ArrayList<>();
    live.whenLive(plain.linkTo(bob), person -> calls.add("early " + live.size()));
    live.whenLive(plain.link(Thing.class, 2), thing -> calls.add("cancelled")).cancel();
    live.whenLive(plain.link(Chest.class, 2), chest -> calls.add("chest"));

    Region south = load(region("s", bob));
    live.whenLive(plain.linkTo(bob), person -> calls.add("late " + person.name));
    assertThat(live.find(Chest.class, 2)).isNull();
    live.evict(south);
    live.evict(load(south));
    live.add(named(new Chest(), 2, ""));

    assertThat(calls).containsExactly("early 2", "late Bob", "chest");
  }

  @Test
  void aCallbackThatThrowsCostsNeitherTheLoadNorTheOtherCallbacks() throws InterruptedException {
    List<Object> events = new ArrayList<>();
    live.whenLive(plain.linkTo(bob), person -> Objects.requireNonNull(person.boss, "no boss"));
    live.whenLive(plain.linkTo(bob), person -> events.add(person.name));
    Thread thread = new Thread(() -> events.add(load(region("s", bob)).code));
    thread.setUncaughtExceptionHandler((unused, e) -> events.add(e.getMessage()));
    thread.start();
    thread.join();
    assertThat(events).containsExactly("no boss", "Bob", "s");
  }

  @Test
  void theBoundaryCheckGivesThePathToANeighbour() {
    SaveFormat bounded =
        plain.withBoundary(Region.class, r -> r.code).withBoundary(Person.class, p -> p.home);
    Region north = region("n", person(3, "Cy"), ann);
    north.things.add(named(new Chest(), 9, "has no rule"));
    bob.home = "s";
    ann.boss = bob;
    ann.idol = plain.linkTo(bob);
    assertThat(bounded.toBytes(north)).isEqualTo(plain.toBytes(north));

    ann.partner = bob;
    assertThatThrownBy(() -> bounded.toBytes(north))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessage(
            "the Person at Region.people[1].partner belongs to \"s\", but this is a save of \"n\";"
                + " refer to it by a link or a crossref");
  }
}
