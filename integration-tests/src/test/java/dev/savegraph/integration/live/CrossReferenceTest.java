package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.UnresolvedReferenceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrossReferenceTest extends Fixture {
  private final Person ann = person(1, "Ann");
  private final Person bob = person(2, "Bob");
  private final Region north = region("n", ann);
  private final Region south = region("s", bob);

  @Test
  void resolvesAmongLiveObjects() {
    ann.boss = bob;
    Region loadedSouth = load(south);
    assertThat(load(north).people.get(0).boss).isSameAs(loadedSouth.people.get(0));
  }

  @Test
  void savesThatReferToEachOtherLoadTogether(@TempDir Path folder) throws IOException {
    ann.boss = bob;
    bob.places.put("visit", ann);
    plain.save(north, folder.resolve("n"));
    plain.save(south, folder.resolve("s"));
    for (SaveFormat reader : List.of(plain, format)) {
      List<SaveData> both = reader.readTogether(folder.resolve("n"), folder.resolve("s"));
      Person first = both.get(0).get("main", Region.class).people.get(0);
      Person second = both.get(1).get("main", Region.class).people.get(0);
      assertThat(first.boss).isSameAs(second);
      assertThat(second.places).containsExactly(Map.entry("visit", first));
    }
    assertThat(live.size()).isEqualTo(4);
  }

  @Test
  void savesLoadedTogetherNameTheOneAtFault() {
    byte[] first = plain.toBytes(north);
    assertThatThrownBy(() -> format.readTogether(first, new byte[99]))
        .isInstanceOf(DamagedSaveException.class)
        .hasMessageStartingWith("save 2 of 2: ");
    assertThatThrownBy(() -> plain.readTogether(first, plain.toBytes(region("s", ann))))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessage(
            "the Person at Region.people[0] in save 1 of 2 and"
                + " the Person at Region.people[0] in save 2 of 2 are both Thing 1");
    south.badges.addAll(List.of(badge(1, "a"), badge(2, "A")));
    byte[] second = plain.toBytes(south);
    Badge.IGNORES_CASE.set(true);
    assertThatThrownBy(() -> format.readTogether(first, second))
        .hasMessageStartingWith("Region.badges has two keys");
    assertThat(live.size()).isZero();
  }

  @Test
  void missingTargetsFailTheLoadWithTheirKeys() {
    ann.boss = bob;
    ann.owned.add(named(new Chest(), 7, "chest"));
    assertThatThrownBy(() -> load(north))
        .isInstanceOf(UnresolvedReferenceException.class)
        .hasMessage(
            "Region.people[0].boss refers to Person 2, which is neither live nor being loaded;"
                + " 2 targets are missing: Person 2, Chest 7");
  }

  @Test
  void skippedTargetsBecomeNullOrLeaveAndAreReported() {
    Chest chest = named(new Chest(), 7, "chest");
    live.add(chest);
    ann.boss = bob;
    ann.owned.addAll(List.of(bob, chest, bob, ann));
    ann.places.put("gone", bob);
    ann.places.put("here", chest);
    ann.idol = plain.linkTo(bob);

    SaveData data = format.withMissingTargetsSkipped().read(plain.toBytes(north));

    Person loaded = data.get("main", Region.class).people.get(0);
    assertThat(loaded.boss).isNull();
    assertThat(loaded.owned).containsExactly(chest, loaded);
    assertThat(loaded.places).containsExactly(Map.entry("here", chest));
    assertThat(loaded.idol).isEqualTo(ann.idol);
    assertThat(data.losses()).containsExactly(new Loss(Loss.Kind.MISSING_TARGET, "Person 2", 4));
  }

  @Test
  void aLiveTargetMustFitEachField() {
    Chest chest = named(new Chest(), 2, "chest");
    live.add(chest);
    ann.boss = bob;
    ann.owned.add(bob);
    assertThatThrownBy(() -> load(north))
        .isInstanceOf(UnresolvedReferenceException.class)
        .hasMessageEndingWith("but that key now belongs to a Chest, which is no Person");

    Person loaded = format.withMissingTargetsSkipped().fromBytes(plain.toBytes(ann), Person.class);
    assertThat(loaded.boss).isNull();
    assertThat(loaded.owned).containsExactly(chest);
  }
}
