package dev.savegraph.integration.live;

import dev.savegraph.Registry;
import dev.savegraph.SaveFormat;
import dev.savegraph.SaveInfo;
import dev.savegraph.Snapshot;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.error.LimitException;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The program of {@link OutOfMemoryTest}: tries each call with no free memory, and then with ever
 * more until it succeeds. It prints the name of each call that held, and dies of anything else.
 */
public final class HeapSweep {
  private static final int PEOPLE = 1_000;
  private static final int FEW_PEOPLE = 300;
  private static final int ROOM_FOR_CHECKS = 6_000;

  /** The largest step in kilobytes. {@code -Dstep=2} makes a sweep that takes some minutes. */
  private static final int STEP = Integer.getInteger("step", 250);

  /** Large steps are for G1, which gives out a megabyte at a time. */
  private static final int FIRST_STEP = STEP < 1_000 ? 2 : STEP;

  private final Ballast ballast;

  /**
   * The JVM's first call of each kind gets no memory and then plenty. In between, it might run out
   * inside a static initialiser, and the JVM would refuse that class for good.
   */
  private final boolean isFirst;

  private final SaveFormat plain = LiveSchema.FORMAT.withService(Script.class, new Script());
  private final Region world = world("north", 0, PEOPLE, "live");

  interface Step {
    void run() throws Exception;
  }

  private HeapSweep(Ballast ballast, boolean isFirst) {
    this.ballast = ballast;
    this.isFirst = isFirst;
  }

  public static void main(String[] arguments) throws Exception {
    Ballast ballast = new Ballast();
    Path file = Path.of(arguments[0], "world.sav");
    for (boolean isFirst : new boolean[] {true, false}) {
      HeapSweep sweep = new HeapSweep(ballast, isFirst);
      sweep.saves(file);
      sweep.loads(file);
      sweep.loadInto();
      sweep.registry();
      sweep.dormantData();
      sweep.migration();
    }
  }

  /** People with maps, sets, lists and cross references, whose every text starts with a word. */
  static Region world(String code, int firstId, int people, String word) {
    Region region = Fixture.region(code);
    for (int i = 0; i < people; i++) {
      Person person = Fixture.person(firstId + i, word + i);
      Person earlier = i == 0 ? person : region.people.get(i / 2);
      person.partner = earlier;
      person.owned.add(earlier);
      for (int place = 0; place < 4; place++) {
        person.places.put((word + place).intern(), earlier);
      }
      region.people.add(person);
    }
    for (int i = 0; i < 1_200; i++) {
      Node node = new Node();
      node.tags.add(word + i);
      region.nodes.add(node);
    }
    for (int i = 0; i < 50; i++) {
      region.badges.add(Fixture.badge(firstId + i, word + i));
    }
    return region;
  }

  private void saves(Path file) throws Exception {
    byte[] old = {1, 2, 3};
    Files.write(file, old);
    Snapshot[] taken = new Snapshot[1];
    sweep("snapshot", () -> taken[0] = plain.snapshot(world), () -> {});
    byte[][] written = new byte[1][];
    sweep("one snapshot, again and again", () -> written[0] = taken[0].toBytes(), () -> {});
    taken[0] = null;
    require(Arrays.equals(written[0], plain.toBytes(world)));
    SaveFormat packing = plain.withPacking();
    sweep(
        "save",
        () -> packing.save(world, file),
        () -> require(Arrays.equals(Files.readAllBytes(file), old) || holdsWorld(file)));
    require(holdsWorld(file));
  }

  private boolean holdsWorld(Path file) throws Exception {
    return Arrays.equals(plain.toBytes(plain.load(file, Region.class)), plain.toBytes(world));
  }

  private void loads(Path file) throws Exception {
    Registry live = new Registry(plain);
    SaveFormat format = plain.withRegistry(live);
    List<Person> arrived = new ArrayList<>(1);
    live.whenLive(format.link(Person.class, 7), arrived::add);
    Class<Region> type = Region.class;
    sweep(
        "load",
        () -> format.load(file, type),
        () -> require(live.size() == 0 && arrived.isEmpty()));
    require(live.size() == PEOPLE + 51 && arrived.size() == 1);
    arrived.clear();
    live.evict(live.find(Region.class, "north"));

    byte[][] both = {
      plain.toBytes(world("a", 0, 100, "a")), plain.toBytes(world("b", 100, 100, "b"))
    };
    sweep("readTogether", () -> format.readTogether(both), () -> require(live.size() == 0));

    // Were the caller itself to load these classes, the error would be its own.
    Class.forName(SaveInfo.class.getName());
    Class.forName(DynamicGraph.class.getName());
    sweep("SaveInfo", () -> SaveInfo.read(file), () -> {});
    DynamicGraph[] graph = new DynamicGraph[1];
    sweep("DynamicGraph.open", () -> graph[0] = DynamicGraph.open(file), () -> {});
    sweep("DynamicGraph.write", () -> graph[0].write(file), () -> {});
    require(plain.load(file, Region.class).people.size() == PEOPLE);
  }

