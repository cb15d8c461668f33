package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.UnresolvedReferenceException;
import dev.savegraph.store.SaveStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class RegistryTest extends Fixture {
  private final Person ann = person(1, "Ann");
  private final Region north = region("n", ann);

  @Test
  void aLiveKeyCannotBeLoadedUntilItIsEvicted() {
    Region first = load(north);
    assertThatThrownBy(() -> load(region("s", person(1, "Twin"))))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessage(
            "the Person at Region.people[0] is already live as Thing 1;"
                + " evict it first, or use loadInto");
    live.evict(first);
    assertThat(live.size()).isZero();
    Region second = load(north);
    live.evict(first);
    assertThat(live.find(Thing.class, 1)).isSameAs(second.people.get(0));
  }

  @Test
  void objectsAreAddedAndRemovedByIdentity() {
    Badge badge = badge(1, "gold");
    live.add(badge);
    live.add(badge);
    assertThatThrownBy(() -> live.add(badge(1, "gold")))
        .hasMessage("another object is already live as Badge 1");
    assertThat(live.remove(badge(1, "gold"))).isFalse();
    assertThat(live.remove(badge)).isTrue();
    assertThatThrownBy(() -> live.add(new Deed())).hasMessageContaining("no class with a key");
  }

  @Test
  void addAllIsAllOrNothing() {
    north.people.add(person(1, "Twin"));
    assertThatThrownBy(() -> live.addAll(north)).isInstanceOf(InvalidGraphException.class);
    assertThat(live.size()).isZero();
  }

  @Test
  void evictionFollowsWhatASaveWouldHoldEvenInABrokenGraph() {
    ann.boss = person(2, "Boss");
    live.add(ann.boss);
    north.holders = new Holder[] {new Holder(person(3, "in a struct"))};
    List<Object> loop = new ArrayList<>(List.of(Map.of(person(4, "a key"), "text")));
    loop.add(new Holder(person(5, "in a boxed struct")));
    loop.add(loop);
    north.extra = loop;
    live.addAll(north);
    assertThat(live.size()).isEqualTo(6);

    north.people.add(null);
    ann.id = 77;
    script.beforeSave = person -> person.name = "hooked";
    live.evict(north);

    assertThat(live.size()).isEqualTo(1);
    assertThat(live.find(Person.class, 2)).isSameAs(ann.boss);
    assertThat(ann.name).isEqualTo("Ann");
  }

  @Test
  void whatTheCallerCannotReachIsNotRegistered() {
    byte[] bytes = plain.toBytes(new SaveData().put("main", north).put("other", person(2, "Bob")));
    live.evict(format.fromBytes(bytes, Region.class));
    assertThat(live.size()).isZero();
    SaveData data = format.read(bytes);
    assertThat(live.size()).isEqualTo(3);
    live.evict(data);
    assertThat(live.size()).isZero();
  }

  @Test
  void noFailedLoadChangesTheRegistryOrCallsBack() {
    List<Person> arrived = new ArrayList<>();
    live.whenLive(plain.linkTo(ann), arrived::add);
    north.nodes.add(new Node());
    byte[] good = plain.toBytes(north);
    byte[] damaged = good.clone();
    damaged[good.length / 2] ^= 1;
    ann.boss = person(2, "Away");
    byte[] unresolved = plain.toBytes(north);
    Script failing = new Script();
    failing.afterLoad = (person, context) -> Objects.requireNonNull(person.boss);

    refused(DamagedSaveException.class, () -> format.read(damaged));
    refused(UnresolvedReferenceException.class, () -> format.read(unresolved));
    refused(IncompatibleSaveException.class, () -> format.fromBytes(good, Person.class));
    refused(
        IncompatibleSaveException.class,
        () -> format.fromBytes(plain.toBytes(List.of(person(1, "Ann"))), Map.class));
    refused(BindingException.class, () -> format.withFactory(Node.class, s -> null).read(good));
    refused(BindingException.class, () -> format.withService(Script.class, failing).read(good));
    Node.REFUSES.set(true);
    assertThatThrownBy(() -> format.read(good))
        .hasMessageStartingWith("the constructor of the Node at Region.nodes[0] threw");
    Node.REFUSES.set(false);

    assertThat(live.size()).isZero();
    assertThat(arrived).isEmpty();
    Region loaded = format.fromBytes(good, Region.class);
    assertThat(arrived).isEqualTo(loaded.people);
  }

  @Test
  void aSlotWithTheWrongRootLeavesTheRegistryAlone() throws IOException {
    try (SaveStore slots = SaveStore.memory(format)) {
      slots.write("n", north);
      assertThatThrownBy(() -> slots.load("n", Person.class))
          .isInstanceOf(IncompatibleSaveException.class);
    }
    assertThat(live.size()).isZero();
  }

  private void refused(Class<?> failure, Runnable load) {
    assertThatThrownBy(load::run).isInstanceOf(failure);
    assertThat(live.size()).isZero();
  }

  @Test
  void ofRacingLoadsOfOneKeyExactlyOneWinsWhole() throws Exception {
    List<Callable<Region>> loads = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      byte[] bytes = plain.toBytes(region("r" + i, person(10 + i, "own"), person(1, "shared")));
      loads.add(() -> format.fromBytes(bytes, Region.class));
    }
    // All four pass the early check before any of them commits.
    Phaser inHooks = new Phaser(4);
    script.afterLoad = (person, context) -> inHooks.arriveAndAwaitAdvance();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Region> winners = new ArrayList<>();
    for (Future<Region> load : threads.invokeAll(loads)) {
      try {
        winners.add(load.get());
      } catch (ExecutionException e) {
        assertThat(e.getCause()).hasMessage("another object is already live as Thing 1");
      }
    }
    threads.shutdown();
    assertThat(winners).hasSize(1);
    assertThat(live.size()).isEqualTo(3);
    assertThat(live.find(Person.class, 1)).isSameAs(winners.get(0).people.get(1));
  }
}
