package town;

import dev.savegraph.SaveFormat;

/** What the update does: it counts in coins, and has renamed Bread. */
final class Release {
  private Release() {}

  static SaveFormat format() {
    return TownSchema.FORMAT.withMigration(
        "CoinsFromGold",
        graph -> graph.all("Person").forEach(p -> p.set("coins", 100 * p.getLong("gold"))));
  }

  static void work(Person person, int day) {
    Loaf bread = new Loaf();
    bread.baked = day;
    person.bag.add(bread);
    person.coins += 250;
  }

  static void eat(Person person) {
    person.bag.stream().filter(Loaf.class::isInstance).findFirst().ifPresent(person.bag::remove);
  }
}
