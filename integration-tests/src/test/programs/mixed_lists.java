package mixed_lists;

import java.util.*;

/** One field that is immutable in some objects and modifiable in others. */
class World {
  static class Sign {
    List<String> words = Collections.emptyList();
  }

  List<Sign> signs = new ArrayList<>();

  static World make() {
    World world = new World();
    for (int i = 0; i < 4; i++) {
      world.signs.add(new Sign());
    }
    world.signs.get(1).words = List.of("north");
    world.signs.get(2).words = new ArrayList<>();
    world.signs.get(3).words = Arrays.asList("a", "b");
    return world;
  }

  String play() {
    String told = "";
    for (Sign sign : signs) {
      try {
        sign.words.add("south");
      } catch (UnsupportedOperationException e) {
        told += "fixed";
      }
      told += sign.words + sign.words.getClass().getName();
    }
    return told;
  }
}
