package evicting_cache;

import java.util.*;

/**
 * Anonymous subclasses of LinkedHashMap, from the constructor and from later, that evict by a saved
 * limit.
 */
class World {
  int room = 1;
  final Map<String, Integer> sounds = newCache();
  Map<String, Integer> meshes;

  Map<String, Integer> newCache() {
    return new LinkedHashMap<>(8, 0.75f, true) {
      @Override
      protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
        return size() > room;
      }
    };
  }

  static World make() {
    World world = new World();
    world.room = 3;
    world.meshes = world.newCache();
    for (String name : List.of("x", "y", "z")) {
      world.sounds.put(name, 0);
      world.meshes.put(name, 0);
    }
    return world;
  }

  String play() {
    for (Map<String, Integer> cache : List.of(sounds, meshes)) {
      cache.get("x");
      cache.put("w", 1);
    }
    return sounds + " " + meshes;
  }
}
