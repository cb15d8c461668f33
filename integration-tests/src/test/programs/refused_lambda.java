package refused_lambda;

import java.util.*;

/** A lambda that no constructor makes. Refused: World.jobs[0] is a lambda */
class World {
  List<Runnable> jobs = new ArrayList<>();

  static World make() {
    World world = new World();
    world.jobs.add(() -> world.jobs.clear());
    return world;
  }

  String play() {
    return "" + jobs.size();
  }
}
