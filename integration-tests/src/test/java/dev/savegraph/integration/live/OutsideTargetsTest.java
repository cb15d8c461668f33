package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.Snapshot;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.InvalidGraphException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A save is refused unless something vouches for the target of each cross reference. */
class OutsideTargetsTest extends Fixture {
  private final Person ann = person(1, "Ann");
  private final Person bob = person(2, "Bob");
  private final Region north = region("n", ann);
  private final Region south = region("s", bob);
  private final SaveFormat registered = strict.withRegistry(live);

  @BeforeEach
  void crossTheBorder() {
    ann.boss = bob;
  }

  @Test
  void aTargetThatHasLeftTheWorldFailsTheSaveWithItsPath() {
    north.people.add(bob);
    assertThat(strict.fromBytes(strict.toBytes(north), Region.class).people.get(0).boss.name)
        .isEqualTo("Bob");
    north.people.remove(bob);
    assertThatThrownBy(() -> strict.snapshot(north))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageStartingWith(
            "Region.people[0].boss refers to Person 2, which is not in the save")
        .hasMessageEndingWith("use withOutsideTargets()");
  }

  @Test
  void theRegistryVouchesWhileItHasTheKey() {
    live.add(bob);
    assertThat(registered.fromBytes(registered.toBytes(north), Region.class).people.get(0).boss)
        .isSameAs(bob);
    live.remove(bob);
    assertThatThrownBy(() -> registered.toBytes(north))
        .hasMessageContaining("add it to the registry");
  }

  @Test
  void aReferenceToTheOldObjectOfATargetThatWasLoadedAgainFailsTheSave() {
    Region again = registered.fromBytes(registered.toBytes(south), Region.class);
    assertThatThrownBy(() -> registered.toBytes(north))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContainingAll("Region.people[0].boss refers to Person 2", "loaded again");

    ann.boss = live.find(Person.class, 2);
    assertThat(registered.fromBytes(registered.toBytes(north), Region.class).people.get(0).boss)
        .isSameAs(again.people.get(0));
  }

  @Test
  void anObjectOfAnotherClassWithTheKeyVouchesForNothing() {
    live.add(named(new Chest(), 2, "chest"));
    assertThatThrownBy(() -> registered.toBytes(north)).isInstanceOf(InvalidGraphException.class);
  }

  @Test
  void savesThatAreTakenTogetherVouchForEachOther() {
    bob.boss = ann;
    List<Snapshot> both = strict.snapshotTogether(north, south);
    List<SaveData> loaded = strict.readTogether(both.get(0).toBytes(), both.get(1).toBytes());
    assertThat(loaded.get(1).get("main", Region.class).people.get(0).boss)
        .isSameAs(loaded.get(0).get("main", Region.class).people.get(0));

    bob.owned.add(named(new Chest(), 7, "lost"));
    assertThatThrownBy(() -> strict.snapshotTogether(north, south))
        .hasMessageStartingWith("save 2 of 2: Region.people[0].owned[0] refers to Chest 7");
  }

  @Test
  void eachOfSeveralSavesHasABoundaryOfItsOwn() {
    SaveFormat bounded = strict.withBoundary(Person.class, person -> person.home);
    assertThat(bounded.snapshotTogether(north, south)).hasSize(2);
    bob.partner = ann;
    assertThatThrownBy(() -> bounded.snapshotTogether(north, south))
        .hasMessageStartingWith("save 2 of 2: the Person at Region.people[0].partner belongs to");
  }

  @Test
  void aLinkNeedsNoTarget() {
    ann.boss = null;
    ann.idol = strict.linkTo(bob);
    assertThat(strict.fromBytes(strict.toBytes(ann), Person.class).idol).isEqualTo(ann.idol);
  }

  @Test
  void anUntypedGraphKeepsItsOutsideObjectsButMakesNoneByAccident() {
    byte[] copy = DynamicGraph.open(plain.toBytes(north)).toBytes();
    live.add(bob);
    assertThat(format.fromBytes(copy, Region.class).people.get(0).boss).isSameAs(bob);

    north.people.add(bob);
    DynamicGraph graph = DynamicGraph.open(strict.toBytes(north));
    graph.root().getList("people").remove(1);
    assertThatThrownBy(graph::toBytes)
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageStartingWith("Region.people[0].boss refers to Person 2");
  }
}
