package regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.savegraph.store.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldTest {
  private static final int POPULATION = Founding.REGIONS.size() * Founding.PEOPLE_PER_REGION;

  @Test
  void noLetterIsLostOrDoubledAcrossEvictionsAndRestarts(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    int written = 0;
    for (int run = 0; run < 2; run++) {
      try (World world = new World(Storage.directory(folder))) {
        for (int day = 0; day < 20; day++) {
          String name = Founding.REGIONS.get(random.nextInt(Founding.REGIONS.size()));
          Main.visit(world, name);
          written += world.enter(name).people.size();
        }
        assertThat(world.live.size()).isEqualTo(2 + population(world));
      }
    }
    try (World world = whole(Storage.directory(folder))) {
      world.loaded().forEach(region -> Post.deliver(region, world.live));
      assertThat(world.loaded().stream().mapToInt(Post::received).sum()).isEqualTo(written);
      assertThat(population(world)).isEqualTo(POPULATION);
    }
  }

  @Test
  void whoeverCrossesABorderIsInOneRegionWheneverTheDiskStops() throws IOException {
    Set<String> homes = new TreeSet<>();
    for (int changes = 0; changes < 30; changes++) {
      Storage disk = Storage.memory();
      whole(disk).close();
      World world = new World(new Stopping(disk, changes));
      Person traveller = world.enter("coast").people.get(0);

      Throwable failure = catchThrowable(() -> world.move(traveller, world.enter("forest")));

      try (World restarted = whole(disk)) {
        assertThat(population(restarted)).isEqualTo(POPULATION);
        String home = restarted.live.find(Person.class, traveller.id).home.name;
        assertThat(home).isEqualTo(failure == null ? "forest" : "coast");
        homes.add(home);
      }
    }
    assertThat(homes).containsExactly("coast", "forest");
  }

  private static World whole(Storage storage) throws IOException {
    World world = new World(storage);
    for (String name : Founding.REGIONS) {
      world.enter(name);
    }
    return world;
  }

  private static int population(World world) {
    return world.loaded().stream().mapToInt(region -> region.people.size()).sum();
  }

  /** Takes some changes, and then no more, as if the process had died. */
  private static final class Stopping implements Storage {
    private final Storage disk;
    private int changesLeft;

    Stopping(Storage disk, int changes) {
      this.disk = disk;
      changesLeft = changes;
    }

    @Override
    public Collection<String> names() throws IOException {
      return disk.names();
    }

    @Override
    public InputStream open(String name) throws IOException {
      return disk.open(name);
    }

    @Override
    public void write(String name, byte[] content) throws IOException {
      change();
      disk.write(name, content);
    }

    @Override
    public void delete(String name) throws IOException {
      change();
      disk.delete(name);
    }

    private void change() throws IOException {
      if (changesLeft-- <= 0) {
        throw new IOException("stopped");
      }
    }
  }
}
