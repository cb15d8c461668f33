package ashley_engine;

import com.badlogic.ashley.core.*;
import com.badlogic.ashley.systems.*;
import com.badlogic.ashley.utils.ImmutableArray;
import com.badlogic.gdx.math.*;
import com.badlogic.gdx.utils.*;
import java.util.Comparator;
import java.util.Random;

/** An Ashley engine in which ships are born, drift, burn and die. */
class World {
  public static class Position implements Component {
    final Vector2 at = new Vector2();
    final Queue<GridPoint2> trail = new Queue<>(2);
  }

  public static class Velocity implements Component {
    Vector2 by = new Vector2();
  }

  public static class Health implements Component, Pool.Poolable {
    int points;
    Entity foe;

    @Override
    public void reset() {
      foe = null;
    }
  }

  public static class Burning implements Component {}

  class Movement extends IteratingSystem {
    final ComponentMapper<Position> positions = ComponentMapper.getFor(Position.class);

    Movement() {
      super(Family.all(Position.class, Velocity.class).exclude(Burning.class).get(), 1);
    }

    @Override
    protected void processEntity(Entity ship, float delta) {
      Position position = positions.get(ship);
      position.at.mulAdd(ship.getComponent(Velocity.class).by, delta);
      position.at.x += (float) dice.nextGaussian();
      GridPoint2 cell = new GridPoint2((int) position.at.x / 4, (int) position.at.y / 4);
      position.trail.addLast(cell);
      if (position.trail.size > 3) {
        visits.remove(position.trail.removeFirst(), 0);
      }
      visits.getAndIncrement(cell, 0, 1);
      if (dice.nextInt(12) == 0) {
        ship.add(engine.createComponent(Burning.class));
      }
    }
  }

  static class Weakest implements Comparator<Entity> {
    @Override
    public int compare(Entity one, Entity other) {
      return one.getComponent(Health.class).points - other.getComponent(Health.class).points;
    }
  }

  class Fire extends SortedIteratingSystem {
    Fire() {
      super(Family.all(Health.class).one(Burning.class).get(), new Weakest(), 2);
    }

    @Override
    protected void processEntity(Entity ship, float delta) {
      Health health = ship.getComponent(Health.class);
      health.points -= dice.nextInt(5);
      if (health.points < 0) {
        engine.removeEntity(ship);
      } else if (dice.nextInt(3) == 0) {
        ship.remove(Burning.class);
      }
    }
  }

  class Shipyard extends IntervalSystem {
    ImmutableArray<Entity> ships;

    Shipyard() {
      super(0.25f);
    }

    @Override
    public void addedToEngine(Engine engine) {
      ships = engine.getEntitiesFor(Family.all(Health.class).get());
    }

    @Override
    protected void updateInterval() {
      Entity ship = engine.createEntity();
      Health health = ship.addAndReturn(engine.createComponent(Health.class));
      health.points = 10 + dice.nextInt(10);
      health.foe = ships.size() == 0 ? null : ships.get(dice.nextInt(ships.size()));
      ship.add(new Position()).addAndReturn(new Velocity()).by.set(dice.nextFloat(), 3);
      ship.flags = ++launched;
      engine.addEntity(ship);
    }
  }

  class Register implements EntityListener {
    @Override
    public void entityAdded(Entity ship) {
      byNumber.put(ship.flags, ship);
      names.put(ship, "ship" + ship.flags);
      byName.put(names.get(ship), ship);
    }

    @Override
    public void entityRemoved(Entity ship) {
      byNumber.remove(ship.flags);
      byName.remove(names.remove(ship));
    }
  }

  final PooledEngine engine = new PooledEngine();
  final Random dice = new RandomXS128(17);
  final IntMap<Entity> byNumber = new IntMap<>(2);
  final ObjectMap<String, Entity> byName = new ObjectMap<>(2);
  final OrderedMap<Entity, String> names = new OrderedMap<>();
  final ObjectIntMap<GridPoint2> visits = new ObjectIntMap<>(2);
  int launched;

  public static World make() {
    // A run that starts with a load meets the classes and families in another order.
    Family.all(Burning.class, Velocity.class).get();
    World world = new World();
    world.engine.addEntityListener(world.new Register());
    world.engine.addSystem(world.new Fire());
    world.engine.addSystem(world.new Movement());
    world.engine.addSystem(world.new Shipyard());
    for (int i = 0; i < 200; i++) {
      world.engine.update(0.1f);
    }
    return world;
  }

  public String play() {
    java.lang.StringBuilder log = new java.lang.StringBuilder();
    for (int i = 0; i < 300; i++) {
      engine.update(0.1f);
      for (Entity ship : engine.getEntities()) {
        Entity foe = ship.getComponent(Health.class).foe;
        log.append(names.get(ship)).append(ship.getComponent(Position.class).at);
        log.append(foe == null ? 0 : foe.flags);
      }
      log.append(byNumber.keys().toArray()).append(byName.keys().toArray());
      log.append(names.values().toArray()).append(visits).append('\n');
    }
    return log.toString();
  }
}
