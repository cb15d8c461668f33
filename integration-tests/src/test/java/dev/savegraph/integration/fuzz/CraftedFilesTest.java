package dev.savegraph.integration.fuzz;

import static dev.savegraph.integration.fuzz.Crafted.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.SaveException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.integration.harness.CollidingPairs;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.file.SaveFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Small files that ask for much memory or time, each read in a JVM with 128 MiB that stops at the
 * first {@link OutOfMemoryError}, caught or not.
 */
final class CraftedFilesTest {
  private static final String LOADS = "loads";
  private static final String UNKNOWN = "is unknown";
  private static final String TOO_MANY_TYPES = "the types of the save would need";
  private static final String POINTS =
      """
      struct Point 64
      field Point.x 0 int32
      field Point.y 1 int32
      class Containers 65
      field Containers.visited 2 set<Point>
      """;

  /** A part of the message of a typed load, and of the untyped graph. */
  private record Case(String name, Supplier<byte[]> file, String typed, String untyped) {
    Case(String name, Supplier<byte[]> file, String both) {
      this(name, file, both, both);
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case(
              "2^31-1 objects without fields",
              CraftedFilesTest::endlessCount,
              "the count of Empty is wrong"),
          new Case("50,000 entries for one string", CraftedFilesTest::sharedString, "overlap"),
          new Case("a deflate bomb", () -> packedZeros(1024), "the columns of the save would need"),
          new Case(
              "an object for each byte",
              CraftedFilesTest::objectForEachByte,
              "objects of the save would need"),
          new Case(
              "40,000 keys with one hash",
              CraftedFilesTest::crowdedKeys,
              "keys with the same hashCode"),
          new Case(
              "long keys with one hash", CraftedFilesTest::longKeys, "long keys that share a hash"),
          new Case("boxes 20,000 deep", CraftedFilesTest::deepBoxes, "in more than 100 values"),
          new Case(
              "equal maps 90 deep in keys",
              CraftedFilesTest::mapsInKeys,
              "maps in each other's keys"),
          new Case(
              "a type of maps in keys",
              CraftedFilesTest::typeOfMapsInKeys,
              "maps in each other's keys"),
          new Case(
              "lines without words",
              () -> described("a b c" + "\n".repeat(1_500_000)),
              "a word is missing"),
          new Case(
              "words without end",
              () -> described("class A 64" + " ".repeat(9_000_000) + "\n"),
              "the descriptors of the save would need"),
          new Case(
              "a long name",
              () -> described("class " + "A".repeat(129) + " 64\n"),
              "a name is malformed"),
          new Case("a wide base of many classes", () -> wideBase(2), LOADS, TOO_MANY_TYPES),
          new Case("the same, to migrate", () -> wideBase(1), TOO_MANY_TYPES),
          new Case(
              "many inherited interfaces",
              CraftedFilesTest::manyInterfaces,
              UNKNOWN,
              TOO_MANY_TYPES),
          new Case(
              "many enums of high numbers", CraftedFilesTest::sparseEnums, LOADS, TOO_MANY_TYPES),
          new Case("outside keys with one hash", CraftedFilesTest::crowdedOutsiders, LOADS),
          new Case(
              "a fault far down a wide list",
              CraftedFilesTest::farFault,
              "Empty.list[0].f0 is null"),
          new Case("the name of a Java class", CraftedFilesTest::javaName, UNKNOWN, LOADS));

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> eachEndsSoonInASmallHeap() throws IOException, InterruptedException {
    for (int i = 0; i < CASES.size(); i++) {
      Files.write(folder.resolve(i + ".sav"), CASES.get(i).file.get());
    }
    List<String> outcomes =
        Child.run(Reader.class, "-Xmx128m", "-XX:+ExitOnOutOfMemoryError", folder, CASES.size())
            .lines()
            .toList();
    List<DynamicTest> tests = new ArrayList<>();
    for (int i = 0; i < CASES.size(); i++) {
      Case each = CASES.get(i);
      String typed = outcomes.get(2 * i);
      String untyped = outcomes.get(2 * i + 1);
      tests.add(
          dynamicTest(
              each.name + ", typed", () -> assertThat(typed).as(each.name).contains(each.typed)));
      tests.add(
          dynamicTest(
              each.name + ", untyped",
              () -> assertThat(untyped).as(each.name).contains(each.untyped)));
    }
    return tests;
  }

  /** The files that break a rule of the format, rather than a limit on memory. */
  static List<byte[]> breakingTheFormat() {
    return List.of(
        endlessCount(),
        sharedString(),
        packedZeros(1024),
        deepBoxes(),
        mapsInKeys(),
        typeOfMapsInKeys());
  }

