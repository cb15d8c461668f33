package dev.savegraph.integration.store;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static dev.savegraph.integration.disk.Towns.day;
import static dev.savegraph.integration.disk.Towns.dayOf;
import static dev.savegraph.integration.disk.Towns.part;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.integration.disk.Towns;
import dev.savegraph.store.SaveStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import town.World;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Against deadlocks.
@SuppressWarnings("FutureReturnValueIgnored") // Games do ignore it, and that must be safe.
class AutosaveTest {
  private final TestStorage storage = new TestStorage();
  private final SaveStore store = SaveStore.of(storage, FORMAT).withBackups(0);
  private final CompletableFuture<Void> disk = new CompletableFuture<>();
  private final List<String> writes = new CopyOnWriteArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void freeTheDisk() {
    disk.complete(null);
  }

  /** Starts an autosave to the slot "a", and stalls it and all later writes. */
  private CompletableFuture<Void> stall() {
    CompletableFuture<Void> started = new CompletableFuture<>();
    storage.onWrite =
        name -> {
          writes.add(name);
          started.complete(null);
          disk.join();
        };
    CompletableFuture<Void> first = store.autosave("a", day(0));
    started.join();
    return first;
  }

  private static <T> FutureTask<T> runUntilItWaits(Callable<T> action) {
    FutureTask<T> task = new FutureTask<>(action);
    Thread thread = new Thread(task);
    thread.start();
    while (thread.getState() != Thread.State.WAITING && !task.isDone()) {
      Thread.onSpinWait();
    }
    assertThat(task).isNotDone();
    return task;
  }

  @Test
  void theStateAtTheCallIsWritten() throws IOException {
    CompletableFuture<Void> first = stall();
    World world = Towns.world(2);

    CompletableFuture<Void> saved = store.autosave("b", world);
    world.people.clear();
    assertThat(saved.cancel(true)).isFalse();
    assertThat(List.of(first, saved)).noneMatch(CompletableFuture::isDone);
    disk.complete(null);
    saved.join();

    assertThat(store.load("b", World.class).people).hasSize(2);
  }

  @Test
  void onASlowDiskOnlyTheNewestSnapshotWaits() throws IOException {
    stall();
    List<CompletableFuture<Void>> futures = new ArrayList<>();
    for (int day = 1; day <= 100; day++) {
      futures.add(store.autosave("a", day(day)));
    }
    disk.complete(null);
    store.close();

    assertThat(futures).allMatch(future -> future.isDone() && !future.isCompletedExceptionally());
    assertThat(writes).hasSize(2);
    assertThat(dayOf(FORMAT.read(storage.files.get("a.sav")))).isEqualTo(100);
    assertThatThrownBy(() -> store.autosave("a", day(1))).hasMessage("the store is closed");
  }

  @Test
  void tooManyWaitingSlotsHoldUpTheCaller() throws Exception {
    List<CompletableFuture<Void>> futures = new ArrayList<>(List.of(stall()));
    for (int i = 0; i < 8; i++) {
      futures.add(store.autosave("region" + i, day(i)));
    }

    var ninth = runUntilItWaits(() -> store.autosave("region8", day(8)));
    disk.complete(null);
    ninth.get().join();
    store.flush();

    assertThat(futures).allMatch(CompletableFuture::isDone);
    assertThat(store.list()).hasSize(10);
  }

  @Test
  void aDeleteComesAfterEarlierAutosaves() throws Exception {
    List<CompletableFuture<Void>> futures = List.of(stall(), store.autosave("a", day(1)));

    FutureTask<Boolean> delete = runUntilItWaits(() -> store.delete("a"));
    disk.complete(null);

    assertThat(delete.get()).isTrue();
    futures.forEach(CompletableFuture::join);
    assertThat(store.list()).isEmpty();
  }

  @Test
  void aSlowSlotDoesNotHoldUpAnother() throws IOException {
    store.write("b", day(7));
    CompletableFuture<Void> slow = stall();

    assertThat(dayOf(store.read("b"))).isEqualTo(7);
    assertThat(slow).isNotDone();
  }

  @Test
  void anyMixOfCallsTakesEffectInOrder() throws IOException {
    SaveStore rotating = store.withBackups(2);
    Random random = new Random(1);
    Integer[] expected = new Integer[12];
    for (int day = 0; day < 3000; day++) {
      int index = random.nextInt(random.nextBoolean() ? 2 : expected.length);
      String slot = "slot" + index;
      switch (random.nextInt(8)) {
        case 0 -> {
          assertThat(rotating.delete(slot)).isEqualTo(expected[index] != null);
          expected[index] = null;
        }
        case 1 -> {
          rotating.write(slot, day(day));
          expected[index] = day;
        }
        case 2, 3 ->
            assertThat(store.has(slot) ? dayOf(store.read(slot)) : null).isEqualTo(expected[index]);
        default -> {
          rotating.autosave(slot, day(day));
          expected[index] = day;
        }
      }
    }
    store.close();
  }

