package access_order;

import java.util.*;

/** A map in the order of access that no constructor makes. */
class World {
  Map<Integer, String> pages;

  static World make() {
    World world = new World();
    world.pages = new LinkedHashMap<>(4, 0.75f, true);
    for (int page = 1; page <= 4; page++) {
      world.pages.put(page, "p" + page);
    }
    world.pages.get(2);
    return world;
  }

  String play() {
    pages.get(1);
    return pages.keySet().toString();
  }
}
