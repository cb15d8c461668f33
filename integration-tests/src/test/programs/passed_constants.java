package passed_constants;

import java.util.*;

/** Constant arrays and lists that reach their fields through a setter and a constructor. */
class World {
  static final String[] NO_TAGS = {};
  static final int[] STEPS = {1, 2};
  static final List<String> LOOT = new ArrayList<>(List.of("coin"));

  static class Mob {
    final int[] steps;
    final List<String> loot;
    String[] tags;

    Mob(int[] steps, List<String> loot) {
      this.steps = steps;
      this.loot = loot;
    }

    void tag(String[] tags) {
      this.tags = tags;
    }
  }

  static class Route {
    long[] stops;
  }

  static class Planner {
    static final long[] HOME = {7};
    long[] next;

    static long[] home() {
      return HOME;
    }

    void plan(Route route) {
      next = home();
      first(route);
    }

    void first(Route route) {
      second(route, next);
    }

    void second(Route route, long[] stops) {
      third(route, stops);
    }

    void third(Route route, long[] stops) {
      fourth(route, stops);
    }

    void fourth(Route route, long[] stops) {
      route.stops = stops;
    }
  }

  Mob mob;
  Route route = new Route();

  static World make() {
    World world = new World();
    world.mob = new Mob(STEPS, LOOT);
    world.mob.tag(NO_TAGS);
    new Planner().plan(world.route);
    return world;
  }

  String play() {
    return (route.stops == Planner.home()) + " " + (mob.tags == NO_TAGS) + " " + (mob.steps == STEPS) + " " + (mob.loot == LOOT);
  }
}
