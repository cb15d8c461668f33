package dev.savegraph.bench;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.air.AirWorkload;
import dev.savegraph.bench.circuit.CircuitWorkload;
import dev.savegraph.bench.factory.FactoryWorkload;
import dev.savegraph.bench.galaxy.GalaxyWorkload;
import dev.savegraph.bench.ldtk.LdtkWorkload;
import dev.savegraph.bench.scene.SceneWorkload;
import dev.savegraph.bench.text.TextWorkload;
import dev.savegraph.bench.tiles.TilesWorkload;
import dev.savegraph.bench.town.TownWorkload;
import java.nio.file.Path;
import java.util.List;

/** One shape of graph, as generated classes and as plain ones for the other serializers. */
public interface Workload {
  /** The system property that names the folder of real data. */
  String DATA = "savegraph.data";

  static Path dataFile(String name) {
    return Path.of(System.getProperty(DATA, "."), name);
  }

  static Workload named(String name) {
    return switch (name) {
      case "town" -> new TownWorkload(false);
      case "aged-town" -> new TownWorkload(true);
      case "scene" -> new SceneWorkload();
      case "text" -> new TextWorkload();
      case "tiles" -> new TilesWorkload();
      case "factory" -> new FactoryWorkload();
      case "galaxy" -> new GalaxyWorkload();
      case "circuit" -> new CircuitWorkload();
      case "air-routes" -> new AirWorkload();
      case "ldtk" -> new LdtkWorkload();
      default -> throw new IllegalArgumentException("there is no workload " + name);
    };
  }

  SaveFormat format();

  /** The format that binds the plain classes, if this workload has one. */
  default SaveFormat plainFormat() {
    throw new UnsupportedOperationException("no schema binds " + plainClasses().getName());
  }

  /** A graph of generated classes, with about this many objects. The same on every call. */
  Object build(int objects);

  /** The distinct strings of a graph of generated classes, if coding them is most of its time. */
  default List<String> texts(Object root) {
    return List.of();
  }

  /** The class in which the plain classes are nested, named as the generated ones are. */
  Class<?> plainClasses();

  /** A deep copy of a graph of plain classes. It shares the strings and allocates all else. */
  Object copy(Object plainRoot);
}