  private void loadInto() throws Exception {
    Registry live = new Registry(plain);
    SaveFormat format = plain.withRegistry(live);
    live.addAll(world);
    byte[] before = plain.toBytes(world);
    List<Person> people = List.copyOf(world.people);
    // Half of the people are kept, half are left behind, and as many are new.
    byte[] stored = plain.toBytes(world("north", PEOPLE / 2, PEOPLE, "stored"));
    sweep(
        "loadInto",
        () -> format.loadInto(stored, world),
        () -> {
          require(Arrays.equals(plain.toBytes(world), before) && world.people.equals(people));
          require(world.badges.containsAll(List.copyOf(world.badges)));
          requireRegistered(live);
        });
    require(Arrays.equals(plain.toBytes(world), stored));
    require(world.people.get(0) == people.get(PEOPLE / 2));
    requireRegistered(live);
  }

  private void registry() throws Exception {
    Registry live = new Registry(plain);
    sweep("addAll", () -> live.addAll(world), () -> require(live.size() == 0));
    sweep("evict", () -> live.evict(world), () -> requireRegistered(live));
    require(live.size() == 0);
  }

  private void dormantData() throws Exception {
    SaveFormat keeping = plain.withUnknownDataKept();
    byte[] first = newerSave(1);
    Region[] loaded = new Region[1];
    sweep("dormant load", () -> loaded[0] = keeping.fromBytes(first, Region.class), () -> {});
    Region region = loaded[0];
    require(holdsTheSame(keeping.toBytes(region), first));

    // Taking a host and a target away makes the save prune the dormant data.
    region.people.remove(7);
    byte[] before = keeping.toBytes(region);
    Step isUnchanged = () -> require(Arrays.equals(keeping.toBytes(region), before));
    byte[][] written = new byte[1][];
    sweep("dormant save", () -> written[0] = keeping.toBytes(region), isUnchanged);
    require(Arrays.equals(written[0], before));
    Snapshot snapshot = keeping.snapshot(region);
    sweep("dormant snapshot, again and again", () -> written[0] = snapshot.toBytes(), () -> {});
    require(Arrays.equals(written[0], before));

    byte[] second = newerSave(2);
    sweep("dormant loadInto", () -> keeping.loadInto(second, region), isUnchanged);
    require(holdsTheSame(keeping.toBytes(region), second));
  }

  /** A region whose people have an unknown field and, in it, an object of an unknown class. */
  private byte[] newerSave(int charges) {
    Schema now = plain.schema();
    String added =
        """
        field Person.wand 100 Wand?
        class Wand 200
        field Wand.charges 2 int32
        field Wand.maker 3 Person?
        """;
    DynamicGraph graph =
        DynamicGraph.empty(
            SchemaText.parse(
                now.name(), now.version(), now.steps(), List.of(), SchemaText.print(now) + added));
    for (DynamicObject person : populate(graph)) {
      DynamicObject maker = graph.objects().get(1 + person.getInt("id") / 2);
      person.set("wand", graph.create("Wand").set("charges", charges).set("maker", maker));
    }
    return graph.toBytes();
  }

  private static List<DynamicObject> populate(DynamicGraph graph) {
    DynamicObject region = graph.create("Region").set("code", "north");
    List<DynamicObject> people = new ArrayList<>();
    for (int id = 0; id < FEW_PEOPLE; id++) {
      people.add(graph.create("Person").set("id", id).set("name", "Person " + id));
    }
    graph.roots().put("main", region.set("people", people));
    return people;
  }

  /** Dormant data changes the order of the strings, which the untyped graph restores. */
  private static boolean holdsTheSame(byte[] saved, byte[] untyped) {
    return Arrays.equals(DynamicGraph.open(saved).toBytes(), untyped);
  }

  private void migration() throws Exception {
    Schema now = plain.schema();
    DynamicGraph old =
        DynamicGraph.empty(SchemaAccess.create(now.name(), 2, now.declarations(), now.removed()));
    populate(old);
    byte[] bytes = old.toBytes();
    SaveFormat migrating =
        plain.withMigration(
            2, graph -> graph.all("Person").forEach(it -> it.set("home", it.getString("name"))));
    byte[] before = plain.toBytes(world);
    sweep(
        "migration",
        () -> migrating.loadInto(bytes, world),
        () -> require(Arrays.equals(plain.toBytes(world), before)));
    require(world.people.size() == FEW_PEOPLE && world.people.get(9).home.equals("Person 9"));
  }

  private void requireRegistered(Registry live) {
    require(live.size() == PEOPLE + 51);
    for (Person person : world.people) {
      require(live.find(Person.class, person.id) == person);
    }
  }

  private void sweep(String name, Step call, Step afterFailure) throws Exception {
    int free = 0;
    for (;
        !succeeds(call, free);
        free += isFirst ? ROOM_FOR_CHECKS : Math.min(STEP, FIRST_STEP + 2 * free)) {
      afterFailure.run();
      require(free < ROOM_FOR_CHECKS);
    }
    require(free > 0);
    if (!isFirst) {
      System.out.println(name);
    }
  }

  private boolean succeeds(Step call, int free) throws Exception {
    ballast.fill(free);
    try {
      call.run();
      return true;
    } catch (LimitException e) {
      return false;
    } finally {
      ballast.release(ROOM_FOR_CHECKS);
    }
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new AssertionError();
    }
  }
}
