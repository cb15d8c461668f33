package town;

import dev.savegraph.SaveFormat;

/** What the first release of the game does. */
final class Release {
  private Release() {}

  static SaveFormat format() {
    return TownSchema.FORMAT;
  }

  static void work(Person person, int day) {
    Bread bread = new Bread();
    bread.baked = day;
    person.bag.add(bread);
    person.gold += 2;
  }

  static void eat(Person person) {
    person.bag.stream().filter(Bread.class::isInstance).findFirst().ifPresent(person.bag::remove);
  }
}
