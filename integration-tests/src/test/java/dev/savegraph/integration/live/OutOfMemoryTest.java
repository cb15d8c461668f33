package dev.savegraph.integration.live;

import static dev.savegraph.integration.live.HeapSweep.require;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.CasesSchema;
import cases.Watcher;
import dev.savegraph.Registry;
import dev.savegraph.SaveFormat;
import dev.savegraph.Snapshot;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A full heap is a failure like any other: it has its exception, and changes nothing. */
final class OutOfMemoryTest extends Fixture {
  /** The output has the error stream in it too, so the second thread has printed nothing. */
  @ParameterizedTest
  @ValueSource(strings = {"-Xmx12m -XX:+UseSerialGC", "-Xmx16m -XX:+UseG1GC -Dstep=1000"})
  void everyCallFailsCleanlyWithAnyAmountOfFreeHeap(String options, @TempDir Path folder)
      throws IOException, InterruptedException {
    List<Object> arguments = new ArrayList<>(List.of(folder, "-XX:ActiveProcessorCount=2"));
    arguments.addAll(List.of(options.split(" ")));

    assertThat(Child.run(HeapSweep.class, arguments.toArray()).lines())
        .containsExactly(
            "snapshot",
            "one snapshot, again and again",
            "save",
            "load",
            "readTogether",
            "SaveInfo",
            "DynamicGraph.open",
            "DynamicGraph.write",
            "loadInto",
            "addAll",
            "evict",
            "dormant load",
            "dormant save",
            "dormant snapshot, again and again",
            "dormant loadInto",
            "migration");
  }

  /** G1 gives out memory by whole regions, which is hardest on a small world. */
  @ParameterizedTest
  @ValueSource(strings = {"30000 -Xmx64m -XX:+UseSerialGC", "20 -Xmx16m -XX:+UseG1GC"})
  void loadIntoIsUndoneThoughAHookHasTakenAllMemoryForGood(String arguments)
      throws IOException, InterruptedException {
    assertThat(Child.run(GreedyHook.class, (Object[]) arguments.split(" "))).isEmpty();
  }

  public static final class GreedyHook {
    private GreedyHook() {}

    public static void main(String[] arguments) {
      int count = Integer.parseInt(arguments[0]);
      Script script = new Script();
      SaveFormat plain = LiveSchema.FORMAT.withService(Script.class, script);
      // Its maps are empty, so the load frees their entries, and the hook takes that memory too.
      Region stored = HeapSweep.world("north", 0, count, "stored");
      stored.people.forEach(person -> person.places.clear());
      byte[] bytes = plain.toBytes(stored);
      stored = null;
      Region world = HeapSweep.world("north", 0, count, "live");
      Registry live = new Registry(plain);
      live.addAll(world);
      byte[] before = plain.toBytes(world);
      Ballast ballast = new Ballast();
      boolean[] hasRun = {false};
      script.afterLoad =
          (person, context) -> {
            hasRun[0] = true;
            ballast.fill(0);
            person.notes.put(person.name, new byte[1 << 20]);
          };
      boolean failed = false;

      try {
        plain.withRegistry(live).loadInto(bytes, world);
      } catch (LimitException e) {
        failed = true;
      }

      ballast.release(Integer.MAX_VALUE);
      require(failed && hasRun[0] && live.size() == count + 51);
      require(Arrays.equals(plain.toBytes(world), before));
    }
  }

  @Test
  void aSnapshotWithClearedEntriesIsWrittenOnceThereIsRoom()
      throws IOException, InterruptedException {
    assertThat(Child.run(ClearedEntries.class, "-Xmx8m")).isEmpty();
  }

  /** Finishing such a snapshot drops entries from its columns, and objects that only they held. */
  public static final class ClearedEntries {
    private ClearedEntries() {}

    public static void main(String[] arguments) {
      Watcher watcher = new Watcher();
      for (int i = 0; i < 2_000; i++) {
        cases.Node key = new cases.Node();
        cases.Node note = new cases.Node();
        note.name = "note " + i;
        watcher.notes.put(key, note);
        watcher.inList.add(key);
        if (i % 2 == 0) {
          watcher.kept.add(key);
        }
      }
      byte[] expected = CasesSchema.FORMAT.toBytes(watcher);
      Snapshot snapshot = CasesSchema.FORMAT.snapshot(watcher);
      Ballast ballast = new Ballast();
      byte[] written = null;
      int free = 0;
      for (; written == null; free += 8) {
        ballast.fill(free);
        try {
          written = snapshot.toBytes();
        } catch (LimitException e) {
          // The next round has more room.
        } finally {
          ballast.release(1_000);
        }
      }
      require(free > 8 && Arrays.equals(written, expected));
    }
  }

