package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of derive share: a project, and short ways to fill it and derive from it. */
abstract class ProjectTest {
  static final String IMPORTS =
      "package game; import java.util.*; import org.jspecify.annotations.*;\n";

  @TempDir Path root;

  /** The Java and the schema. */
  @TempDir Path sources;

  @TempDir Path generated;
  Path classes;

  @BeforeEach
  void createClassFolder() throws IOException {
    classes = Files.createDirectory(root.resolve("classes"));
  }

  void write(String name, String text) throws IOException {
    Files.writeString(sources.resolve(name), text);
  }

  void java(String text) throws IOException {
    write("World.java", IMPORTS + text);
    javac(List.of(), sources);
  }

  void compile() throws IOException, SchemaException {
    SchemaCompiler.compile(new SchemaCompiler.Request(List.of(sources), generated, null));
  }

  /** Compiles the schema and then all Java, allowing no warning. */
  URLClassLoader build() throws IOException, SchemaException {
    compile();
    javac(List.of("-Xlint:all", "-Werror"), sources, generated);
    return loader();
  }

  void javac(List<String> options, Path... folders) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("-encoding", "US-ASCII", "-proc:none", "-d", classes.toString()));
    for (Path folder : folders) {
      try (Stream<Path> files = Files.walk(folder)) {
        files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
      }
    }
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new));
    assertThat(log.toString(StandardCharsets.UTF_8)).isEmpty();
  }

  static SaveFormat format(ClassLoader loader) throws ReflectiveOperationException {
    return (SaveFormat) loader.loadClass("game.GameSchema").getField("FORMAT").get(null);
  }

  static Object newWorld(ClassLoader loader) throws ReflectiveOperationException {
    return loader.loadClass("game.World").getConstructor().newInstance();
  }

  URLClassLoader loader() throws IOException {
    return new URLClassLoader(
        new java.net.URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  SchemaDeriver.Result derive(String... ignored) throws IOException, SchemaException {
    return derive(List.of(classes), "game.World", ignored);
  }

  SchemaDeriver.Result derive(List<Path> classPath, String type, String... ignored)
      throws IOException, SchemaException {
    return SchemaDeriver.derive(
        new SchemaDeriver.Request(
            classPath, "Game", List.of(type), List.of(ignored), List.of(), sources));
  }

  void schema(String declarations) throws IOException {
    write("game.save", "schema Game version 0; package game;\n" + declarations);
  }

  String schema() throws IOException {
    return Files.readString(sources.resolve("game.save"));
  }
}