  /** Prints two lines for each numbered file in a folder. */
  public static final class Reader {
    private static final long HANG_MILLIS = 120_000;

    public static void main(String[] arguments) throws IOException {
      new Timer(true)
          .schedule(
              new TimerTask() {
                @Override
                public void run() {
                  System.out.println("hangs");
                  Runtime.getRuntime().halt(1);
                }
              },
              HANG_MILLIS);
      SaveFormat format = Samples.FORMAT.withMigration(1, graph -> {});
      for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
        byte[] file = Files.readAllBytes(Path.of(arguments[0], i + ".sav"));
        report(() -> format.read(file));
        report(() -> DynamicGraph.open(file));
      }
    }

    private static void report(Runnable load) {
      try {
        load.run();
        System.out.println(LOADS);
      } catch (SaveException e) {
        System.out.println(e.getMessage().replace('\n', ' '));
      }
    }

    private Reader() {}
  }

  private static byte[] described(String descriptors) {
    return Envelope.plain(
        "Fuzzed", 2, descriptors, Envelope.graphBuffer(new Crafted(2, "", Map.of()).toBytes(0)));
  }

  private static byte[] endlessCount() {
    byte[] file = new Crafted(2, "class Empty 64\n", Map.of("Empty", 1)).toBytes(1);
    int table = Envelope.child(file, Envelope.child(file, Envelope.graph(file), 5), 0);
    Envelope.numbers(file).putInt(Envelope.field(file, table, 1), Integer.MAX_VALUE);
    return Envelope.resealed(file);
  }

  private static byte[] sharedString() {
    Crafted crafted = new Crafted(2, "", Map.of());
    IntStream.range(0, 50_000).forEach(i -> crafted.strings.add(""));
    crafted.strings.add("x".repeat(100_000));
    byte[] file = crafted.toBytes(0);
    ByteBuffer numbers = Envelope.numbers(file);
    int pool = Envelope.child(file, Envelope.graph(file), 0);
    int last = pool + 4 * numbers.getInt(pool);
    for (int entry = pool + 12; entry < last; entry += 4) {
      numbers.putInt(entry, last + numbers.getInt(last) - entry);
    }
    return Envelope.resealed(file);
  }

  private static byte[] packedZeros(int mebibytes) {
    byte[] block = Envelope.deflate(new byte[1 << 20], Deflater.BEST_COMPRESSION, false);
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    for (int i = 0; i < mebibytes; i++) {
      data.writeBytes(block);
    }
    data.writeBytes(Envelope.deflate(new byte[0], Deflater.BEST_COMPRESSION, true));
    return Envelope.packed("Fuzzed", 2, "", data.toByteArray(), mebibytes << 20);
  }

  /** The root is no object, so that explaining the fault would take memory for each of them. */
  private static byte[] objectForEachByte() {
    byte[] file = new Crafted(2, "class Empty 64\n", Map.of("Empty", 20_000_000)).toBytes(-1);
    byte[] graph = Envelope.graphBuffer(file);
    graph = Arrays.copyOf(graph, graph.length + 1024);
    byte[] data = Envelope.deflate(graph, Deflater.BEST_SPEED, true);
    return Envelope.packed("Fuzzed", 2, new SaveFile(file).descriptorText(), data, graph.length);
  }

  /** Generated structs hash their fields forwards and untyped ones backwards: these suit both. */
  private static byte[] crowdedKeys() {
    int count = 40_000;
    return new Crafted(2, POINTS, Map.of("Containers", 1))
        .fill("Containers", 1, row -> 2 * count, 0, 0)
        .fill("Containers", count, CollidingPairs::first, 0, 1, 0)
        .fill("Containers", count, CollidingPairs::second, 0, 1, 1)
        .fill("Containers", count, CollidingPairs::second, 0, 1, 0)
        .fill("Containers", count, CollidingPairs::first, 0, 1, 1)
        .toBytes(1);
  }

  private static byte[] longKeys() {
    int maps = 200_000;
    String text = "class Shelf 64\nfield Shelf.sorted 2 map<string,int32>\n";
    Crafted crafted = new Crafted(2, text, Map.of("Shelf", maps));
    crafted.strings.addAll(List.of("x".repeat(2_000_000) + "Aa", "x".repeat(2_000_000) + "BB"));
    return crafted
        .fill("Shelf", maps, row -> 2 * row + 2, 0, 0)
        .fill("Shelf", 2 * maps, row -> 2 + row % 2, 0, 1)
        .fill("Shelf", 2 * maps, row -> 0, 0, 2)
        .toBytes(1);
  }

