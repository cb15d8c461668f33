package dev.savegraph.bench.galaxy;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.util.List;
import java.util.Random;

/** Stars with sets of lanes within clusters of 50, empires with opinions, and fleets of ships. */
public final class GalaxyWorkload implements Workload {
  private static final int EMPIRES = 12;
  private static final int CLUSTER = 50;
  private static final List<Task> TASKS = List.of(Task.values());

  @Override
  public Cosmos build(int objects) {
    Random random = new Random(objects);
    Cosmos cosmos = new Cosmos();
    for (int i = 0; i < EMPIRES; i++) {
      Empire empire = new Empire();
      empire.number = i;
      empire.name = "Empire " + i;
      for (Empire other : cosmos.empires) {
        empire.opinions.put(other, random.nextInt(400) - 200);
        other.opinions.put(empire, random.nextInt(400) - 200);
      }
      cosmos.empires.add(empire);
    }
    for (int i = 0; i < objects / 5; i++) {
      cosmos.stars.add(star(cosmos, random));
    }
    for (int made = EMPIRES + cosmos.stars.size(); made < objects; ) {
      Fleet fleet = fleet(cosmos, random);
      cosmos.fleets.add(fleet);
      made += 1 + fleet.ships.size();
    }
    return cosmos;
  }

  private static Star star(Cosmos cosmos, Random random) {
    Star star = new Star();
    star.number = cosmos.stars.size();
    star.x = random.nextGaussian();
    star.y = random.nextGaussian();
    star.owner = random.nextInt(3) == 0 ? null : any(cosmos.empires, random);
    star.orbits = random.doubles(random.nextInt(9)).toArray();
    List<Star> cluster = cosmos.stars.subList(star.number - star.number % CLUSTER, star.number);
    for (int lane = 0; lane < 2 && !cluster.isEmpty(); lane++) {
      Star other = any(cluster, random);
      star.lanes.add(other);
      other.lanes.add(star);
    }
    return star;
  }

  private static Fleet fleet(Cosmos cosmos, Random random) {
    Fleet fleet = new Fleet();
    fleet.owner = any(cosmos.empires, random);
    fleet.at = any(cosmos.stars, random);
    if (random.nextBoolean()) {
      fleet.order =
          new Order(any(TASKS, random), any(cosmos.stars, random), random.nextInt(1_000_000));
    }
    for (int ships = 1 + random.nextInt(12); ships > 0; ships--) {
      Ship ship = new Ship();
      ship.hull = (short) random.nextInt(5000);
      ship.shields = (short) random.nextInt(2000);
      ship.fuel = random.nextFloat();
      ship.kills = random.nextInt(30);
      ship.cloaked = random.nextInt(10) == 0;
      ship.home = any(cosmos.stars, random);
      fleet.ships.add(ship);
    }
    return fleet;
  }

  private static <T> T any(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  @Override
  public SaveFormat format() {
    return GalaxySchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainGalaxy.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainGalaxy.copy((PlainGalaxy.Cosmos) plainRoot);
  }
}
