package dev.savegraph.derive;

import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of derive share: a project, and short ways to fill it and derive from it. */
abstract class ProjectTest {
  static final String IMPORTS =
      "package game; import java.util.*; import org.jspecify.annotations.*;\n";

  @TempDir Path root;
  Project project;

  @BeforeEach
  void createProject() throws IOException {
    project = new Project(root);
  }

  void java(String classes) throws IOException {
    project.write("World.java", IMPORTS + classes).javac(List.of(), project.src);
  }

  URLClassLoader loader() throws IOException {
    return new URLClassLoader(
        new java.net.URL[] {project.classes.toUri().toURL()}, getClass().getClassLoader());
  }

  SchemaDeriver.Result derive(String... ignored) throws IOException, SchemaException {
    return derive(List.of(project.classes), "game.World", ignored);
  }

  SchemaDeriver.Result derive(List<Path> classPath, String type, String... ignored)
      throws IOException, SchemaException {
    return SchemaDeriver.derive(
        new SchemaDeriver.Request(
            classPath, "Game", List.of(type), List.of(ignored), List.of(), project.src));
  }

  String schema() throws IOException {
    return Files.readString(project.src.resolve("game.save"));
  }
}
