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

  public byte[] neighbour() throws IOException {
    return Files.readAllBytes(folder.resolve("saves/neighbour.sav"));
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

  /** What the present compiler makes of a schema and its lock, which it gets as copies. */
  public Program compiledAnew(Path schema) throws IOException, SchemaException {
    if (!BUILDS.containsKey(schema)) {
      Path copy =
          Files.createDirectories(WORKSPACE.schemaFolder().resolve(ROOT.relativize(schema)));
      for (Path file : Workspace.files(schema)) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
      Path java = copy.resolve("java");
      SchemaCompiler.compile(new SchemaCompiler.Request(List.of(copy), java, null));
      boolean isNewest = schema.equals(newestSchema());
      BUILDS.put(schema, isNewest ? build(java, folder.resolve("sources")) : build(java));
    }
    return BUILDS.get(schema);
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
