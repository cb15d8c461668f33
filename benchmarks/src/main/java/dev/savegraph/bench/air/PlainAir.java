package dev.savegraph.bench.air;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayList;
import org.apache.fory.annotation.Ref;

/** The twins of {@code air.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainAir {
  private PlainAir() {}

  public abstract static class Place extends Twin<Place> implements Identity {
    @Tag(1)
    public int id;

    @Tag(2)
    public String code;

    @Tag(3)
    public String name;
  }

  public static final class Airport extends Place {
    @Tag(4)
    public String icao;

    @Tag(5)
    public String region;

    @Tag(6)
    public String country;

    @Tag(7)
    public String city;

    @Tag(8)
    public int runways;

    @Tag(9)
    public int longest;

    @Tag(10)
    public int elevation;

    @Tag(11)
    public double latitude;

    @Tag(12)
    public double longitude;

    @Tag(13)
    public @Ref(enable = false) ArrayList<@Ref(enable = false) Route> routes;
  }

  public static final class Route extends Twin<Route> {
    @Tag(1)
    public int id;

    @Tag(2)
    public Airport to;

    @Tag(3)
    public int miles;
  }

  public static final class Area extends Place {
    @Tag(4)
    public boolean isContinent;

    @Tag(5)
    public @Ref(enable = false) ArrayList<@Ref(enable = false) Containment> contains;
  }

  public static final class Containment extends Twin<Containment> {
    @Tag(1)
    public int id;

    @Tag(2)
    public Airport airport;
  }

  public static final class Atlas implements Identity {
    @Tag(1)
    public String about;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref Airport> airports;

    @Tag(3)
    public @Ref(enable = false) ArrayList<@Ref Area> areas;
  }

  /** Finds an airport's copy by its ID: the IDs run from 1, in the order of the list. */
  static Atlas copy(Atlas atlas) {
    Atlas copy = new Atlas();
    copy.about = atlas.about;
    copy.airports = new ArrayList<>(atlas.airports.size());
    for (Airport airport : atlas.airports) {
      copy.airports.add((Airport) airport.twin());
    }
    for (Airport airport : copy.airports) {
      ArrayList<Route> routes = new ArrayList<>(airport.routes.size());
      for (Route original : airport.routes) {
        Route route = original.twin();
        route.to = copy.airports.get(route.to.id - 1);
        routes.add(route);
      }
      airport.routes = routes;
    }
    copy.areas = new ArrayList<>(atlas.areas.size());
    for (Area original : atlas.areas) {
      Area area = (Area) original.twin();
      area.contains = new ArrayList<>(original.contains.size());
      for (Containment each : original.contains) {
        Containment edge = each.twin();
        edge.airport = copy.airports.get(edge.airport.id - 1);
        area.contains.add(edge);
      }
      copy.areas.add(area);
    }
    return copy;
  }
}