  private static byte[] deepBoxes() {
    int count = 20_000;
    return new Crafted(2, "", Map.of("$list", count))
        .fill("$list", count, row -> row + 1, 0, 0)
        .fill("$list", count, row -> row + 1 < count ? row + 2 : 0, 0, 1)
        .toBytes(1);
  }

  /** The first map has two keys, and each is a chain of maps that are each other's only key. */
  private static byte[] mapsInKeys() {
    int count = 181;
    return new Crafted(2, "", Map.of("$map", count))
        .fill("$map", count, row -> row + 2, 0, 0)
        .fill("$map", count + 1, row -> row + 2 <= count ? row + 2 : 0, 0, 1)
        .fill("$map", count + 1, row -> 0, 0, 2)
        .toBytes(1);
  }

  private static byte[] typeOfMapsInKeys() {
    int depth = 30;
    String type = "map<".repeat(depth) + "int32" + ",any?>".repeat(depth);
    Crafted crafted =
        new Crafted(2, "class Empty 64\nfield Empty.f 2 " + type + "\n", Map.of("Empty", 1));
    for (int level = 0; level <= depth; level++) {
      int[] path = IntStream.rangeClosed(0, level + 1).map(i -> Math.min(i, 1)).toArray();
      if (level == depth) {
        crafted.fill("Empty", 2, row -> 0, Arrays.copyOf(path, level + 1));
      } else {
        int rows = level == 0 ? 1 : 2;
        path[level + 1] = 0;
        crafted.fill("Empty", rows, row -> 3 - rows + row, path);
        path[level + 1] = 2;
        crafted.fill("Empty", 2, row -> 0, path);
      }
    }
    return crafted.toBytes(1);
  }

  /** Each class has an outside object, which costs the file no row of the base's columns. */
  private static byte[] wideBase(int version) {
    int count = 15_000;
    String text =
        "class Base 64\n"
            + lines(
                count,
                i -> "field Base.f" + i + " " + (i + 2) + " int8" + (i + 1 == count ? " key" : ""))
            + lines(count, i -> "class C" + i + " " + (i + 65) + " base=Base");
    Crafted crafted = new Crafted(version, text, Map.of());
    for (int i = 0; i < 10 * count; i++) {
      crafted.outside.add(new OutsideTarget(crafted.schema.classDef("C" + i % count), 1L));
    }
    return crafted.toBytes(0);
  }

  private static byte[] manyInterfaces() {
    int count = 10_000;
    String text =
        lines(
                63,
                level ->
                    "class B"
                        + level
                        + " "
                        + (level + 64)
                        + (level == 0 ? "" : " base=B" + (level - 1))
                        + " is="
                        + IntStream.range(0, 256)
                            .mapToObj(i -> "I" + level + "_" + i)
                            .collect(Collectors.joining(",")))
            + lines(count, i -> "class C" + i + " " + (i + 200) + " base=B62");
    return new Crafted(
            2,
            text,
            IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> "C" + i, i -> 1)))
        .toBytes(0);
  }

  private static byte[] sparseEnums() {
    int count = 5000;
    String text =
        "class Empty 64\nfield Empty.id 2 int32 key\n"
            + lines(
                count,
                i ->
                    "enum E%d %d\nconstant E%d.A 65535\nfield Empty.f%d %d E%d"
                        .formatted(i, i + 65, i, i, i + 3, i));
    return new Crafted(2, text, Map.of()).toBytes(0);
  }

  private static byte[] crowdedOutsiders() {
    Crafted crafted = new Crafted(2, "class Empty 64\nfield Empty.id 2 int64 key\n", Map.of());
    for (long i = 0; i < 200_000; i++) {
      crafted.outside.add(new OutsideTarget(crafted.schema.classDef("Empty"), i << 32 | i));
    }
    return crafted.toBytes(0);
  }

  /** Only the last object has an item, which each of the struct's columns has to find. */
  private static byte[] farFault() {
    int rows = 1_000_000;
    int fields = 9000;
    String text =
        "class Empty 64\nfield Empty.list 2 list<Wide>\nstruct Wide 65\n"
            + lines(fields, i -> "field Wide.f" + i + " " + i + " any");
    Crafted crafted = new Crafted(2, text, Map.of("Empty", rows));
    crafted.fill("Empty", rows, row -> row + 1 == rows ? 1 : 0, 0, 0);
    for (int i = 0; i < fields; i++) {
      crafted.fill("Empty", 1, row -> 0, 0, 1, i);
    }
    return crafted.toBytes(rows);
  }

  /** A class that is generated, in the schema's package, but is no type of the schema. */
  private static byte[] javaName() {
    return new Crafted(2, "class FuzzedSchema 64\n", Map.of("FuzzedSchema", 1)).toBytes(1);
  }
}
