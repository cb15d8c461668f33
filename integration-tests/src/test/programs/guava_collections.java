package guava_collections;

import com.google.common.collect.*;
import java.util.*;

/** Guava's collections, through their own serialization. */
class World {
  static class Rune {
    String name;
    World world;

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Rune it && it.name.equals(name);
    }
  }

  ImmutableSet<Rune> runes;
  List<String> names;
  ImmutableMap<String, Rune> byName;
  Multimap<String, Rune> byOwner = ArrayListMultimap.create();
  BiMap<String, Integer> numbers = HashBiMap.create();
  Multiset<String> counts = TreeMultiset.create();
  Table<Integer, Integer, String> board = HashBasedTable.create();

  Rune rune(String name) {
    Rune rune = new Rune();
    rune.name = name;
    rune.world = this;
    return rune;
  }

  static World make() {
    World world = new World();
    world.runes = ImmutableSet.of(world.rune("is"), world.rune("ur"), world.rune("ar"));
    world.names = ImmutableList.of("p", "q");
    world.byName = ImmutableMap.of("ur", world.runes.asList().get(1), "fe", world.rune("fe"));
    world.byOwner.putAll("Ann", world.runes);
    world.numbers.put("one", 1);
    world.counts.add("x", 3);
    world.board.put(1, 2, "pawn");
    return world;
  }

  String play() {
    counts.add("a");
    board.put(0, 0, "king");
    return List.of(
            runes.size(),
            runes.contains(rune("ar")),
            names,
            names instanceof ImmutableList,
            byName.get("ur") == byOwner.get("Ann").toArray()[1],
            numbers.inverse(),
            counts,
            board)
        .toString();
  }
}
