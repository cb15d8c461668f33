package unusual_constructors;

import java.util.*;

/**
 * Lambdas in classes with several constructors, transient fields of skipped ones, and a subclass of
 * Random.
 */
class World {
  static class Errand {
    int urgency;

    Errand(int urgency) {
      this.urgency = urgency;
    }
  }

  static class Desk {
    String clerk;
    final Queue<Errand> errands =
        new PriorityQueue<>(Comparator.comparingInt((Errand errand) -> errand.urgency).reversed());

    Desk() {}

    Desk(String clerk) {
      this.clerk = clerk;
    }
  }

  static class Ledger {
    int pages;
    transient StringBuilder margin = new StringBuilder();

    Ledger(String title) {
      pages = title.length();
    }
  }

  static class Dice extends Random {
    int rolls;

    Dice(long seed) {
      super(seed);
    }

    int roll() {
      rolls++;
      return nextInt(6);
    }
  }

  record Spot(int x, int y) {
    static final Spot DOOR = new Spot(0, 0);
  }

  Desk desk;
  Ledger ledger;
  Dice dice = new Dice(3);
  Spot spot = Spot.DOOR;
  java.awt.Point window = new java.awt.Point();

  static World make() {
    World world = new World();
    world.desk = new Desk("Ada");
    world.ledger = new Ledger("debts");
    world.dice.roll();
    world.window.x = 4;
    for (int urgency : new int[] {3, 9, 1}) {
      world.desk.errands.add(new Errand(urgency));
    }
    // The queue does not notice this, and so must not be sorted again by a load.
    world.desk.errands.peek().urgency = 0;
    return world;
  }

  String play() {
    desk.errands.add(new Errand(2));
    return List.of(
            desk.errands.poll().urgency,
            desk.errands.poll().urgency,
            ledger.margin.append(ledger.pages),
            dice.roll(),
            dice.roll(),
            dice.rolls,
            spot == Spot.DOOR,
            window)
        .toString();
  }
}
