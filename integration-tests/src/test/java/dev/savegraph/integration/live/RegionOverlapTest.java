package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.error.InvalidGraphException;
import org.junit.jupiter.api.Test;

/** No save or {@code loadInto} leaves one object in two regions, and objects still move freely. */
class RegionOverlapTest extends Fixture {
  private final Region north = load(region("n", person(1, "Ann")));
  private final Region south = load(region("s", person(2, "Bob")));
  private final Person ann = north.people.get(0);
  private final Person bob = south.people.get(0);

  private int population(Region region) {
    return plain.fromBytes(format.toBytes(region), Region.class).people.size();
  }

  @Test
  void aPlainReferenceToANeighbourFailsOnlyTheSaveThatHasIt() {
    ann.partner = bob;
    assertThatThrownBy(() -> format.toBytes(north))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageStartingWith("the Person at Region.people[0].partner is Thing 2, which the");
    assertThat(population(south)).isEqualTo(1);

    ann.partner = null;
    bob.partner = ann;
    assertThatThrownBy(() -> format.toBytes(south)).hasMessageContaining("partner is Thing 1");
    assertThat(population(north)).isEqualTo(1);
  }

  @Test
  void anObjectMovesAndThenBelongsToItsNewRegion() {
    north.people.add(south.people.remove(0));
    assertThat(population(north)).isEqualTo(2);

    south.extra = bob;
    assertThatThrownBy(() -> format.toBytes(south)).hasMessageContaining("Region.extra is Thing 2");
  }

  @Test
  void aPartIsSavedByItselfAndAnImportJoinsByAddAll() {
    assertThat(plain.fromBytes(format.toBytes(bob), Person.class).name).isEqualTo("Bob");

    south.people.add(format.fromBytes(plain.toBytes(person(3, "Guest")), Person.class));
    assertThatThrownBy(() -> format.toBytes(south)).hasMessageContaining("registry.addAll");
    live.addAll(south);
    assertThat(population(south)).isEqualTo(2);
  }

  @Test
  void savesThatAreTakenTogetherShareNoObject() {
    Region east = region("e", person(4, "Eve"));
    Region west = region("w");
    live.addAll(east);
    live.addAll(west);
    assertThat(format.snapshotTogether(east, west, east)).hasSize(3);

    west.extra = east.people.get(0);
    assertThatThrownBy(() -> format.snapshotTogether(east, west))
        .hasMessageContaining("Region.extra is Thing 4");
  }

  @Test
  void loadIntoTakesNoObjectBackFromAnotherRegion() {
    byte[] older = format.toBytes(south);
    north.people.add(south.people.remove(0));
    bob.name = "Robert";

    assertThatThrownBy(() -> format.loadInto(older, south))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("Region.people[0] is Thing 2, which has moved");
    assertThat(south.people).isEmpty();
    assertThat(bob.name).isEqualTo("Robert");

    north.people.remove(bob);
    format.loadInto(older, south);
    assertThat(south.people).containsExactly(bob);
  }

  @Test
  void loadIntoAPartTakesAnObjectFromTheRestOfItsOwnSave() {
    Person cy = person(3, "Cy");
    north.people.add(cy);
    live.add(cy);
    ann.partner = cy;
    byte[] undo = format.toBytes(ann);
    ann.partner = null;

    format.loadInto(undo, ann);

    assertThat(ann.partner).isSameAs(cy);
  }
}
