package inner_classes;

import java.util.*;
import java.util.function.*;

/**
 * Inner, local and anonymous classes, subclasses of collections, and listeners from constructors.
 */
class World {
  class Timer {
    int left = 2;

    void tick() {
      if (--left == 0) {
        log.add("rang");
      }
    }
  }

  static class Purse extends ArrayList<Integer> {
    int total;

    @Override
    public boolean add(Integer coin) {
      total += coin;
      return super.add(coin);
    }
  }

  static class Bus {
    final List<Consumer<String>> listeners = new ArrayList<>();

    void post(String event) {
      listeners.forEach(it -> it.accept(event));
    }
  }

  static class Nearest implements Comparator<Integer> {
    int to;

    @Override
    public int compare(Integer one, Integer other) {
      return Math.abs(one - to) - Math.abs(other - to);
    }
  }

  List<String> log = new ArrayList<>();
  Timer timer;
  Purse purse = new Purse();
  List<Integer> spare;
  Queue<Integer> targets;
  List<Runnable> tasks = new ArrayList<>();
  Map<String, Integer> limits;
  final Bus bus = new Bus();

  World() {
    bus.listeners.add(this::hear);
  }

  void hear(String event) {
    log.add("heard " + event);
  }

  void later(String text) {
    tasks.add(
        new Runnable() {
          @Override
          public void run() {
            log.add(text);
          }
        });
  }

  static World make() {
    World world = new World();
    world.timer = world.new Timer();
    world.timer.tick();
    world.later("done");
    world.purse.add(5);
    world.spare = world.purse;
    world.limits =
        new TreeMap<>(Comparator.reverseOrder()) {
          {
            put("a", 1);
          }
        };
    Nearest nearest = new Nearest();
    nearest.to = 10;
    world.targets = new PriorityQueue<>(nearest);
    world.targets.addAll(List.of(1, 12));
    return world;
  }

  String play() {
    timer.tick();
    tasks.forEach(Runnable::run);
    spare.add(2);
    bus.post("horn");
    limits.put("b", 2);
    targets.add(9);
    return log + " " + purse + purse.total + limits + targets.poll();
  }
}
