package table_order;

import java.util.*;

/** Hash tables whose order is the same in every run, and depends on their size. */
class World {
  record Tile(int x, int y) {}

  enum Side {
    RED,
    GREEN,
    BLUE,
    GOLD,
    GREY
  }

  static class Badge {
    Side side;

    @Override
    public int hashCode() {
      return Objects.hash(side);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Badge it && it.side == side;
    }
  }

  Map<Integer, String> small = new HashMap<>();
  Map<Integer, String> roomy = new HashMap<>(256);
  final Set<Integer> shrunk = new HashSet<>();
  Set<Tile> tiles = new HashSet<>();
  Map<Side, Integer> bySide = new HashMap<>();
  Set<Badge> badges = new HashSet<>();

  static World make() {
    World world = new World();
    for (int key : new int[] {6, 35, 11}) {
      world.small.put(key, "s");
      world.roomy.put(key, "r");
      world.tiles.add(new Tile(key, 1));
    }
    for (int key = 0; key < 100; key++) {
      world.shrunk.add(key);
    }
    world.shrunk.retainAll(List.of(3, 66));
    for (Side side : Side.values()) {
      world.bySide.put(side, 1);
      Badge badge = new Badge();
      badge.side = side;
      world.badges.add(badge);
    }
    return world;
  }

  String play() {
    small.put(1, "new");
    roomy.put(17, "new");
    shrunk.add(17);
    tiles.add(new Tile(2, 2));
    return small
        + " "
        + roomy
        + shrunk
        + tiles
        + bySide
        + badges.stream().map(badge -> badge.side).toList();
  }
}
