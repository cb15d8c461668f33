package records;

import java.util.*;

/** Records of each kind that Android's build tools turn into plain classes. */
class World {
  sealed interface Event permits Hit, Pause {}

  record Hit(World world, int damage, List<String> tags) implements Event {
    Hit {
      Objects.requireNonNull(tags);
    }
  }

  record Pause() implements Event {}

  private record Size(int width, int height) {}

  record Area(Size size, String name) {
    Area(String name, Size size) {
      this(size, name);
    }
  }

  private record Pair<A, B>(B second, A first) {}

  final List<Event> events = new ArrayList<>();
  final Set<Area> areas = new LinkedHashSet<>();
  Size size;
  Pair<String, Event> last;

  static World make() {
    World world = new World();
    world.size = new Size(3, 4);
    world.events.add(new Hit(world, 7, List.of("fire")));
    world.events.add(new Pause());
    world.areas.add(new Area("hall", world.size));
    world.last = new Pair<>(world.events.get(0), "hit");
    return world;
  }

  String play() {
    Hit hit = (Hit) events.get(0);
    return List.of(
            hit.world() == this, hit.damage(), hit.tags(), events.get(1) instanceof Pause, size.width(),
            areas.contains(new Area(new Size(3, 4), "hall")), last.first(), last.second() == hit)
        .toString();
  }
}
