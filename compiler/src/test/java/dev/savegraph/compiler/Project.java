package dev.savegraph.compiler;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * A user's folder: schemas and hand-written Java in {@code src}, generated files in {@code out}.
 */
final class Project {
  final Path src;
  final Path out;
  final Path classes;

  Project(Path root) throws IOException {
    src = Files.createDirectories(root.resolve("src"));
    out = root.resolve("out");
    classes = Files.createDirectories(root.resolve("classes"));
  }

  Project write(String name, String text) throws IOException {
    Files.writeString(src.resolve(name), text);
    return this;
  }

  /** Sets the file {@code game.save}, whose declarations start on line 2. */
  Project schema(String declarations) throws IOException {
    return write("game.save", "schema Game version 0; package game;\n" + declarations);
  }

  /** Copies a folder of {@code src/test/schemas}. */
  Project sample(String name) throws IOException {
    for (Map.Entry<String, String> file : read(Path.of("src/test/schemas", name)).entrySet()) {
      write(file.getKey(), file.getValue());
    }
    return this;
  }

  SchemaCompiler.Result compile() throws IOException, SchemaException {
    return SchemaCompiler.compile(new SchemaCompiler.Request(List.of(src), out, out));
  }

  /** The errors of a compile that must fail, with paths from the project's folder. */
  String errors() {
    SchemaException failure = catchThrowableOfType(SchemaException.class, this::compile);
    assertThat(failure).isNotNull();
    return failure
        .getMessage()
        .replace(src.getParent() + File.separator, "")
        .replace(File.separatorChar, '/');
  }

  /** Compiles the schema and then all Java, allowing no warning. */
  URLClassLoader build() throws IOException, SchemaException {
    compile();
    javac(List.of("-Xlint:all", "-Werror"), src, out);
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  void javac(List<String> options, Path... folders) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path folder : folders) {
      files(folder).stream().filter(f -> f.toString().endsWith(".java")).forEach(sources::add);
    }
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("-proc:none", "-d", classes.toString()));
    var javac = ToolProvider.getSystemJavaCompiler();
    StringWriter log = new StringWriter();
    try (var manager = javac.getStandardFileManager(null, null, US_ASCII)) {
      var units = manager.getJavaFileObjectsFromPaths(sources);
      boolean succeeded = javac.getTask(log, manager, null, all, null, units).call();
      assertThat(log.toString()).isEmpty();
      assertThat(succeeded).isTrue();
    }
  }

  /** Runs a program that must succeed, and returns what it prints. */
  static String run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  /** The text of every file below a folder, by its path from there. */
  static Map<String, String> read(Path folder) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (Path file : files(folder)) {
      String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
      texts.put(name, Files.readString(file));
    }
    return texts;
  }

  static Object create(ClassLoader loader, String name) throws ReflectiveOperationException {
    return loader.loadClass(name).getConstructor().newInstance();
  }

  static Object get(Object object, String field) throws ReflectiveOperationException {
    return object.getClass().getField(field).get(object);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
