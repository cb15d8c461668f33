package dev.savegraph.integration.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * A user's project in a temporary folder. Each build replaces the schema but keeps the lock, so
 * several builds are the versions of one program. All of them stay usable until this is closed.
 */
public final class Workspace implements AutoCloseable {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** Shared, since indexing the JDK and the class path takes longer than a small compile. */
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, UTF_8);

  private final Path root;
  private int builds;

  public Workspace() {
    try {
      root = Files.createTempDirectory("savegraph");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The folder of the schema and its lock. */
  public Path schemaFolder() {
    return root.resolve("schema");
  }

  public Program build(SchemaModel schema) throws SchemaException {
    return build(schema.text(), schema.userSources());
  }

  public Program build(String schema) throws SchemaException {
    return build(schema, Map.of());
  }

  /**
   * Compiles a schema and then all Java, allowing no warning.
   *
   * @param sources hand-written Java, by qualified class name
   */
  public Program build(String schema, Map<String, String> sources) throws SchemaException {
    return build(null, schema, sources);
  }

  /** The same for a schema that may extend {@code base}, whose Java is then compiled along. */
  public Program build(String base, String schema, Map<String, String> sources)
      throws SchemaException {
    Path build = root.resolve("build" + ++builds);
    Path java = build.resolve("java");
    try {
      write(schemaFolder().resolve("schema.save"), schema);
      var request = new SchemaCompiler.Request(List.of(schemaFolder()), java, build);
      if (base != null) {
        List<Path> bases = List.of(root.resolve("base"));
        write(bases.get(0).resolve("base.save"), base);
        SchemaCompiler.compile(new SchemaCompiler.Request(bases, java, null));
        request = new SchemaCompiler.Request(List.of(schemaFolder()), java, null).withBases(bases);
      }
      String name = SchemaCompiler.compile(request).schema().schema().name();
      for (Map.Entry<String, String> source : sources.entrySet()) {
        write(java.resolve(source.getKey().replace('.', '/') + ".java"), source.getValue());
      }
      return javac(name, build, List.of(java), "-Xlint:all", "-Werror");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Compiles folders of Java as they are. Old code may draw warnings from a new JDK or runtime. */
  public Program buildJava(String schemaName, Path... folders) throws IOException {
    return javac(schemaName, root.resolve("build" + ++builds), List.of(folders), "-nowarn");
  }

  @Override
  public void close() {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return new ArrayList<>(all.filter(Files::isRegularFile).toList());
    }
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static synchronized Program javac(
      String schemaName, Path build, List<Path> folders, String... lint) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path folder : folders) {
      files(folder).stream().filter(f -> f.toString().endsWith(".java")).forEach(sources::add);
    }
    Path classes = Files.createDirectories(build.resolve("classes"));
    FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
    List<String> options = new ArrayList<>(List.of(lint));
    options.addAll(List.of("-proc:none", "-implicit:none"));
    StringWriter log = new StringWriter();
    var units = FILES.getJavaFileObjectsFromPaths(sources);
    if (!JAVAC.getTask(log, FILES, null, options, null, units).call()) {
      throw new AssertionError("javac failed:\n" + log);
    }
    return new Program(schemaName, classes, build.resolve(schemaName + ".fbs"));
  }
}
