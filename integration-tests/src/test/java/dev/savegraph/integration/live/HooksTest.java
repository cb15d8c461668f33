package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.error.BindingException;
import dev.savegraph.error.LimitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HooksTest extends Fixture {
  @Test
  void eachSaveHookRunsOnceAndItsChangesAreSaved() {
    Region region = region("n");
    for (int id = 0; id < 700; id++) {
      region.people.add(person(id, "p"));
      region.things.add(region.people.get(id / 2));
    }
    script.beforeSave =
        person -> {
          person.name += "!";
          if (person.id < 700) {
            person.partner = person(person.id + 700, "new");
          }
        };

    assertThat(load(region).people)
        .hasSize(700)
        .allMatch(person -> person.name.equals("p!") && person.partner.name.equals("new!"));
  }

  @Test
  void whatAHookChangesInObjectsThatWereReadIsSaved() {
    Region region = region("n");
    for (int id = 0; id < 700; id++) {
      region.people.add(person(id, "p"));
    }
    Person first = region.people.get(0);
    script.beforeSave =
        person -> {
          region.name += "|";
          first.home = "told by " + person.id;
          if (person.id == 699) {
            region.people.add(0, person(700, "late"));
          }
        };
    region.name = "";

    Region loaded = load(region);

    assertThat(loaded.name).isEqualTo(region.name).hasSize(701);
    assertThat(loaded.people).hasSize(701);
    assertThat(loaded.people.get(1).home).isEqualTo("told by 700");
  }

  @Test
  void hooksThatNeverStopAddingHooksAreRefused() {
    Region region = region("n", person(0, "p"));
    script.beforeSave = person -> region.people.add(person(person.id + 1, "p"));

    assertThatThrownBy(() -> load(region))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("beforeSave hooks still add objects");
  }

  @Test
  void hooksKeepFreeFormValuesInTheirOwnMap() {
    List<Object> seen = new ArrayList<>();
    script.beforeSave =
        person -> person.notes.put("path", List.of(new Spot(1, 2), Map.of(person, 7L)));
    script.afterLoad = (person, context) -> seen.add(person.notes.remove("path"));

    Person ann = load(region("n", person(1, "Ann"))).people.get(0);

    assertThat(seen).containsExactly(List.of(new Spot(1, 2), Map.of(ann, 7L)));
    assertThat(ann.notes).isEmpty();
  }

  @Test
  void loadHooksRunForWhatIsHeldFirst() {
    Person a = person(1, "a");
    Person d = named(new Knight(), 4, "d");
    a.partner = named(new Knight(), 2, "b");
    a.partner.partner = a;
    a.notes.put("boxed", List.of(person(3, "c")));
    List<String> order = new ArrayList<>();
    script.afterLoad = (person, context) -> order.add(person.name);

    load(region("n", a, d, person(5, "e")));

    assertThat(order).containsExactly("b", "c", "a", "d", "e");
  }

  @Test
  void aLongChainOfHooksNeedsNoStack() {
    Person head = null;
    for (int id = 0; id < 100_000; id++) {
      Person next = person(id, "");
      next.partner = head;
      head = next;
    }
    int[] count = {0};
    script.afterLoad = (person, context) -> count[0] += person.id == count[0] ? 1 : 0;
    live.evict(load(region("n", head)));
    assertThat(count[0]).isEqualTo(100_000);
    assertThat(live.size()).isZero();
  }

  @Test
  void aLoadHookSeesFullSetsItsOwnLoadAndTheRegistry() {
    Person old = person(9, "Old");
    live.add(old);
    Region region = region("n", person(1, "Ann"));
    region.badges.add(badge(1, "gold"));
    List<Object> seen = new ArrayList<>();
    script.afterLoad =
        (person, context) -> {
          Region own = context.find(plain.link(Region.class, "n"));
          seen.add(own.badges.contains(badge(0, "gold")));
          seen.add(context.find(plain.linkTo(old)));
          seen.add(context.find(plain.link(Person.class, 8)));
          seen.add(live.find(Region.class, "n"));
          seen.add(context.version());
        };
    load(region);
    assertThat(seen).containsExactly(true, old, null, null, 3);
  }

  @Test
  void aFailingHookIsNamedWithItsPath() {
    Region region = region("n", person(1, "Ann"));
    byte[] bytes = plain.toBytes(region);
    assertThatThrownBy(() -> LiveSchema.FORMAT.toBytes(region))
        .isInstanceOf(BindingException.class)
        .hasMessageStartingWith("beforeSave of the Person at Region.people[0] threw")
        .hasMessageContaining("there is no service " + Script.class.getName());
    assertThatThrownBy(() -> LiveSchema.FORMAT.read(bytes))
        .hasMessageStartingWith("afterLoad of the Person at Region.people[0] threw")
        .hasCauseInstanceOf(BindingException.class);
  }
}
