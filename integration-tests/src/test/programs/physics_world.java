package physics_world;

import java.util.*;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.joint.*;
import org.dyn4j.geometry.*;

/** A dyn4j world with contacts and joints, which goes on for 300 steps. */
class World {
  org.dyn4j.world.World<Body> physics = new org.dyn4j.world.World<>();

  Body add(Convex shape, double x, double y, MassType mass) {
    Body body = new Body();
    body.addFixture(shape);
    body.translate(x, y);
    body.setMass(mass);
    physics.addBody(body);
    return body;
  }

  static World make() {
    World world = new World();
    Body floor = world.add(Geometry.createRectangle(40, 1), 0, -0.5, MassType.INFINITE);
    Body previous = floor;
    for (int i = 0; i < 6; i++) {
      Body link = world.add(Geometry.createCircle(0.3), i + 1, 4, MassType.NORMAL);
      world.physics.addJoint(
          i % 2 == 0
              ? new RevoluteJoint<>(previous, link, new Vector2(i, 4))
              : new DistanceJoint<>(
                  previous, link, previous.getWorldCenter(), link.getWorldCenter()));
      previous = link;
      world
          .add(Geometry.createSquare(0.8), 0.1 * i - 1, 0.5 + i, MassType.NORMAL)
          .setUserData("box " + i);
    }
    world.physics.step(70);
    return world;
  }

  String play() {
    StringBuilder told = new StringBuilder();
    for (int step = 0; step < 300; step++) {
      physics.step(1);
      told.append(
              physics.getBodies().stream()
                  .map(body -> body.getWorldCenter() + " " + body.getAngularVelocity())
                  .toList()
                  .hashCode())
          .append(' ');
    }
    return told.toString();
  }
}
