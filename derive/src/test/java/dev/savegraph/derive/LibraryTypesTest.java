package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class LibraryTypesTest extends ProjectTest {
  @Test
  void followsALibrarysFieldsButNotIntoItsHashTablesAndResources() throws Exception {
    write(
        "Lib.java",
        """
        package lib;
        public class Lib {
          public static class Vec { float x; }
          public static abstract class Bag<T> implements Iterable<T> {
            T[] items; T find(T item) { return items[item.hashCode()]; }
          }
          public static class Texture implements AutoCloseable { int handle; public void close() {} }
          public static class Engine { java.util.List<Vec> parts; Engine(int size) {} }
        }
        """);
    java(
        "class World { lib.Lib.Bag<lib.Lib.Vec> points; lib.Lib.Texture skin; lib.Lib.Engine engine; }");
    Path moved = Files.createDirectory(root.resolve("moved"));
    Files.move(classes.resolve("lib"), moved.resolve("lib"));
    String jar = root.resolve("lib.jar").toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar, "-C", moved.toString(), ".");

    assertThat(derive(List.of(classes, Path.of(jar)), "game.World").problems()).isEmpty();
    assertThat(schema())
        .contains(
            "points: Bag<Vec?>?;", "extern Bag<T> = list<T>;", "class Vec {", "class Engine {")
        .contains("extern Texture = string;");
  }

  @Test
  void aContainerIsAnExternAlsoWhereItsLibraryIsBundled() throws Exception {
    write(
        "Bag.java",
        "package lib; public abstract class Bag<T> implements Iterable<T> {"
            + " T[] items; T find(T item) { return items[item.hashCode()]; } }");
    java("class World { lib.Bag<String> names; }");
    derive();
    assertThat(schema()).contains("extern Bag<T> = list<T>;");
  }

  @Test
  void stopsWhereSkippingTheConstructorWouldLeaveAFieldUnset() throws Exception {
    java(
        "class World { transient Object cache; World(List<String> names) { cache = names.iterator(); } }");

    assertThat(derive().problems())
        .singleElement()
        .asString()
        .contains("cache would stay unset", "withFactory(World.class");
    assertThat(schema()).contains("@initializes(\"cache\")");
  }

  @Test
  void takesTheAdaptersThatTheClassPathOffers() throws Exception {
    write(
        "Lib.java",
        "package lib; public class Lib { public static class Ring<T> { T[] items; } public static class Tag {} }");
    java("class World { lib.Lib.Ring<Job> ring; lib.Lib.Tag tag; } enum Job { IDLE }");
    Files.writeString(
        Files.createDirectories(classes.resolve("META-INF/savegraph")).resolve("adapters"),
        "# For lib\nlib.Lib$Ring lib.Adapters.RING\nlib.Lib$Tag lib.Adapters.TAG string\n");

    assertThat(derive().notes()).isEmpty();
    assertThat(schema())
        .contains(
            "@adapter(\"lib.Adapters.RING\")",
            "class Ring {}",
            "enum Job",
            "@adapter(\"lib.Adapters.TAG\")\nextern Tag = string;");
  }
}
