package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.day;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Workspace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Files that the town's format cannot load, and the builds that write them. */
final class OtherBuilds {
  static final List<String> KINDS =
      List.of("later version", "another schema", "unknown data", "no save");

  private static final Map<String, Build> BUILDS = new ConcurrentHashMap<>();

  private record Build(SaveFormat format, Object dragon) {}

  private OtherBuilds() {}

  static SaveFormat format(String kind) {
    return BUILDS.computeIfAbsent(kind, OtherBuilds::build).format;
  }

  static byte[] save(String kind, int day) {
    if (kind.equals("no save")) {
      return ("The notes of a player, day " + day).getBytes(UTF_8);
    }
    return format(kind).toBytes(data(kind, day));
  }

  static SaveData data(String kind, int day) {
    Object dragon = BUILDS.computeIfAbsent(kind, OtherBuilds::build).dragon;
    return new SaveData().put("day", day).put("dragon", dragon);
  }

  private static Build build(String kind) {
    String header =
        switch (kind) {
          case "later version" -> "Town version 2";
          case "another schema" -> "Castle version 1";
          default -> "Town version 1";
        };
    try (Workspace workspace = new Workspace()) {
      Program program =
          workspace.build("schema " + header + "; package sample; class Dragon { age: int32; }");
      Build build = new Build(program.format(), program.create("Dragon"));
      // Its classes have to be loaded while their files exist.
      build.format.read(build.format.toBytes(build.dragon));
      return build;
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
