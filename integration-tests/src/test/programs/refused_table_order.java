package refused_table_order;

import com.badlogic.gdx.utils.ObjectIntMap;

/** Refused: mark the class ObjectIntMap `@unordered` if its order does not matter */
class World {
  enum Good {
    WOOD,
    STONE
  }

  ObjectIntMap<Good> stock = new ObjectIntMap<>();

  static World make() {
    World world = new World();
    world.stock.put(Good.WOOD, 1);
    world.stock.put(Good.STONE, 2);
    return world;
  }

  String play() {
    return stock.toString();
  }
}
