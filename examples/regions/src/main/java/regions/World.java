package regions;

import dev.savegraph.Registry;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.store.SaveStore;
import dev.savegraph.store.Storage;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The regions that are in memory, and the slots that hold all of them. */
final class World implements AutoCloseable {
  final Registry live = new Registry(RegionsSchema.FORMAT);
  final SaveStore slots;

  private final Map<String, Region> loaded = new LinkedHashMap<>();

  World(Storage storage) {
    SaveFormat format =
        RegionsSchema.FORMAT.withRegistry(live).withBoundary(Region.class, region -> region.name);
    slots = SaveStore.of(storage, format);
  }

  Collection<Region> loaded() {
    return loaded.values();
  }

  Region enter(String name) throws IOException {
    Region region = loaded.get(name);
    if (region == null) {
      if (slots.has(name)) {
        region = slots.load(name, Region.class);
      } else {
        region = Founding.found(name);
        live.addAll(region);
      }
      loaded.put(name, region);
    }
    return region;
  }

  /** Both files change as one, so no crash leaves the person in two regions or in none. */
  void move(Person person, Region to) throws IOException {
    person.home.people.remove(person);
    person.home = to;
    to.people.add(person);
    slots.commit(saves());
  }

  /** The snapshot is taken at once, so the region can go while its file is still being written. */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing the store reports a failed write.
  void leave(Region region) {
    slots.autosave(saves());
    live.evict(region);
    loaded.remove(region.name);
  }

  /** All loaded regions are saved together, since letters have passed between them. */
  private Map<String, SaveData> saves() {
    Map<String, SaveData> saves = new LinkedHashMap<>();
    for (Region region : loaded.values()) {
      SaveData data = new SaveData().put(SaveData.MAIN, region);
      data.summary()
          .put("people", String.valueOf(region.people.size()))
          .put("visits", String.valueOf(region.visits))
          .put("received", String.valueOf(Post.received(region)))
          .put("waiting", String.valueOf(Post.waiting(region)));
      saves.put(region.name, data);
    }
    return saves;
  }

  /** Saves what is loaded, and waits until all is on disk. */
  @Override
  public void close() throws IOException {
    try (slots) {
      slots.commit(saves());
    }
  }
}
