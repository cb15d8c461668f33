package fastutil_collections;

import it.unimi.dsi.fastutil.ints.*;
import it.unimi.dsi.fastutil.objects.*;
import java.util.*;

/** The collections of fastutil, whose content is transient. */
class World {
  static class Crate {
    int weight;
  }

  Int2IntOpenHashMap stock = new Int2IntOpenHashMap();
  Int2ObjectMap<Crate> crates = new Int2ObjectOpenHashMap<>();
  Object2IntMap<Crate> shelves = new Object2IntOpenHashMap<>();
  IntList path = new IntArrayList();
  IntSortedSet floors = new IntAVLTreeSet();

  static World make() {
    World world = new World();
    for (int i = 0; i < 20; i++) {
      Crate crate = new Crate();
      crate.weight = i;
      world.stock.put(i * 7, i);
      world.crates.put(i, crate);
      world.shelves.put(crate, i + 1);
      world.path.add(i);
      world.floors.add(-i);
    }
    return world;
  }

  String play() {
    stock.addTo(3, 1);
    path.add(99);
    floors.add(4);
    return stock
        + " "
        + crates.keySet()
        + crates.values().stream().map(shelves::getInt).toList()
        + path
        + floors;
  }
}
