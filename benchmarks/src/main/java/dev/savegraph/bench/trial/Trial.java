package dev.savegraph.bench.trial;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a measurement at one size after another: {@code Trial KIND WORKLOAD SIZES CONTENDERS}. The
 * last two are lists with commas. A size of 0 sits out while the other JVMs of a cell have theirs.
 */
public final class Trial {
  /**
   * Starts each line of output that holds a size, a contender, the name of a figure, and its value.
   */
  public static final String FIGURE = "figure\t";

  /** The line that a trial prints when it has nothing to do until its next turn. */
  public static final String WAITING = "waiting";

  /** The same before work that is not timed, which all JVMs of a cell may do at once. */
  public static final String PAUSING = "pausing";

  /** The system property that cuts the timings short, to see only that everything runs. */
  public static final String SMOKE = "savegraph.smoke";

  /** The system property that names a file for the trials to save to. */
  public static final String FILE = "savegraph.file";

  private static int objects;

  private Trial() {}

  public static void main(String[] args) throws Exception {
    Workload workload = Workload.named(args[1]);
    for (String size : args[2].split(",", -1)) {
      objects = Integer.parseInt(size);
      if (objects > 0) {
        run(args[0], workload, args[3]);
      } else {
        awaitPause();
      }
    }
  }

  private static void run(String kind, Workload workload, String contender) throws Exception {
    Path file = Path.of(System.getProperty(FILE, "trial.sav"));
    switch (kind) {
      case "warm" -> WarmTrials.saveAndLoad(workload, objects, List.of(contender.split(",", -1)));
      case "scale" -> WarmTrials.scale(workload, objects);
      case "packed" -> PackedTrial.run(workload, objects);
      case "first-save" -> FirstTrials.save(workload, objects, contender, file);
      case "first-load" -> FirstTrials.load(workload, objects, contender, file);
      case "heap" -> HeapTrial.run(workload, objects, file);
      case "features" -> FeatureTrials.run(workload, objects, contender, file);
      default -> throw new IllegalArgumentException("there is no trial " + kind);
    }
  }

  /**
   * Waits for a line of input, if there is any to come. The contenders of a cell take turns, so
   * that a slow spell of the machine falls on all of them.
   */
  static void awaitTurn() throws IOException {
    await(WAITING);
  }

  /** Waits until no JVM of the cell has anything left to time at this size. */
  static void awaitPause() throws IOException {
    await(PAUSING);
  }

  private static void await(String line) throws IOException {
    System.out.println(line);
    int read = 0;
    while (read >= 0 && read != '\n') {
      read = System.in.read();
    }
  }

  static void print(String contender, String figure, double value) {
    System.out.println(FIGURE + objects + "\t" + contender + "\t" + figure + "\t" + value);
  }

  /** Throws unless a loaded graph gives the bytes that it came from. Cheaper than a fingerprint. */
  static void checkBytes(SaveFormat format, Object loaded, byte[] bytes) {
    if (!Arrays.equals(format.toBytes(loaded), bytes)) {
      throw new IllegalStateException("the graph differs from the one that was saved");
    }
  }
}
