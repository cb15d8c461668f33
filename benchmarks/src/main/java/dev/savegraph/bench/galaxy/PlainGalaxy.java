package dev.savegraph.bench.galaxy;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import org.apache.fory.annotation.Ref;
import org.jspecify.annotations.Nullable;

/** The twins of {@code galaxy.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainGalaxy {
  private PlainGalaxy() {}

  public static final class Order extends Twin<Order> {
    @Tag(1)
    public Task task;

    @Tag(2)
    public Star target;

    @Tag(3)
    public long due;
  }

  public static final class Empire extends Twin<Empire> implements Identity {
    @Tag(1)
    public int number;

    @Tag(2)
    public String name;

    @Tag(3)
    public @Ref(enable = false) LinkedHashMap<@Ref Empire, Integer> opinions;
  }

  public static final class Star extends Twin<Star> implements Identity {
    @Tag(1)
    public int number;

    @Tag(2)
    public double x;

    @Tag(3)
    public double y;

    @Tag(4)
    public @Nullable Empire owner;

    @Tag(5)
    public @Ref(enable = false) LinkedHashSet<@Ref Star> lanes;

    @Tag(6)
    public @Ref(enable = false) double[] orbits;
  }

  public static final class Ship extends Twin<Ship> implements Identity {
    @Tag(1)
    public short hull;

    @Tag(2)
    public short shields;

    @Tag(3)
    public float fuel;

    @Tag(4)
    public int kills;

    @Tag(5)
    public boolean cloaked;

    @Tag(6)
    public Star home;
  }

  public static final class Fleet extends Twin<Fleet> implements Identity {
    @Tag(1)
    public Empire owner;

    @Tag(2)
    public Star at;

    @Tag(3)
    public @Ref(enable = false) @org.apache.fory.annotation.Nullable @Nullable Order order;

    @Tag(4)
    public @Ref(enable = false) ArrayList<@Ref Ship> ships;
  }

  public static final class Cosmos implements Identity {
    @Tag(1)
    public @Ref(enable = false) ArrayList<@Ref Empire> empires;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref Star> stars;

    @Tag(3)
    public @Ref(enable = false) ArrayList<@Ref Fleet> fleets;
  }

  /** Finds the copy of an empire or a star by its number. */
  static Cosmos copy(Cosmos cosmos) {
    Cosmos copy = new Cosmos();
    copy.empires = new ArrayList<>(cosmos.empires);
    copy.empires.replaceAll(Empire::twin);
    copy.stars = new ArrayList<>(cosmos.stars);
    copy.stars.replaceAll(Star::twin);
    for (Empire empire : copy.empires) {
      LinkedHashMap<Empire, Integer> opinions = new LinkedHashMap<>();
      empire.opinions.forEach(
          (other, opinion) -> opinions.put(copy.empires.get(other.number), opinion));
      empire.opinions = opinions;
    }
    for (Star star : copy.stars) {
      LinkedHashSet<Star> lanes = new LinkedHashSet<>();
      star.lanes.forEach(other -> lanes.add(copy.stars.get(other.number)));
      star.lanes = lanes;
      star.owner = star.owner == null ? null : copy.empires.get(star.owner.number);
      star.orbits = star.orbits.clone();
    }
    copy.fleets = new ArrayList<>(cosmos.fleets);
    copy.fleets.replaceAll(fleet -> copy(fleet, copy));
    return copy;
  }

  private static Fleet copy(Fleet original, Cosmos into) {
    Fleet fleet = original.twin();
    fleet.owner = into.empires.get(fleet.owner.number);
    fleet.at = into.stars.get(fleet.at.number);
    if (fleet.order != null) {
      fleet.order = fleet.order.twin();
      fleet.order.target = into.stars.get(fleet.order.target.number);
    }
    fleet.ships = new ArrayList<>(fleet.ships);
    fleet.ships.replaceAll(Ship::twin);
    fleet.ships.forEach(ship -> ship.home = into.stars.get(ship.home.number));
    return fleet;
  }
}
