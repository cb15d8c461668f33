package dev.savegraph.integration.frozen;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files of one release, as {@code frozen/README.md} describes them. They are only read. */
public record Frozen(Path folder) {
  static final Path ROOT = Path.of("../conformance-tests/frozen").toAbsolutePath().normalize();

  /** Shared by the test classes, as javac takes most of their time. */
  private static final Map<Path, Program> BUILDS = new HashMap<>();

  private static final Workspace WORKSPACE = new Workspace();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(WORKSPACE::close));
  }

  /** A save in a store, whose root is a text. */
  public record Entry(String slot, int backup, Path file, String text) {}

  public static List<Frozen> releases() throws IOException {
    return folders(ROOT).stream().map(Frozen::new).toList();
  }

  /** A folder for each version of the schema, oldest first. */
  public List<Path> schemas() throws IOException {
    return folders(folder.resolve("schemas")).stream()
        .sorted(Comparator.comparing(path -> Integer.valueOf(path.getFileName().toString())))
        .toList();
  }

  public Path newestSchema() throws IOException {
    return schemas().get(schemas().size() - 1);
  }

  /** A folder for each add-on of the newest schema, each after its base. */
  public List<Path> addOns() throws IOException {
    Path parent = folder.resolve("add-ons");
    return Files.exists(parent) ? folders(parent) : List.of();
  }

  /** A folder for each graph. */
  public List<Path> graphs() throws IOException {
    return folders(folder.resolve("saves"));
  }

  public static List<Path> savesOf(Path graph) throws IOException {
    return Workspace.files(graph).stream()
        .filter(file -> file.toString().endsWith(".sav"))
        .sorted()
        .toList();
  }

  /** Loads a save together with the targets of its cross references, if the release has any. */
  public SaveData read(SaveFormat format, byte[] save) throws IOException {
    Path neighbour = folder.resolve("saves/neighbour.sav");
    return Files.exists(neighbour)
        ? format.readTogether(save, Files.readAllBytes(neighbour)).get(0)
        : format.read(save);
  }

  public Path storeFolder() {
    return folder.resolve("stores/directory");
  }

  public List<Entry> storeEntries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (String[] row : rows(folder.resolve("stores/expected.tsv"), "\t")) {
      String text = row[3].repeat(Integer.parseInt(row[4]));
      entries.add(new Entry(row[0], Integer.parseInt(row[1]), storeFolder().resolve(row[2]), text));
    }
    return entries;
  }

  /** The cells of each line that is no comment. */
  public static List<String[]> rows(Path file, String separator) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(separator, -1))
        .toList();
  }

  /** The Java that the release generated, on the present runtime. */
  public Program asReleased() {
    Path generated = folder.resolve("generated");
    return BUILDS.computeIfAbsent(generated, java -> build(java, folder.resolve("sources")));
  }

  /** What the present compiler makes of the newest schema and its add-ons, under their locks. */
  public Program compiledAnew() throws IOException, SchemaException {
    if (!BUILDS.containsKey(folder)) {
      Path work = WORKSPACE.schemaFolder().resolve(folder.getFileName());
      Path java = work.resolve("java");
      List<Path> sources = new ArrayList<>(List.of(newestSchema()));
      sources.addAll(addOns());
      List<Path> bases = new ArrayList<>();
      for (Path source : sources) {
        Path copy = Files.createDirectories(work.resolve(folder.relativize(source)));
        for (Path file : Workspace.files(source)) {
          Files.copy(file, copy.resolve(file.getFileName()));
        }
        SchemaCompiler.compile(
            new SchemaCompiler.Request(List.of(copy), java, null)
                .withBases(List.copyOf(bases))
                .withLocked(true));
        bases.add(copy);
      }
      BUILDS.put(folder, build(java, folder.resolve("sources")));
    }
    return BUILDS.get(folder);
  }

  private static Program build(Path... folders) {
    try {
      return WORKSPACE.buildJava("Frozen", folders);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The format of a build of the newest schema, with its adapters and migrations. */
  public static SaveFormat format(Program program) {
    return (SaveFormat) callExpected(program, "format");
  }

  /** The objects that a load of a graph must give, as {@code Expected} builds them. */
  public static SaveData expected(Program program, Path graph) {
    return (SaveData) callExpected(program, graph.getFileName().toString());
  }

  private static Object callExpected(Program program, String method) {
    try {
      return program.type("Expected").getMethod(method).invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static List<Path> folders(Path parent) throws IOException {
    try (Stream<Path> all = Files.list(parent)) {
      return all.filter(Files::isDirectory).sorted().toList();
    }
  }
}
