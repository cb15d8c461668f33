package dev.savegraph.integration.live;

import dev.savegraph.Registry;
import dev.savegraph.SaveFormat;
import org.junit.jupiter.api.AfterEach;

/** A format without a registry, one with, and small worlds. */
abstract class Fixture {
  final Script script = new Script();
  final SaveFormat strict = LiveSchema.FORMAT.withService(Script.class, script);
  final SaveFormat plain = strict.withOutsideTargets();
  final Registry live = new Registry(plain);
  final SaveFormat format = plain.withRegistry(live);

  @AfterEach
  void resetSwitches() {
    Badge.IGNORES_CASE.remove();
    Node.REFUSES.remove();
  }

  static Person person(int id, String name) {
    return named(new Person(), id, name);
  }

  static <T extends Thing> T named(T thing, int id, String name) {
    thing.id = id;
    thing.name = name;
    return thing;
  }

  static Badge badge(long id, String label) {
    Badge badge = new Badge();
    badge.id = id;
    badge.label = label;
    return badge;
  }

  static Region region(String code, Person... people) {
    Region region = new Region();
    region.code = code;
    for (Person person : people) {
      person.home = code;
      region.people.add(person);
    }
    return region;
  }

  Region load(Region original) {
    return format.fromBytes(plain.toBytes(original), Region.class);
  }
}
