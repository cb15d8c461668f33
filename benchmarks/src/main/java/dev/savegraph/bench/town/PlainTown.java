package dev.savegraph.bench.town;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import org.apache.fory.annotation.Ref;
import org.jspecify.annotations.Nullable;

/** The town as other serializers like it: concrete collection types and final classes. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainTown {
  private PlainTown() {}

  /** A position. */
  public static final class Vec3 extends Twin<Vec3> {
    @Tag(1)
    public float x;

    @Tag(2)
    public float y;

    @Tag(3)
    public float z;
  }

  /** Anything with a key. */
  public abstract static class Item extends Twin<Item> implements Identity {
    @Tag(1)
    public int id;
  }

  /** Anything that moves. */
  public static class Agent extends Item {
    @Tag(2)
    public String name;

    @Tag(3)
    public @Ref(enable = false) Vec3 position;

    @Tag(4)
    public int health;
  }

  /** An inhabitant. */
  public static final class Person extends Agent {
    @Tag(5)
    public Job job;

    @Tag(6)
    public @Nullable Person partner;

    @Tag(7)
    public @Ref(enable = false) LinkedHashMap<String, @Ref AgentPoint> places;

    @Tag(8)
    public @Nullable Agent target;
  }

  /** A place. */
  public static final class AgentPoint extends Item {
    @Tag(2)
    public @Ref(enable = false) ArrayDeque<@Ref AgentInPoint> agents;
  }

  /** A place in a queue. */
  public static final class AgentInPoint implements Identity {
    @Tag(1)
    public Agent agent;

    @Tag(2)
    public long enterTime;
  }

  /** Where someone will go. */
  public static final class PersonPlan implements Identity {
    @Tag(1)
    public Person person;

    @Tag(2)
    public @Ref(enable = false) ArrayDeque<@Ref AgentPoint> dayPlan;
  }

  /** The root. */
  public static final class World implements Identity {
    @Tag(1)
    public @Ref(enable = false) ArrayList<@Ref Person> people;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref AgentPoint> points;

    @Tag(3)
    public @Ref(enable = false) ArrayList<@Ref PersonPlan> plans;
  }

  /** Finds the copy of a person or a point by its key, in an array. */
  static World copy(World world) {
    int highest = 0;
    for (Item item : world.people) {
      highest = Math.max(highest, item.id);
    }
    for (Item item : world.points) {
      highest = Math.max(highest, item.id);
    }
    Item[] copies = new Item[highest + 1];
    World copy = new World();
    copy.people = new ArrayList<>(world.people.size());
    for (Person person : world.people) {
      copies[person.id] = person.twin();
      copy.people.add((Person) copies[person.id]);
    }
    copy.points = new ArrayList<>(world.points.size());
    for (AgentPoint original : world.points) {
      AgentPoint point = (AgentPoint) original.twin();
      point.agents = new ArrayDeque<>(original.agents.size());
      for (AgentInPoint each : original.agents) {
        AgentInPoint visit = new AgentInPoint();
        visit.agent = (Agent) copies[each.agent.id];
        visit.enterTime = each.enterTime;
        point.agents.add(visit);
      }
      copies[point.id] = point;
      copy.points.add(point);
    }
    for (Person person : copy.people) {
      person.position = person.position.twin();
      person.partner = person.partner == null ? null : (Person) copies[person.partner.id];
      person.target = person.target == null ? null : (Agent) copies[person.target.id];
      LinkedHashMap<String, AgentPoint> places = new LinkedHashMap<>(2 * person.places.size());
      person.places.forEach((name, point) -> places.put(name, (AgentPoint) copies[point.id]));
      person.places = places;
    }
    copy.plans = new ArrayList<>(world.plans.size());
    for (PersonPlan original : world.plans) {
      PersonPlan plan = new PersonPlan();
      plan.person = (Person) copies[original.person.id];
      plan.dayPlan = new ArrayDeque<>(original.dayPlan.size());
      for (AgentPoint point : original.dayPlan) {
        plan.dayPlan.add((AgentPoint) copies[point.id]);
      }
      copy.plans.add(plan);
    }
    return copy;
  }
}
