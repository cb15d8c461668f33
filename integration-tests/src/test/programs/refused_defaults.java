package refused_defaults;

import java.util.*;

/** Defaults that are still empty. Refused: World.options has defaults */
class World {
  Properties defaults;
  Properties options;

  static World make() {
    World world = new World();
    world.defaults = new Properties();
    world.options = new Properties(world.defaults);
    return world;
  }

  String play() {
    defaults.setProperty("volume", "5");
    return options.getProperty("volume");
  }
}
