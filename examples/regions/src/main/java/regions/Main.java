package regions;

import dev.savegraph.SaveInfo;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Slot;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Travels twice round the world with two regions in memory at a time, then lists the slots. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    try (World world = new World(Storage.directory(folder))) {
      world.live.whenLive(
          RegionsSchema.FORMAT.link(Person.class, 250),
          person -> System.out.printf("  Found %s in the %s.%n", person.name, person.home.name));
      for (int day = 0; day < 2 * Founding.REGIONS.size(); day++) {
        visit(world, Founding.REGIONS.get(day % Founding.REGIONS.size()));
        List<String> names = world.loaded().stream().map(region -> region.name).toList();
        System.out.printf("Day %d: %s, %d live objects.%n", day + 1, names, world.live.size());
      }
    }
    System.out.println("Slots in " + folder + ":");
    try (SaveStore slots = SaveStore.directory(folder, RegionsSchema.FORMAT)) {
      for (Slot slot : slots.list()) {
        SaveInfo info = slot.info();
        Object state = info == null ? slot.problem() : info.summary().entries();
        System.out.printf("  %-7s %s%n", slot.name(), state);
      }
    }
  }

  static void visit(World world, String name) throws IOException {
    Region here = world.enter(name);
    if (world.loaded().size() > 2) {
      world.leave(world.loaded().iterator().next());
    }
    here.visits++;
    for (Region neighbour : world.loaded()) {
      // Somebody comes along across the border.
      if (!neighbour.name.equals(name) && !neighbour.people.isEmpty()) {
        world.move(neighbour.people.get(0), here);
      }
    }
    Post.write(here);
    world.loaded().forEach(region -> Post.deliver(region, world.live));
  }
}
