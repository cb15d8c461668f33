package dev.savegraph.conformance.cases;

import dev.savegraph.SaveInfo;
import dev.savegraph.conformance.cases.Check.IsRefused;
import dev.savegraph.conformance.cases.Check.Loads;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds every check in the folder {@code conformance-tests}. */
public final class CaseFolders {
  private final Path root;
  private final Path work;
  private final List<Check> checks = new ArrayList<>();

  private CaseFolders(Path root, Path work) {
    this.root = root.toAbsolutePath().normalize();
    this.work = work.toAbsolutePath();
  }

  /** The checks, whose schemas and made saves are put into {@code work}. */
  public static List<Check> read(Path root, Path work) throws IOException, SchemaException {
    CaseFolders all = new CaseFolders(root, work);
    for (Path schema : list(all.root.resolve("cases"), "*")) {
      if (Files.isDirectory(schema)) {
        all.addGraph(schema);
      }
    }
    for (Path release : list(all.root.resolve("frozen"), "[0-9]*")) {
      all.addRelease(release);
    }
    for (Path file : list(all.root.resolve("conversions"), "*.cases")) {
      for (CaseText text : CaseText.read(file)) {
        all.checks.addAll(ConversionCase.checksOf(text, all.work));
      }
    }
    return all.checks;
  }

  private void addGraph(Path folder) throws IOException, SchemaException {
    SchemaFolder schema = SchemaFolder.copyOf(folder, work);
    List<Path> neighbours = list(folder, "neighbour.sav");
    String json = Files.readString(folder.resolve("save.json"));
    Loads loads = new Loads(schema.canonical(json));
    Set<Feature> needs = schema.featuresToKeep(json);
    for (String name : List.of("plain.sav", "packed.sav", "unsealed.sav")) {
      Path file = folder.resolve(name);
      add(nameOf(file), schema, file, neighbours, needs, loads);
    }
    for (Path converted : list(folder, "converted.json")) {
      Loads left = new Loads(schema.canonical(Files.readString(converted)));
      Path file = folder.resolve("plain.sav");
      Set<Feature> toConvert =
          needs.contains(Feature.SIDE_FIELDS)
              ? Set.of(Feature.CONVERSION, Feature.SHEDDING)
              : Set.of(Feature.CONVERSION);
      add(nameOf(converted), schema, file, neighbours, toConvert, left);
    }
    if (Files.exists(folder.resolve("refused"))) {
      for (Path file : list(folder.resolve("refused"), "*.sav")) {
        String name = file.getFileName().toString();
        String kind = name.substring(0, name.indexOf('.'));
        add(schema, file, neighbours, new IsRefused(kind, List.of()));
      }
    }
  }

  /** Each frozen save is loaded with the version of the schema that wrote it, and no add-on. */
  private void addRelease(Path release) throws IOException, SchemaException {
    Map<Integer, SchemaFolder> versions = new HashMap<>();
    for (Path folder : list(release.resolve("schemas"), "*")) {
      SchemaFolder schema = SchemaFolder.copyOf(folder, work);
      versions.put(schema.schema().version(), schema);
    }
    for (Path graph : list(release.resolve("saves"), "*")) {
      for (Path file : Files.isDirectory(graph) ? list(graph, "*.sav") : List.<Path>of()) {
        SchemaFolder schema = schemaOf(file, versions);
        List<Path> neighbours = new ArrayList<>();
        for (Path neighbour : list(release.resolve("saves"), "neighbour.sav")) {
          if (schema.equals(schemaOf(neighbour, versions))) {
            neighbours.add(neighbour);
          }
        }
        addFrozen(schema, file, neighbours, Files.readString(graph.resolve("expected.json")));
      }
    }
    for (String line : Files.readAllLines(release.resolve("stores/expected.tsv"))) {
      if (!line.startsWith("#")) {
        // The cells are the slot, the backup, the file, a text, and how often the root repeats it.
        String[] cells = line.split("\t", -1);
        Path file = release.resolve("stores/directory").resolve(cells[2]);
        SchemaFolder schema = schemaOf(file, versions);
        String root = "roots {main: \"" + cells[3].repeat(Integer.parseInt(cells[4])) + "\"}";
        String json = ShortJson.expand(List.of(root), schema.schema());
        add(schema, file, List.of(), new Loads(schema.canonical(json)));
      }
    }
  }

  /** An implementation with classes must refuse the add-ons that one without has to keep. */
  private void addFrozen(SchemaFolder schema, Path file, List<Path> neighbours, String json)
      throws IOException {
    Loads loads = new Loads(schema.canonical(json));
    add(nameOf(file), schema, file, neighbours, schema.featuresToKeep(json), loads);
    List<String> addOns = SaveInfo.read(file).addOns().stream().map(it -> it.name()).toList();
    if (!addOns.isEmpty()) {
      IsRefused refused = new IsRefused("incompatible", addOns);
      String name = nameOf(file) + " without its add-ons";
      add(name, schema, file, neighbours, Set.of(Feature.CONVERSION), refused);
    }
  }

  private static SchemaFolder schemaOf(Path file, Map<Integer, SchemaFolder> versions)
      throws IOException {
    SchemaFolder schema = versions.get(SaveInfo.read(file).version());
    if (schema == null) {
      throw new IOException(file + " has a version for which its release has no schema");
    }
    return schema;
  }

  private void add(
      SchemaFolder schema, Path file, List<Path> neighbours, Check.Expectation expected) {
    checks.add(new Check(nameOf(file), schema, file, neighbours, expected));
  }

  private void add(
      String name,
      SchemaFolder schema,
      Path file,
      List<Path> neighbours,
      Set<Feature> needs,
      Check.Expectation expected) {
    checks.add(new Check(name, schema, file, neighbours, needs, List.of(), List.of(), expected));
  }

  private String nameOf(Path file) {
    return root.relativize(file).toString().replace('\\', '/');
  }

  /** The entries of a folder whose names match a glob, in order. */
  public static List<Path> list(Path folder, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
      entries.forEach(found::add);
    }
    found.sort(null);
    return found;
  }
}
