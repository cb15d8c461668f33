package dev.savegraph.integration;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static town.TownSchema.FORMAT;

import dev.savegraph.Snapshot;
import dev.savegraph.error.InvalidGraphException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import town.Person;
import town.World;

class TownTest {
  static final class Mayor extends Person {}

  @TempDir Path folder;
  private final World world = Towns.couple();

  @Property(tries = 100, seed = "1")
  void randomTownsKeepTheirValuesAndSharing(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 1500) int people,
      @ForAll @IntRange(min = 1, max = 300) int points) {
    byte[] bytes = FORMAT.toBytes(Towns.random(seed, people, points));

    World loaded = FORMAT.fromBytes(bytes, World.class);

    assertSameGraph(Towns.random(seed, people, points), loaded);
  }

  @Test
  void theAgentWhoWaitsAtHomeIsTheVeryPersonThatTheWorldLists() throws IOException {
    Path file = folder.resolve("town.sav");
    FORMAT.save(world, file);

    World loaded = FORMAT.load(file, World.class);

    Person ann = loaded.people.get(0);
    assertThat(ann.places.get("home").agents.peek().agent).isSameAs(ann);
    assertThat(ann.places.get("home")).isSameAs(loaded.points.get(0));
    assertThat(ann).isNotSameAs(world.people.get(0));
  }

  @Test
  void aNullInARequiredFieldFailsTheSave() throws IOException {
    world.people.get(1).places.put("work", null);

    assertSaveFails("World.people[1].places[\"work\"]" + Cases.isNull("crossref<AgentPoint>"));
  }

  @Test
  void aDuplicateKeyFailsTheSave() throws IOException {
    world.points.get(0).id = 2;

    assertSaveFails("World.points[0].id repeats the key 2 of World.people[1].id");
  }

  @Test
  void aSubclassThatTheSchemaDoesNotNameFailsTheSave() throws IOException {
    world.people.get(1).partner = new Mayor();

    assertSaveFails(
        "World.people[1].partner is a %s, which the schema does not name"
            .formatted(Mayor.class.getName()));
  }

  @Test
  void anAnonymousSubclassFailsTheSave() throws IOException {
    Person stranger = new Person() {};
    world.points.get(0).agents.getLast().agent = stranger;

    assertSaveFails(
        "World.points[0].agents[1].agent is a %s, which the schema does not name"
            .formatted(stranger.getClass().getName()));
  }

  @Test
  void threadsThatSaveOneGraphWriteTheSameBytes() throws Exception {
    World large = Towns.random(1, 3000, 300);
    // A new format, so that the threads also race to set it up.
    var format = FORMAT.withMemoryLimit(1L << 30);
    List<Callable<byte[]>> saves = Collections.nCopies(16, () -> format.toBytes(large));
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      byte[] expected = FORMAT.toBytes(Towns.random(1, 3000, 300));
      for (Future<byte[]> save : threads.invokeAll(saves)) {
        assertThat(save.get()).isEqualTo(expected);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aSnapshotIgnoresLaterChanges() {
    Snapshot snapshot = FORMAT.snapshot(world);
    world.people.get(0).name = "Anne";
    world.people.get(1).places.clear();
    world.points.get(0).agents.clear();

    assertSameGraph(Towns.couple(), FORMAT.fromBytes(snapshot.toBytes(), World.class));
  }

  /** The old file stays whole and alone, and the next good save is as if nothing had happened. */
  private void assertSaveFails(String message) throws IOException {
    Path file = folder.resolve("town.sav");
    FORMAT.save(Towns.couple(), file);
    byte[] old = Files.readAllBytes(file);

    assertThatThrownBy(() -> FORMAT.save(world, file))
        .isExactlyInstanceOf(InvalidGraphException.class)
        .hasMessage(message);

    assertThat(file).hasBinaryContent(old);
    assertThat(folder.toFile().list()).containsExactly("town.sav");
    assertThat(FORMAT.toBytes(Towns.couple())).isEqualTo(old);
  }
}
