package no_empty_constructor;

import java.util.*;

/** Final fields in a circle, and constructors that all need arguments. */
class World {
  static class Rudder {
    final World ship;
    final int angle;

    Rudder(World ship, int angle) {
      this.ship = Objects.requireNonNull(ship);
      this.angle = angle;
    }
  }

  static class Sailor {
    final String name;
    World ship;
    transient List<String> orders = new ArrayList<>();
    transient int[] pockets;
    final Runnable rest = () -> orders.add("rest");

    Sailor(String name, World ship) {
      this.name = name;
      this.ship = ship;
      pockets = new int[name.length()];
    }
  }

  final Rudder rudder;
  Sailor cook;

  World(int angle) {
    rudder = new Rudder(this, angle);
  }

  static World make() {
    World world = new World(15);
    world.cook = new Sailor("Bo", world);
    return world;
  }

  String play() {
    cook.rest.run();
    return rudder.angle
        + " "
        + (rudder.ship == this)
        + cook.orders
        + cook.pockets.length
        + (cook.ship == this);
  }
}