  @Test
  void aCallbackMayUseAndCloseTheStore() {
    CompletableFuture<Integer> seen =
        stall()
            .thenApply(
                unused -> {
                  try (store) {
                    store.autosave("a", day(5));
                    return dayOf(store.read("a"));
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                });
    disk.complete(null);

    assertThat(seen.join()).isEqualTo(5);
  }

  @Test
  void aFailureReachesWhoeverAsksOrElseTheClose() throws IOException {
    World twins = Towns.world(2);
    twins.people.get(1).id = twins.people.get(0).id;

    assertThatThrownBy(() -> store.autosave("a", twins).join())
        .hasCauseInstanceOf(InvalidGraphException.class);
    store.flush();

    store.autosave("b", twins).thenRun(() -> writes.add("saved"));
    store.autosave("c", day(1));
    assertThatThrownBy(store::close)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("the autosave to the slot \"b\" failed")
        .hasCauseInstanceOf(InvalidGraphException.class);
    assertThat(storage.names()).containsExactly("c.sav");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void aValidSnapshotIsWrittenIfThoseAfterItAreNot(int invalid) throws IOException {
    World twins = Towns.world(2);
    twins.people.get(1).id = twins.people.get(0).id;
    stall();
    store.autosave("a", day(1));
    CompletableFuture<Void> valid = store.autosave("a", day(2));
    for (int i = 0; i < invalid; i++) {
      assertThat(store.autosave("a", twins)).isSameAs(valid);
    }
    disk.complete(null);

    assertThatThrownBy(valid::join).hasCauseInstanceOf(InvalidGraphException.class);
    assertThat(dayOf(store.read("a"))).isEqualTo(2);
  }

  @Test
  void anErrorFailsTheFutureAndTheStoreGoesOn() throws IOException {
    for (Error error : List.of(new OutOfMemoryError(), new StackOverflowError())) {
      storage.onWrite =
          name -> {
            throw error;
          };
      assertThatThrownBy(() -> store.autosave("a", day(1)).join())
          .hasCauseInstanceOf(
              error instanceof OutOfMemoryError ? LimitException.class : error.getClass());
    }
    storage.onWrite = name -> {};

    store.autosave("a", day(2)).join();
    store.flush();
    assertThat(dayOf(store.read("a"))).isEqualTo(2);
  }

  @Test
  void autosavesOfOverlappingSetsKeepTheirOrder() throws IOException {
    stall();
    CompletableFuture<Void> first = store.autosave(Map.of("b", part(1, 0), "c", part(1, 0)));
    assertThat(store.autosave(Map.of("c", part(2, 0), "b", part(2, 0)))).isSameAs(first);
    store.autosave(Map.of("c", part(3, 0), "d", part(3, 0)));
    assertThat(store.autosave(Map.of("b", part(4, 0), "c", part(4, 0)))).isNotSameAs(first);
    store.autosave("b", part(5, 0));
    disk.complete(null);

    assertThat(store.readTogether("d", "c", "b")).map(Towns::dayOf).containsExactly(3, 4, 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"return", "exit", "callback", "hook"})
  void nothingIsLostWhenTheProgramEnds(String how) throws Exception {
    Files.createDirectory(folder.resolve("blocked.sav"));

    String output = Child.run(Game.class, folder, how);

    for (int i = 0; i < 6; i++) {
      assertThat(dayOf(SaveStore.directory(folder, FORMAT).read("slot" + i))).isEqualTo(i);
    }
    assertThat(output).contains("the autosave to the slot \"blocked\" failed", "it is a folder");
  }

  static final class Game {
    public static void main(String[] args) {
      SaveStore store = SaveStore.directory(Path.of(args[0]), FORMAT);
      if (args[1].equals("hook")) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> play(store)));
        return;
      }
      CompletableFuture<Void> played = new CompletableFuture<>();
      if (args[1].equals("callback")) {
        store.autosave("first", day(0, 9 << 20)).runAfterBoth(played, () -> System.exit(0));
      }
      play(store);
      played.complete(null);
      if (args[1].equals("exit")) {
        System.exit(0);
      }
    }

    private static void play(SaveStore store) {
      for (int i = 0; i < 6; i++) {
        store.autosave("slot" + i, day(i, 500_000));
      }
      store.autosave("blocked", day(0));
    }
  }
}
