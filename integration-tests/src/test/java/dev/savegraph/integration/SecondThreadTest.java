package dev.savegraph.integration;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.Account;
import cases.CasesSchema;
import cases.Club;
import cases.Meddler;
import cases.Member;
import cases.Nest;
import cases.Node;
import cases.Parcel;
import cases.Pointer;
import cases.Tag;
import cases.Watcher;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.internal.concurrent.SecondThread;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import town.TownSchema;
import town.World;

/** Large saves and loads use a second thread, which must change nothing but their time. */
final class SecondThreadTest {
  private static final SaveFormat FORMAT = CasesSchema.FORMAT.withOutsideTargets();
  private static final int MANY = 12_000;
  private static final int ROUNDS = 8;

  /** Encoding strings during the walk and after it, packing, reading and filling objects. */
  private static final int KINDS_OF_WORK = 5;

  @Test
  void theBytesAreThoseOfOneThread() throws IOException, InterruptedException {
    String alone = Child.run(Digests.class, "-Dsavegraph.singleThreaded=true").strip();
    World town = Towns.random(1, MANY, MANY / 4);
    Pointer mixed = mixed();

    for (int round = 0; round < ROUNDS; round++) {
      assertThat(digests(town, mixed)).isEqualTo(alone);
    }
  }

  @Test
  void itHelpsWithEachKindOfWork() {
    assertUnchangedBy(parts -> {});
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theCallerRedoesWhatItFailsAt(int failingPart) {
    assertUnchangedBy(
        parts -> {
          if (parts == failingPart) {
            throw new OutOfMemoryError();
          }
        });
  }

  private static void assertUnchangedBy(IntConsumer afterPart) {
    List<Object> all = new ArrayList<>(mixed().kept);
    all.addAll(nodes(MANY));
    all.removeIf(Pointer.class::isInstance); // Their targets lie outside.
    SaveFormat packing = FORMAT.withPacking();
    byte[] alone = withNoThreadToBeHad(() -> packing.toBytes(all));
    Object loaded;
    try (ForcedThreads threads = new ForcedThreads(afterPart)) {
      assertThat(packing.toBytes(all)).isEqualTo(alone);
      loaded = FORMAT.fromBytes(alone, Object.class);
      assertThat(threads.kinds()).hasSize(KINDS_OF_WORK);
    }
    assertSameGraph(withNoThreadToBeHad(() -> FORMAT.fromBytes(alone, Object.class)), loaded);
  }

  private static <T> T withNoThreadToBeHad(Supplier<T> call) {
    SecondThread.inject(
        task -> {
          throw new OutOfMemoryError("unable to create native thread");
        });
    try {
      return call.get();
    } finally {
      SecondThread.inject(null);
    }
  }

  @Test
  void aLargeSaveStartsASecondThreadByItself() throws IOException, InterruptedException {
    assertThat(Child.run(StartedThreads.class, "-XX:ActiveProcessorCount=2").strip())
        .isEqualTo("true");
    assertThat(Child.run(StartedThreads.class, "-Dsavegraph.singleThreaded=true").strip())
        .isEqualTo("false");
  }

  public static final class StartedThreads {
    private StartedThreads() {}

    public static void main(String[] arguments) {
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      long before = threads.getTotalStartedThreadCount();
      FORMAT.toBytes(nodes(MANY));
      System.out.println(threads.getTotalStartedThreadCount() > before);
    }
  }

  public static final class Digests {
    private Digests() {}

    public static void main(String[] arguments) {
      System.out.println(digests(Towns.random(1, MANY, MANY / 4), mixed()));
    }
  }

  private static String digests(World town, Pointer mixed) {
    return Arrays.hashCode(TownSchema.FORMAT.toBytes(town))
        + " "
        + Arrays.hashCode(FORMAT.toBytes(mixed));
  }

  /** Objects first met inside others, and references that are cleared or leave the save. */
  private static Pointer mixed() {
    Random random = new Random(2);
    List<Node> nodes = nodes(MANY);
    Pointer root = new Pointer();
    for (int i = 0; i < MANY / 2; i++) {
      Nest nest = new Nest();
      Node node = nodes.get(random.nextInt(MANY));
      nest.parcel = new Parcel(new ArrayList<>(List.of(new Tag("tag " + i % 700, node))), null);
      nest.byNumber.put(i, "\uD83D" + i % 3);
      nest.anything = i % 3 == 0 ? node : List.of(i, Map.of("node", node));
      Watcher watcher = new Watcher();
      watcher.one = nodes.get(random.nextInt(MANY));
      watcher.inList.addAll(nodes.subList(i, i + i % 40));
      watcher.asValue.put("any", nodes.get(random.nextInt(MANY)));
      Pointer pointer = new Pointer();
      pointer.accounts.add(new Account());
      pointer.accounts.get(0).id = i;
      root.kept.addAll(List.of(nest, watcher, pointer));
    }
    return root;
  }

  @Test
  void aLargeTownLoadsWhole() {
    World town = Towns.random(3, MANY, MANY / 4);
    town.people.forEach(person -> person.target = person.partner);

    assertSameGraph(
        town, TownSchema.FORMAT.fromBytes(TownSchema.FORMAT.toBytes(town), World.class));
  }

  @Test
  void theFirstFaultIsReportedWithItsPath() {
    World town = Towns.random(4, MANY, MANY / 4);
    town.plans.get(7000).person = null;
    town.plans.get(8000).person = null;

    for (int round = 0; round < ROUNDS; round++) {
      assertThatThrownBy(() -> TownSchema.FORMAT.toBytes(town))
          .isInstanceOf(InvalidGraphException.class)
          .hasMessageContaining("World.plans[7000].person is null");
    }
  }

  @Test
  void onlyTheCallerReadsACollectionOfTheApplication() {
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    Pointer root = new Pointer();
    for (int i = 0; i < MANY; i++) {
      Nest nest = new Nest();
      nest.parcel = new Parcel(new Watched(readers), null);
      root.kept.add(nest);
    }

    for (int round = 0; round < ROUNDS; round++) {
      FORMAT.toBytes(root);
    }

    assertThat(readers).containsExactly(Thread.currentThread());
  }

  @SuppressWarnings("serial")
  private static final class Watched extends ArrayList<Tag> {
    private final Set<Thread> readers;

    Watched(Set<Thread> readers) {
      this.readers = readers;
    }

    @Override
    public int size() {
      readers.add(Thread.currentThread());
      return super.size();
    }

    @Override
    public Iterator<Tag> iterator() {
      readers.add(Thread.currentThread());
      return super.iterator();
    }
  }

  @Test
  void whatAHookChangesInObjectsThatWaitIsSaved() {
    for (int round = 0; round < ROUNDS; round++) {
      List<Node> nodes = nodes(MANY);
      Meddler meddler = new Meddler();
      meddler.nodes.addAll(nodes);
      // A full block of hooks comes before the nodes, which have their IDs by then.
      Pointer root = new Pointer();
      root.kept.addAll(nodes);
      for (int i = 0; i < 256; i++) {
        root.kept.add(i == 0 ? meddler : new Meddler());
      }

      Pointer loaded = FORMAT.fromBytes(FORMAT.toBytes(root), Pointer.class);

      assertThat(loaded.kept.subList(0, MANY)).allMatch(n -> ((Node) n).name.equals("renamed"));
    }
  }

  @Test
  void setsOfObjectsWithTheirOwnEqualityAreFilledLast() {
    SaveData data = new SaveData();
    Pointer root = new Pointer();
    for (int i = 0; i < MANY; i++) {
      Club club = new Club();
      club.name = "club " + i;
      Member member = new Member();
      member.name = "member " + i;
      member.club = club;
      club.members.add(member);
      club.roll.add(member);
      root.kept.add(club);
    }

    Pointer loaded = FORMAT.read(FORMAT.toBytes(data.put("all", root))).get("all", Pointer.class);

    assertThat(loaded.kept)
        .hasSize(MANY)
        .allMatch(each -> each instanceof Club club && club.members.contains(club.roll.get(0)));
  }

  @Test
  void anInterruptNeitherStopsASaveNorGetsLost() {
    World town = Towns.random(5, MANY, MANY / 4);
    byte[] expected = TownSchema.FORMAT.toBytes(town);

    Thread.currentThread().interrupt();
    byte[] again = TownSchema.FORMAT.toBytes(TownSchema.FORMAT.fromBytes(expected, World.class));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(again).isEqualTo(expected);
  }

  private static List<Node> nodes(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              Node node = new Node();
              node.name = "node " + i;
              return node;
            })
        .toList();
  }
}