  @Test
  void aLongChainIsLoadedIntoWithLittleMemoryForEachObject()
      throws IOException, InterruptedException {
    assertThat(Child.run(LongChain.class, "-Xmx256m")).isEmpty();
  }

  /** A backup of its own for each link of the chain would need more than a gigabyte. */
  public static final class LongChain {
    private LongChain() {}

    public static void main(String[] arguments) {
      Node head = new Node();
      Node last = head;
      for (int i = 1; i < 500_000; i++) {
        last.parent = new Node();
        last = last.parent;
        last.size = i;
      }
      byte[] bytes = LiveSchema.FORMAT.toBytes(head);
      head.size = -1;

      List<Object> left = LiveSchema.FORMAT.loadInto(bytes, head).leftBehind();

      require(head.size == 0 && left.size() == 499_999 && left.contains(last));
    }
  }

  @Test
  void aChainOfKeyedObjectsIsRegisteredAndRestoredWhole() {
    Person first = person(0, "live");
    Person last = first;
    for (int id = 1; id < 700; id++) {
      last.partner = person(id, "live");
      last = last.partner;
    }
    byte[] bytes = plain.toBytes(first);
    for (Person person = first; person != null; person = person.partner) {
      person.notes.put("id", person.id);
    }
    byte[] before = plain.toBytes(first);
    live.addAll(first);
    script.afterLoad =
        (person, context) -> {
          throw new OutOfMemoryError();
        };

    assertThatThrownBy(() -> format.loadInto(bytes, first)).isInstanceOf(LimitException.class);

    assertThat(live.size()).isEqualTo(700);
    assertThat(plain.toBytes(first)).isEqualTo(before);
  }

  @Test
  void memoryThatRunsOutInTheApplicationsCodeIsALimitTooEvenIfWrapped() {
    Region region = region("north", person(1, "Ann"));
    region.nodes.add(new Node());
    byte[] bytes = plain.toBytes(region);
    Schema now = plain.schema();
    DynamicGraph old =
        DynamicGraph.empty(SchemaAccess.create(now.name(), 2, now.declarations(), now.removed()));
    old.roots().put("main", old.create("Node"));
    byte[] oldBytes = old.toBytes();
    OutOfMemoryError full = new OutOfMemoryError();
    script.beforeSave =
        person -> {
          throw new CompletionException(full);
        };
    SaveFormat failing =
        plain
            .withFactory(
                Node.class,
                stored -> {
                  throw full;
                })
            .withMigration(
                2,
                graph -> {
                  throw new IllegalStateException(full);
                });

    List<Runnable> calls =
        List.of(
            () -> failing.toBytes(region), () -> failing.read(bytes), () -> failing.read(oldBytes));

    assertThat(calls)
        .allSatisfy(
            call ->
                assertThatThrownBy(call::run)
                    .isInstanceOf(LimitException.class)
                    .rootCause()
                    .isSameAs(full));
  }

  @Test
  void savesThatAreReadTogetherShareOneLimit() {
    byte[] north = plain.toBytes(HeapSweep.world("north", 0, 500, "north"));
    byte[] south = plain.toBytes(HeapSweep.world("south", 500, 500, "south"));
    long limit = north.length;
    while (!loads(plain.withMemoryLimit(limit), north)) {
      limit += limit / 10;
    }
    SaveFormat forOne = plain.withMemoryLimit(limit + limit / 10);

    assertThat(loads(forOne, south)).isTrue();
    assertThat(loads(forOne, north, south)).isFalse();
    assertThat(loads(plain.withMemoryLimit(2 * forOne.memoryLimit()), north, south)).isTrue();

    ByteArrayInputStream[] streams = new ByteArrayInputStream[100];
    Arrays.setAll(streams, i -> new ByteArrayInputStream(north));
    assertThatThrownBy(() -> forOne.readTogether(streams)).isInstanceOf(LimitException.class);
    assertThat(streams[99].available()).as("bytes left unread").isEqualTo(north.length);
  }

  private static boolean loads(SaveFormat format, byte[]... saves) {
    try {
      format.readTogether(saves);
      return true;
    } catch (LimitException e) {
      return false;
    }
  }
}
