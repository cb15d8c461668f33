package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A game's folder: its Java and its schema in {@code src}, and generated files in {@code out}. */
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

  Project schema(String declarations) throws IOException {
    return write("game.save", "schema Game version 0; package game;\n" + declarations);
  }

  void compile() throws IOException, SchemaException {
    SchemaCompiler.compile(new SchemaCompiler.Request(List.of(src), out, null));
  }

  String errors() {
    return assertThrows(SchemaException.class, this::compile).getMessage();
  }

  /** Compiles the schema and then all Java, allowing no warning. */
  URLClassLoader build() throws IOException, SchemaException {
    compile();
    javac(List.of("-Xlint:all", "-Werror"), src, out);
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  void javac(List<String> options, Path... folders) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("-encoding", "US-ASCII", "-proc:none", "-d", classes.toString()));
    for (Path folder : folders) {
      try (Stream<Path> files = Files.walk(folder)) {
        files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
      }
    }
    StringWriter log = new StringWriter();
    PrintWriter printer = new PrintWriter(log);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(printer, printer, arguments.toArray(String[]::new));
    assertThat(log.toString()).isEmpty();
    assertThat(status).isZero();
  }

  static Object create(ClassLoader loader, String name) throws ReflectiveOperationException {
    return loader.loadClass(name).getConstructor().newInstance();
  }
}
