package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.part;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveData;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.integration.live.Ballast;
import dev.savegraph.store.SaveStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A full heap fails a write or an autosave like anything else, and the store goes on. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Against a stuck slot.
class FullHeapTest {
  @TempDir Path folder;

  /** The output has the error stream in it, so no thread has died. */
  @Test
  void anyAmountOfFreeHeapGivesASaveOrALimitException() throws Exception {
    assertThat(Child.run(Sweep.class, folder, "-Xmx16m").lines())
        .filteredOn(line -> !line.startsWith("savegraph: the autosave"))
        .containsExactly("write", "commit", "autosave", "full while it writes");
  }

  @Test
  void aSlotThatIsLargerThanTheFreeHeapIsKept() throws Exception {
    FORMAT.save(day(1, 20_000_000), folder.resolve("a.sav"));

    Child.run(SmallWrites.class, folder, "-Xmx16m");

    assertThat(Histories.of(SaveStore.directory(folder, FORMAT), "a")).containsExactly(5, 4, 3, 1);
  }

  static final class SmallWrites {
    public static void main(String[] args) throws IOException {
      SaveStore store = SaveStore.directory(Path.of(args[0]), FORMAT);
      for (int day = 2; day <= 5; day++) {
        store.write("a", day(day));
      }
    }
  }

  static final class Sweep {
    private static final int SIZE = 60_000;
    private static final int ROOM_FOR_CHECKS = 4_000;

    private final Ballast ballast = new Ballast();
    private final SaveStore store;
    private int day;
    private CompletableFuture<Void> future;

    interface Call {
      void run(Map<String, SaveData> set) throws IOException;
    }

    Sweep(Path folder) {
      store = SaveStore.directory(folder, FORMAT);
    }

    public static void main(String[] args) throws Exception {
      Sweep sweep = new Sweep(Path.of(args[0]));
      SaveStore store = sweep.store;
      // A class whose initializer runs out of memory is lost for good, be it one of the JDK.
      store.autosave(CommitTest.set(0, SIZE)).join();
      store.write("a", part(0, SIZE));
      CommitTest.dayOfSet(store);
      String slot = "a";

      sweep.run("write", false, set -> store.write(slot, set.get(slot)));
      sweep.run("commit", true, store::commit);
      sweep.run("autosave", true, set -> sweep.future = store.autosave(set));
      fullWhileItWrites(sweep.ballast);
      store.close();
    }

    private void run(String name, boolean isSet, Call call) throws Exception {
      int failures = 0;
      for (int free = 0; free < 1_000; free += 1 + free / 4) {
        store.commit(CommitTest.set(++day, SIZE));
        Throwable failure = attempt(call, CommitTest.set(++day, SIZE), free);

        int found = isSet ? CommitTest.dayOfSet(store) : dayOf(store.read("a"));
        assertThat(found).isIn(failure == null ? List.of(day) : List.of(day - 1, day));
        if (failure != null) {
          assertThat(failure).isInstanceOf(LimitException.class);
          failures++;
        }
        store.flush();
      }
      assertThat(failures).isPositive();
      System.out.println(name);
    }

    private Throwable attempt(Call call, Map<String, SaveData> set, int free) throws Exception {
      future = null;
      ballast.fill(free);
      try {
        call.run(set);
        for (int i = 0; i < 50 && future != null && !future.isDone(); i++) {
          Thread.sleep(2);
        }
      } catch (LimitException e) {
        return e;
      } finally {
        ballast.release(ROOM_FOR_CHECKS);
      }
      return future == null ? null : future.handle((done, failure) -> failure).join();
    }

    /** One autosave is in the storage and another waits, while no byte is free for a while. */
    private static void fullWhileItWrites(Ballast ballast) throws Exception {
      TestStorage storage = new TestStorage();
      SaveStore store = SaveStore.of(storage, FORMAT);
      AtomicInteger stage = new AtomicInteger();
      storage.onWrite =
          name -> {
            stage.compareAndSet(0, 1);
            while (stage.get() == 1) {
              Thread.onSpinWait();
            }
          };
      List<CompletableFuture<Void>> futures = new ArrayList<>();
      futures.add(store.autosave("a", day(1)));
      while (stage.get() == 0) {
        Thread.onSpinWait();
      }
      futures.add(store.autosave("b", day(1)));
      ballast.fill(0);
      stage.set(2);
      Thread.sleep(500);
      ballast.release(ROOM_FOR_CHECKS);

      for (CompletableFuture<Void> each : futures) {
        Throwable failure = each.handle((done, cause) -> cause).join();
        assertThat(failure == null || failure instanceof LimitException).isTrue();
      }
      store.flush();
      store.autosave("a", day(2)).join();
      assertThat(dayOf(store.read("a"))).isEqualTo(2);
      System.out.println("full while it writes");
    }
  }
}
