package dev.savegraph.bench.air;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Airports, countries and continents, and the edges among them. It has one size. */
public final class AirWorkload implements Workload {

  @Override
  public Atlas build(int objects) {
    Atlas atlas = new Atlas();
    Map<Integer, Airport> airports = new HashMap<>();
    Map<Integer, Area> areas = new HashMap<>();
    for (JsonNode row : rows("air-routes-latest-nodes.csv")) {
      String label = row.path("~label").asText();
      if (label.equals("version")) {
        atlas.about = row.path("desc:string").asText();
      } else if (label.equals("airport")) {
        Airport airport = named(airport(row), row);
        airports.put(airport.id, airport);
        atlas.airports.add(airport);
      } else {
        Area area = named(new Area(), row);
        area.isContinent = label.equals("continent");
        areas.put(area.id, area);
        atlas.areas.add(area);
      }
    }
    for (JsonNode row : rows("air-routes-latest-edges.csv")) {
      int id = row.path("~id").asInt();
      int from = row.path("~from").asInt();
      Airport to = Objects.requireNonNull(airports.get(row.path("~to").asInt()));
      if (airports.containsKey(from)) {
        airports.get(from).routes.add(new Route(id, to, row.path("dist:int").asInt()));
      } else {
        Objects.requireNonNull(areas.get(from)).contains.add(new Containment(id, to));
      }
    }
    return atlas;
  }

  private static <T extends Place> T named(T place, JsonNode row) {
    place.id = row.path("~id").asInt();
    place.code = row.path("code:string").asText();
    place.name = row.path("desc:string").asText();
    return place;
  }

  private static Airport airport(JsonNode row) {
    Airport airport = new Airport();
    airport.icao = row.path("icao:string").asText();
    airport.region = row.path("region:string").asText();
    airport.country = row.path("country:string").asText();
    airport.city = row.path("city:string").asText();
    airport.runways = row.path("runways:int").asInt();
    airport.longest = row.path("longest:int").asInt();
    airport.elevation = row.path("elev:int").asInt();
    airport.latitude = row.path("lat:double").asDouble();
    airport.longitude = row.path("lon:double").asDouble();
    return airport;
  }

  private static List<JsonNode> rows(String file) {
    try {
      return new CsvMapper()
          .readerFor(JsonNode.class)
          .with(CsvSchema.emptySchema().withHeader())
          .<JsonNode>readValues(Workload.dataFile(file).toFile())
          .readAll();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public SaveFormat format() {
    return AirSchema.FORMAT;
  }

  @Override
  public SaveFormat plainFormat() {
    return PlainAirSchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainAir.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainAir.copy((PlainAir.Atlas) plainRoot);
  }
}
