package dev.savegraph.integration.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import town.AgentPoint;
import town.Person;
import town.TownSchema;
import town.Vec3;
import town.World;

/** Sample saves. Each has a day, by which a test tells one state from another. */
public final class Towns {
  public static final SaveFormat FORMAT = TownSchema.FORMAT;

  private Towns() {}

  public static World world(int population) {
    Random random = new Random(population);
    World world = new World();
    for (int i = 0; i < population; i++) {
      AgentPoint home = new AgentPoint();
      home.id = 2 * i;
      Person person = new Person();
      person.id = 2 * i + 1;
      person.name = "Person " + i;
      person.position = new Vec3(random.nextFloat(), 0, i);
      person.places.put("home", home);
      world.points.add(home);
      world.people.add(person);
      person.partner = world.people.get(random.nextInt(i + 1));
    }
    return world;
  }

  public static SaveData day(int day) {
    SaveData data = new SaveData().put("day", day).put(SaveData.MAIN, world(3));
    data.summary().put("title", "Day " + day);
    return data;
  }

  /** With this many more bytes, which do not compress. */
  public static SaveData day(int day, int ballast) {
    byte[] bytes = new byte[ballast];
    new Random(day).nextBytes(bytes);
    return day(day).put("ballast", bytes);
  }

  /** A day without keyed objects, so that it can be loaded together with others. */
  public static SaveData part(int day, int ballast) {
    return day(day, ballast).put(SaveData.MAIN, world(0));
  }

  public static int dayOf(SaveData data) {
    int day = data.get("day", Integer.class);
    assertThat(data.summary().get("title")).isEqualTo("Day " + day);
    return day;
  }

  public static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
