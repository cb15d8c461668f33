package dev.savegraph.bench.trial;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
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
  private static final int SLICE_MILLIS = 100;
  private static final int MOST_MILLIS = 3000;
  private static final int QUICK_CALLS_PER_SLICE = 250;

  /** HotSpot's Tier4CompileThreshold. */
  private static final int CALLS_UNTIL_COMPILED = 15_000;

  private static final int TURNS = 4;

  private static Callable<?> subject = Object::new;

  static byte[] garbage = {};
  private static boolean isFirst = true;

  /** Whose figure of which name a call gives. */
  record Subject(String contender, String name, Callable<?> call) {}

  @Benchmark
  public Object call() throws Exception {
    return subject.call();
  }

  /** Prints the mean seconds of each call, as a contender's figure of the given name. */
  static void time(String contender, int objects, Map<String, Callable<?>> calls) throws Exception {
    List<Subject> subjects = new ArrayList<>();
    new TreeMap<>(calls).forEach((name, call) -> subjects.add(new Subject(contender, name, call)));
    age();
    time(objects, subjects);
  }

  /** The same for graphs that have been made {@linkplain #age old}. */
  static void time(int objects, List<Subject> subjects) throws Exception {
    time(objects, subjects, objects <= 1_000_000 ? TURNS : TURNS / 2);
  }

  static void time(int objects, List<Subject> subjects, int fullTurns) throws Exception {
    boolean isSmoke = Boolean.getBoolean(Trial.SMOKE);
    Trial.awaitTurn();
    if (!isSmoke && isFirst) {
      // Starting JMH gives the JIT work, which must come before the warm-up.
      measure(Object::new, 1);
    }
    if (!isSmoke) {
      warm(subjects, isFirst ? 400 : 200);
    }
    isFirst = false;
    // Large graphs need longer, to take in their share of garbage collections.
    int millis = isSmoke ? 1 : objects < 1_000_000 ? 100 : 300;
    int turns = isSmoke ? 1 : fullTurns;
    double[] means = new double[subjects.size()];
    for (int turn = 0; turn < turns; turn++) {
      Trial.awaitTurn();
      for (int i = 0; i < means.length; i++) {
        means[i] += measure(subjects.get(i).call, millis) / turns;
      }
    }
    for (int i = 0; i < means.length; i++) {
      Trial.print(subjects.get(i).contender, subjects.get(i).name, means[i]);
    }
    subject = Object::new;
  }

  /**
   * Makes the graph old, as one that is worth saving is. A young collection lays it out by its own
   * shape, whatever order it was built in, so every contender gets a like heap.
   */
  static void age() {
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

  /**
   * Runs the calls in turn, until the JIT is idle for four fifths of a round, or time is up. A
   * quick call spends much of its time in code that runs once, so it is also made until that is
   * compiled.
   */
  private static void warm(List<Subject> calls, long fewestMillis) throws Exception {
    long begun = millis();
    long[] counts = new long[calls.size()];
    boolean isDone = false;
    while (!isDone) {
      long start = millis();
      long compiling = compilerMillis();
      boolean anyQuick = false;
      boolean anyCold = false;
      for (int i = 0; i < counts.length; i++) {
        long end = millis() + SLICE_MILLIS;
        long before = counts[i];
        do {
          calls.get(i).call.call();
          counts[i]++;
        } while (millis() < end);
        boolean isQuick = counts[i] - before > QUICK_CALLS_PER_SLICE;
        anyQuick |= isQuick;
        anyCold |= isQuick && counts[i] < CALLS_UNTIL_COMPILED;
      }
      boolean isIdle = 5 * (compilerMillis() - compiling) < millis() - start;
      long each = (millis() - begun) / counts.length;
      isDone =
          (isIdle && !anyCold && each >= fewestMillis)
              || each >= (anyQuick ? 2 * MOST_MILLIS : MOST_MILLIS);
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
