package dev.savegraph.bench.trial;

import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times warm calls with JMH, inside the trial's JVM, so that a save and a load share one setup. */
@State(Scope.Benchmark)
public class Timer {
  private static final int SLICE_MILLIS = 150;
  private static final int MOST_MILLIS = 3000;
  private static final int TURNS = 5;

  private static Callable<?> subject = Object::new;

  static byte[] garbage = {};

  @Benchmark
  public Object call() throws Exception {
    return subject.call();
  }

  /** Prints the mean seconds of each call, as a contender's figure of the given name. */
  static void time(String contender, int objects, Map<String, Callable<?>> calls) throws Exception {
    boolean isSmoke = Boolean.getBoolean(Trial.SMOKE);
    age();
    if (!isSmoke) {
      // Starting JMH gives the JIT work, which must come before the warm-up.
      measure(Object::new, 1);
      // A small graph spends its time in code that runs once a call, and is compiled last.
      warm(calls, objects <= 1000 ? 1800 : 750, objects < 1000 ? 3 * MOST_MILLIS : MOST_MILLIS);
    }
    // Large graphs need longer, to take in their share of garbage collections.
    int millis = isSmoke ? 1 : objects < 1_000_000 ? 150 : 300;
    int turns = isSmoke ? 1 : objects < 1_000_000 ? TURNS : TURNS - 2;
    Map<String, Double> means = new TreeMap<>();
    for (int turn = 0; turn < turns; turn++) {
      Trial.awaitTurn();
      for (Map.Entry<String, Callable<?>> call : new TreeMap<>(calls).entrySet()) {
        means.merge(call.getKey(), measure(call.getValue(), millis) / turns, Double::sum);
      }
    }
    Trial.awaitTurn();
    means.forEach((name, mean) -> Trial.print(contender, name, mean));
    subject = Object::new;
  }

  /**
   * Makes the graph old, as one that is worth saving is. A young collection lays it out by its own
   * shape, whatever order it was built in, so every contender gets a like heap.
   */
  private static void age() {
    for (long before = collections(); collections() == before; ) {
      garbage = new byte[1 << 16];
    }
    System.gc();
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(collector -> collector.getCollectionCount())
        .sum();
  }

  private static double measure(Callable<?> call, int millis) throws Exception {
    subject = call;
    var options =
        new OptionsBuilder()
            .include(Timer.class.getName())
            .forks(0)
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.SECONDS)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(millis))
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true);
    return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
  }

  /** Runs the calls in turn, until the JIT is idle for four fifths of a round, or time is up. */
  private static void warm(Map<String, Callable<?>> calls, long fewestMillis, long mostMillis)
      throws Exception {
    long deadline = millis() + mostMillis * calls.size();
    long earliest = millis() + fewestMillis * calls.size();
    boolean isIdle = false;
    while (millis() < (isIdle ? earliest : deadline)) {
      long start = millis();
      long compiling = compilerMillis();
      for (Callable<?> call : calls.values()) {
        long end = millis() + SLICE_MILLIS;
        do {
          call.call();
        } while (millis() < end);
      }
      isIdle = 5 * (compilerMillis() - compiling) < millis() - start;
    }
  }

  /**
   * CPU time outside Java's threads and GC pauses. The JIT's own clock misses a compilation in
   * progress.
   */
  private static long compilerMillis() {
    long millis = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      millis -= collector.getCollectionTime() * Runtime.getRuntime().availableProcessors();
    }
    var threads = ManagementFactory.getThreadMXBean();
    for (long thread : threads.getAllThreadIds()) {
      millis -= Math.max(0, threads.getThreadCpuTime(thread)) / 1_000_000;
    }
    return millis;
  }

  private static long millis() {
    return System.nanoTime() / 1_000_000;
  }
}
