package dev.savegraph.bench;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.bench.census.Census;
import dev.savegraph.bench.census.CensusSchema;
import dev.savegraph.bench.census.Person;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times a first load that migrates a million objects. The first run writes the old save to the
 * given file, so that the second can load it in a new JVM, as a game would.
 */
public final class MigrationTime {
  private static final int PEOPLE = 1_000_000;
  private static final int YEAR = 2020;

  private MigrationTime() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 2 || !List.of("write", "load").contains(args[0])) {
      System.err.println("usage: MigrationTime write|load FILE.sav");
      System.exit(2);
    }
    long start = System.nanoTime();
    if (args[0].equals("write")) {
      oldCensus().write(Path.of(args[1]));
      report("built and wrote", start);
      return;
    }
    SaveFormat format =
        CensusSchema.FORMAT.withMigration(
            1, graph -> graph.all("Person").forEach(p -> p.set("age", YEAR - p.getInt("born"))));
    Census census = format.load(Path.of(args[1]), Census.class);
    report("migrated and loaded", start);
    check(census.people);
  }

  private static void report(String what, long start) {
    System.out.printf(
        Locale.ROOT,
        "%s %d objects in %.2f s, in a heap of %d MB%n",
        what,
        PEOPLE,
        (System.nanoTime() - start) / 1e9,
        Runtime.getRuntime().maxMemory() >> 20);
  }

  private static DynamicGraph oldCensus() {
    DynamicGraph graph = DynamicGraph.empty(firstVersion());
    List<DynamicObject> people = new ArrayList<>();
    for (int id = 0; id < PEOPLE; id++) {
      DynamicStruct place = graph.struct("Place").with("x", id).with("y", -id).with("z", 0.5);
      DynamicObject person = graph.create("Person").set("id", id).set("name", "Person " + id);
      people.add(person.set("place", place).set("born", YEAR - id % 100));
    }
    for (int id = 0; id < PEOPLE; id++) {
      List<DynamicObject> friends = List.of(people.get(other(id, 1)), people.get(other(id, 2)));
      people.get(id).set("partner", people.get(other(id, 0))).set("friends", friends);
    }
    graph.roots().put(SaveData.MAIN, graph.create("Census").set("people", people));
    return graph;
  }

  /** Far from the person's own ID, as real references are. */
  private static int other(int id, int which) {
    return (int) ((id * 7919L + which * 104_729L) % PEOPLE);
  }

  /** The schema as it was, with {@code born: int32} in place of {@code age}. */
  private static Schema firstVersion() {
    Schema now = CensusSchema.FORMAT.schema();
    ClassDef person = now.classDef("Person");
    List<Field> fields = new ArrayList<>(person.fields());
    fields.removeIf(field -> field.name().equals("age"));
    int freeSlot = SchemaLimits.FIRST_SLOT + person.fields().size();
    fields.add(new Field("born", freeSlot, List.of(), Type.Scalar.INT32, false, null));
    ClassDef old =
        new ClassDef(
            "Person", person.number(), List.of(), false, null, List.of(), fields, List.of());
    return SchemaAccess.create(
        now.name(), 1, List.of(now.structDef("Place"), old, now.classDef("Census")), List.of());
  }

  private static void check(List<Person> people) {
    for (int id = 0; id < PEOPLE; id++) {
      Person person = people.get(id);
      if (person.age != id % 100 || person.friends.get(1).id != other(id, 2)) {
        throw new IllegalStateException("person " + id + " is wrong: " + person);
      }
    }
  }
}
