package static_tables;

import java.util.*;

/** Definitions in static arrays and maps that their classes fill once. */
class World {
  static class Soil {
    static final Soil[] ALL = {of("sand"), of("clay")};
    String name;

    static Soil of(String name) {
      Soil soil = new Soil();
      soil.name = name;
      return soil;
    }
  }

  static class Seed {
    int days;

    Seed(int days) {
      this.days = days;
    }
  }

  static class Catalogue {
    static final Map<String, Seed> SEEDS = new HashMap<>();

    static {
      register("rye", 90);
    }

    static void register(String name, int days) {
      SEEDS.put(name, new Seed(days));
    }
  }

  Soil soil;
  Soil mixed;
  Seed seed;

  static World make() {
    World world = new World();
    world.soil = Soil.ALL[1];
    world.mixed = Soil.of("loam");
    world.seed = Catalogue.SEEDS.get("rye");
    return world;
  }

  String play() {
    return (soil == Soil.ALL[1]) + " " + mixed.name + (seed == Catalogue.SEEDS.get("rye"));
  }
}
