package dev.savegraph.integration.addon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Builds games and mods apart from each other. Each schema has a folder, whose lock it keeps. */
final class Studio {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, UTF_8);
  private static final List<Path> CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(java.io.File.pathSeparator))
          .map(Path::of)
          .toList();

  private final Path root;
  private int builds;

  /** What the last build noted. */
  SchemaCompiler.Result result;

  Studio(Path root) {
    this.root = root;
  }

  /** One release of a game or a mod, as a class folder. */
  record Release(String name, Path classes) {
    /** Starts a game, in a class loader of its own. */
    Running start() {
      return on(Studio.class.getClassLoader());
    }

    /** Starts a mod, in a class loader of its own that asks that of its base. */
    Running on(Running base) {
      return on(base.loader());
    }

    private Running on(ClassLoader parent) {
      try {
        return new Running(
            name, new URLClassLoader(new java.net.URL[] {classes.toUri().toURL()}, parent));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  Path folderOf(String name) {
    return root.resolve(name);
  }

  /**
   * The text starts with its {@code schema} line. Its package is {@code made}, a dot and the name
   * in lower case.
   */
  Release build(String schema, Release... bases) throws IOException, SchemaException {
    return build(schema, List.of(), bases);
  }

  /** {@code sources} are further public classes of that package, without a package line. */
  Release build(String schema, List<String> sources, Release... bases)
      throws IOException, SchemaException {
    String name = schema.strip().split(" ", -1)[1];
    String packageLine = "package made." + name.toLowerCase(Locale.ROOT) + ";\n";
    Files.writeString(
        Files.createDirectories(folderOf(name)).resolve("schema.save"),
        schema + "\n" + packageLine);
    Path java = root.resolve("java" + ++builds);
    List<Path> baseFolders = Stream.of(bases).map(Release::classes).toList();
    result =
        SchemaCompiler.compile(
            new SchemaCompiler.Request(List.of(folderOf(name)), java, null).withBases(baseFolders));
    for (String source : sources) {
      String type =
          source.replaceFirst(
              "(?s).*?public (?:abstract |final )?(?:class|record|enum|interface) (\\w+).*", "$1");
      Files.writeString(java.resolve(type + ".java"), packageLine + source);
    }
    Path classes = Files.createDirectories(root.resolve("classes" + builds));
    javac(java, classes, baseFolders);
    return new Release(name, classes);
  }

  private static synchronized void javac(Path java, Path classes, List<Path> bases)
      throws IOException {
    FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
    FILES.setLocationFromPaths(
        StandardLocation.CLASS_PATH, Stream.concat(bases.stream(), CLASS_PATH.stream()).toList());
    List<Path> files = Workspace.files(java);
    files.removeIf(file -> !file.toString().endsWith(".java"));
    StringWriter log = new StringWriter();
    List<String> options = List.of("-Xlint:all,-path", "-Werror", "-proc:none");
    if (!JAVAC
        .getTask(log, FILES, null, options, null, FILES.getJavaFileObjectsFromPaths(files))
        .call()) {
      throw new AssertionError("javac failed:\n" + log);
    }
  }
}
