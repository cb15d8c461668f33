package map_views;

import java.util.*;

/** Fields that are live views of other fields. */
class World {
  enum Flag {
    UP,
    DOWN
  }

  final Map<String, Integer> prices = new LinkedHashMap<>();
  final Set<String> wares = Collections.unmodifiableSet(prices.keySet());
  Collection<Integer> amounts;
  Set<Map.Entry<String, Integer>> entries;
  NavigableMap<Integer, String> ranks = new TreeMap<>();
  Map<Integer, String> fromTop;
  String[] slots = {"a", "b"};
  List<String> slotList;
  EnumSet<Flag> flags = EnumSet.noneOf(Flag.class);
  Set<Flag> shownFlags;

  static World make() {
    World world = new World();
    world.prices.put("salt", 2);
    world.ranks.put(1, "one");
    world.amounts = world.prices.values();
    world.entries = world.prices.entrySet();
    world.fromTop = world.ranks.descendingMap();
    world.slotList = Arrays.asList(world.slots);
    world.shownFlags = Collections.unmodifiableSet(world.flags);
    return world;
  }

  String play() {
    prices.put("tar", 5);
    ranks.put(2, "two");
    slots[0] = "c";
    flags.add(Flag.DOWN);
    return List.of(wares, amounts, entries, fromTop, slotList, shownFlags).toString();
  }
}
