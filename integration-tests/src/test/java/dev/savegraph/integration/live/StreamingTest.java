package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Link;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.SaveException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Streams regions in and out at random, beside a model that only knows numbers. */
class StreamingTest {
  private static final List<String> CODES = List.of("a", "b", "c");

  enum Action {
    LOAD,
    LOAD_ALL,
    FAIL_TO_LOAD,
    EVICT,
    SAVE,
    REVERT,
    BIRTH,
    DEATH,
    LEND,
    MOVE,
    WAIT
  }

  record Step(Action action, int region, int first, int second) {}

  @Provide
  Arbitrary<List<Step>> steps() {
    Arbitrary<Integer> pick = Arbitraries.integers().between(0, 30);
    return Combinators.combine(
            Arbitraries.of(Action.class), Arbitraries.integers().between(0, 2), pick, pick)
        .as(Step::new)
        .list()
        .ofMinSize(20)
        .ofMaxSize(120);
  }

  @Property(tries = 200, seed = "5")
  void noLinkIsLostAndNoObjectDoubled(@ForAll("steps") List<Step> steps) {
    World world = new World();
    for (Step step : steps) {
      world.take(step);
      world.check();
    }
    world.take(new Step(Action.LOAD_ALL, 0, 0, 0));
    world.check();
  }

  private static final class World extends Fixture {
    private final Map<String, Region> loaded = new TreeMap<>();
    private final Map<String, byte[]> files = new HashMap<>();

    /** For each region, for each person in it, what is owed to whom; now and as last saved. */
    private final Map<String, Map<Integer, Map<Long, Integer>>> model = new HashMap<>();

    private final Map<String, Map<Integer, Map<Long, Integer>>> saved = new HashMap<>();
    private final List<Integer> awaited = new ArrayList<>();
    private int nextId;

    World() {
      for (String code : CODES) {
        loaded.put(code, region(code));
        model.put(code, new HashMap<>());
        live.addAll(loaded.get(code));
        birth(code);
        birth(code);
        save(code);
      }
    }

    void take(Step step) {
      String code = CODES.get(step.region);
      Region region = loaded.get(code);
      Person person =
          region == null || region.people.isEmpty()
              ? null
              : region.people.get(step.first % region.people.size());
      int anyId = step.second % nextId;
      switch (step.action) {
        case LOAD ->
            loaded.computeIfAbsent(code, c -> format.fromBytes(files.get(c), Region.class));
        case LOAD_ALL -> loadAll();
        case FAIL_TO_LOAD -> failToLoad(code, region);
        case WAIT -> {
          awaited.add(anyId);
          live.whenLive(
              plain.link(Person.class, anyId),
              arrived -> assertThat(awaited.remove(Integer.valueOf(arrived.id))).isTrue());
        }
        default -> {
          if (region != null) {
            edit(step, region, person, anyId);
          }
        }
      }
    }

    private void edit(Step step, Region region, Person person, int anyId) {
      String code = region.code;
      Region other = loaded.get(CODES.get(step.second % CODES.size()));
      if (step.action == Action.SAVE) {
        save(code);
      } else if (step.action == Action.EVICT) {
        save(code);
        live.evict(loaded.remove(code));
      } else if (step.action == Action.REVERT) {
        List<Person> before = new ArrayList<>(region.people);
        before.removeAll(format.loadInto(files.get(code), region).leftBehind());
        model.put(code, copy(saved.get(code)));
        assertThat(region.people.containsAll(before)).isTrue();
      } else if (step.action == Action.BIRTH || person == null) {
        birth(code);
      } else if (step.action == Action.DEATH) {
        region.people.remove(person);
        assertThat(live.remove(person)).isTrue();
        model.get(code).remove(person.id);
      } else if (step.action == Action.LEND) {
        person.debts.merge(plain.link(Thing.class, anyId), 1, Integer::sum);
        model.get(code).get(person.id).merge((long) anyId, 1, Integer::sum);
      } else if (other != null) {
        region.people.remove(person);
        other.people.add(person);
        model.get(other.code).put(person.id, model.get(code).remove(person.id));
        save(other.code);
        save(code);
      }
    }

    private void loadAll() {
      byte[][] away =
          CODES.stream().filter(c -> !loaded.containsKey(c)).map(files::get).toArray(byte[][]::new);
      for (SaveData data : format.readTogether(away)) {
        Region region = data.get("main", Region.class);
        loaded.put(region.code, region);
      }
    }

    private void failToLoad(String code, Region region) {
      if (!saved.get(code).isEmpty()) {
        SaveFormat failing = LiveSchema.FORMAT.withRegistry(live);
        assertThatThrownBy(() -> failing.read(files.get(code))).isInstanceOf(SaveException.class);
        Region target = region == null ? new Region() : region;
        assertThatThrownBy(() -> failing.loadInto(files.get(code), target))
            .isInstanceOf(BindingException.class);
      }
    }

    private void birth(String code) {
      Person person = person(nextId++, "");
      loaded.get(code).people.add(person);
      live.add(person);
      model.get(code).put(person.id, new HashMap<>());
    }

    private void save(String code) {
      files.put(code, format.toBytes(loaded.get(code)));
      saved.put(code, copy(model.get(code)));
    }

    private static Map<Integer, Map<Long, Integer>> copy(Map<Integer, Map<Long, Integer>> people) {
      Map<Integer, Map<Long, Integer>> copy = new HashMap<>();
      people.forEach((id, debts) -> copy.put(id, new HashMap<>(debts)));
      return copy;
    }

    void check() {
      Map<Long, Person> present = new HashMap<>();
      for (Region region : loaded.values()) {
        Map<Integer, Map<Object, Integer>> actual = new HashMap<>();
        for (Person person : region.people) {
          assertThat(present.put((long) person.id, person)).isNull();
          actual.put(person.id, new HashMap<>());
          person.debts.forEach((link, sum) -> actual.get(person.id).put(link.key(), sum));
        }
        assertThat(actual).isEqualTo(model.get(region.code));
      }
      assertThat(live.size()).isEqualTo(present.size() + loaded.size());
      for (Person person : present.values()) {
        assertThat(live.find(Person.class, person.id)).isSameAs(person);
        assertThat(awaited.contains(person.id)).isFalse();
        for (Link<Thing> link : person.debts.keySet()) {
          assertThat(live.find(link)).isSameAs(present.get((Long) link.key()));
        }
      }
    }
  }
}
