package dev.savegraph.integration.fuzz;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.SaveException;
import dev.savegraph.integration.harness.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Eight threads use one format, for as many seconds as the property {@code seconds} says. */
class SharedFormatTest {
  private static final int THREADS = 8;
  private static final int LOADS_A_ROUND = 40;

  /** A save of any version, what one thread alone loads from it, and the save of that. */
  @SuppressWarnings("ArrayRecordComponent") // Samples are never compared.
  private record Sample(byte[] file, SaveData loaded, byte[] saved) {}

  private static SaveFormat newFormat() {
    return Samples.FORMAT.withMigration(1, graph -> {}).withMissingTargetsSkipped().withPacking();
  }

  @Test
  void givesEachThreadWhatItWouldGetAlone() throws Exception {
    SaveFormat alone = newFormat();
    List<Sample> samples = new ArrayList<>();
    for (byte[] file : Samples.saves(16)) {
      SaveData loaded = loadOrNull(alone, file);
      samples.add(new Sample(file, loaded, loaded == null ? null : alone.toBytes(loaded)));
    }
    assertThat(samples).filteredOn(sample -> sample.loaded != null).hasSizeGreaterThan(32);

    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong("seconds", 2));
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      int round = 0;
      do {
        // A new format has yet to make its codecs, for which the threads then race.
        SaveFormat shared = newFormat();
        CyclicBarrier start = new CyclicBarrier(THREADS);
        List<Callable<Void>> jobs = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
          Dice dice = new Dice((long) THREADS * round + thread);
          jobs.add(() -> work(shared, samples, dice, start));
        }
        for (Future<Void> job : threads.invokeAll(jobs)) {
          job.get();
        }
        round++;
      } while (System.nanoTime() - end < 0);
      System.out.println(round * THREADS * LOADS_A_ROUND + " turns on " + THREADS + " threads");
    } finally {
      threads.shutdownNow();
    }
  }

  private static Void work(SaveFormat format, List<Sample> samples, Dice dice, CyclicBarrier start)
      throws Exception {
    start.await();
    for (int i = 0; i < LOADS_A_ROUND; i++) {
      Sample sample = dice.pick(samples);
      if (sample.loaded == null) {
        assertThatThrownBy(() -> format.read(sample.file)).isInstanceOf(SaveException.class);
        continue;
      }
      assertThat(Arrays.equals(format.toBytes(sample.loaded), sample.saved)).isTrue();
      assertSameGraph(roots(sample.loaded), roots(format.read(sample.file)));
    }
    return null;
  }

  private static List<Object> roots(SaveData data) {
    List<Object> roots = new ArrayList<>();
    data.names().forEach(name -> roots.add(data.getOrDefault(name, Object.class, "null")));
    return roots;
  }

  private static SaveData loadOrNull(SaveFormat format, byte[] file) {
    try {
      return format.read(file);
    } catch (SaveException e) {
      return null;
    }
  }
}
