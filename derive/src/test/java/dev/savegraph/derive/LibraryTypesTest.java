package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import java.io.IOException;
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
    assertThat(derive(List.of(classes, libraryJar()), "game.World").problems()).isEmpty();
    assertThat(schema())
        .contains(
            "points: Bag<Vec?>?;", "extern Bag<T> = list<T>;", "class Vec {", "class Engine {")
        .contains("extern Texture = string;");
  }

  @Test
  void namingAClassOfALibraryAddsOnlyThatClass() throws Exception {
    write(
        "Lib.java",
        """
        package lib;
        public class Lib {
          public static class Vec { float x; }
          public static class Box { public Object held; }
          public static class Window { int handle; void show(Box box) { box.held = new Window(); } }
        }
        """);
    java("class World { lib.Lib.Box box; }");
    List<String> roots = List.of("game.World", "lib.Lib.Vec");
    var request =
        new SchemaDeriver.Request(
            List.of(classes, libraryJar()), "Game", roots, List.of(), List.of(), sources);

    assertThat(SchemaDeriver.derive(request).added())
        .containsExactlyInAnyOrder("World", "Box", "Vec");
  }

  /** Moves the package {@code lib} into a jar. */
  private Path libraryJar() throws IOException {
    Path moved = Files.createDirectory(root.resolve("moved"));
    Files.move(classes.resolve("lib"), moved.resolve("lib"));
    Path jar = root.resolve("lib.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", moved.toString(), ".");
    return jar;
  }

  @Test
  void namesNothingThatCannotReachASave() throws Exception {
    write(
        "Lib.java",
        """
        package lib;
        public class Lib {
          public static class Pair<A> { public A first; }
          public static class Marks { static final Object FREE = new Object(); }
          public static class Slot { Object held = Marks.FREE; }
          public static class Cache {
            static final Object DUMMY = new Object();
            public static boolean has(Object key) { return key == DUMMY; }
          }
          public static class Ring<T> implements Iterable<T> {
            Object[] items = new Object[1];
            public void add(T item) { items[0] = item; }
            public java.util.Iterator<T> iterator() { return null; }
          }
        }
        """);
    java(
        """
        class World {
          lib.Lib.Pair<String> pair; lib.Lib.Slot slot = new lib.Lib.Slot(); lib.Lib.Ring<Item> ring;
          List<Item> bag;
          void step() { ring.add(new Item()); bag.clear(); new Saves().run(Saves.MODS); }
        }
        class Item {}
        interface Mod {}
        class Saves {
          static final List<Mod> MODS = new ArrayList<>();
          void run(List<Mod> mods) { lib.Lib.Cache.has(dev.savegraph.SaveFormat.class); }
          World load(dev.savegraph.SaveFormat format) throws Exception { return format.fromBytes(new byte[0], World.class); }
        }
        """);
    Path runtime =
        Path.of(SaveFormat.class.getProtectionDomain().getCodeSource().getLocation().toURI());

    assertThat(derive(List.of(classes, libraryJar(), runtime), "game.World").added())
        .containsExactlyInAnyOrder("World", "Pair", "Slot", "Ring", "Item");
    assertThat(schema()).containsOnlyOnce("@constants").contains("@constants(\"lib.Lib.Marks\")");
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
