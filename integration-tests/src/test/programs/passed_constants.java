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

  Mob mob;

  static World make() {
    World world = new World();
    world.mob = new Mob(STEPS, LOOT);
    world.mob.tag(NO_TAGS);
    return world;
  }

  String play() {
    return (mob.tags == NO_TAGS) + " " + (mob.steps == STEPS) + " " + (mob.loot == LOOT);
  }
}
