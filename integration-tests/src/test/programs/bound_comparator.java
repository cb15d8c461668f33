package bound_comparator;

import java.util.*;
import java.util.function.*;

/** The constructor binds a comparator and a view to what it has just made. */
class World {
  static class Terrain {
    int[] height = new int[4];
  }

  final Terrain terrain = new Terrain();
  final Queue<Integer> frontier = new PriorityQueue<>(Comparator.comparingInt(heightIn(terrain)));
  List<String> trail = new ArrayList<>();
  transient List<String> shownTrail = Collections.unmodifiableList(trail);

  static ToIntFunction<Integer> heightIn(Terrain terrain) {
    return cell -> terrain.height[cell];
  }

  static World make() {
    World world = new World();
    world.trail.add("camp");
    return world;
  }

  String play() {
    for (int cell = 0; cell < 4; cell++) {
      terrain.height[cell] = 7 - cell;
      frontier.add(cell);
    }
    trail.add("ridge");
    return frontier.poll() + " " + shownTrail;
  }
}
