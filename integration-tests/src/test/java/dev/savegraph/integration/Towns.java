package dev.savegraph.integration;

import dev.savegraph.integration.harness.Dice;
import dev.savegraph.integration.harness.Shape.Builtin;
import java.util.ArrayList;
import java.util.List;
import town.Agent;
import town.AgentInPoint;
import town.AgentPoint;
import town.Job;
import town.Person;
import town.PersonPlan;
import town.Vec3;
import town.World;

/** Graphs of the town's schema. */
final class Towns {
  private Towns() {}

  /** Ann and Bob, who are partners and wait at their home. */
  static World couple() {
    World world = new World();
    AgentPoint home = new AgentPoint();
    home.id = 10;
    world.points.add(home);
    for (String name : List.of("Ann", "Bob")) {
      Person person = new Person();
      person.id = world.people.size() + 1;
      person.name = name;
      person.places.put("home", home);
      home.agents.add(visit(person, person.id));
      world.people.add(person);
    }
    world.people.get(0).partner = world.people.get(1);
    world.people.get(1).partner = world.people.get(0);
    return world;
  }

  static World random(long seed, int people, int points) {
    Dice dice = new Dice(seed);
    World world = new World();
    List<Agent> agents = new ArrayList<>();
    int id = dice.below(1000) - 500;
    for (int i = 0; i < points; i++) {
      AgentPoint point = new AgentPoint();
      point.id = id++;
      world.points.add(point);
    }
    for (int i = 0; i < people; i++) {
      Agent agent = i == 0 || !dice.oneIn(5) ? new Person() : new Agent();
      agent.id = id++;
      agent.name = (String) dice.value(Builtin.STRING);
      agent.health = (int) dice.value(Builtin.INT32);
      agent.position = new Vec3(coordinate(dice), coordinate(dice), coordinate(dice));
      agents.add(agent);
      if (agent instanceof Person person) {
        world.people.add(person);
      }
      if (!(agent instanceof Person) || dice.oneIn(2)) {
        dice.pick(world.points).agents.add(visit(agent, (long) dice.value(Builtin.INT64)));
      }
    }
    for (Person person : world.people) {
      person.job = dice.pick(List.of(Job.values()));
      person.partner = dice.oneIn(3) ? null : dice.pick(world.people);
      person.target = dice.oneIn(3) ? null : dice.pick(agents);
      PersonPlan plan = new PersonPlan();
      plan.person = person;
      for (int i = dice.below(4); i > 0; i--) {
        person.places.put((String) dice.value(Builtin.STRING), dice.pick(world.points));
        plan.dayPlan.add(dice.pick(world.points));
      }
      world.plans.add(plan);
    }
    return world;
  }

  private static float coordinate(Dice dice) {
    return (float) dice.value(Builtin.FLOAT32);
  }

  private static AgentInPoint visit(Agent agent, long time) {
    AgentInPoint visit = new AgentInPoint();
    visit.agent = agent;
    visit.enterTime = time;
    return visit;
  }
}
