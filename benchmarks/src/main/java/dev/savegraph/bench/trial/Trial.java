package dev.savegraph.bench.trial;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Runs one measurement: {@code Trial KIND WORKLOAD OBJECTS CONTENDER}. */
public final class Trial {
  /** Starts each line of output that holds a contender, the name of a figure, and its value. */
  public static final String FIGURE = "figure\t";

  /** The line that a trial prints when it has nothing to do until its next turn. */
  public static final String WAITING = "waiting";

  /** The system property that cuts the timings short, to see only that everything runs. */
  public static final String SMOKE = "savegraph.smoke";

  /** The system property that names a file for the trials to save to. */
  public static final String FILE = "savegraph.file";

  private Trial() {}

  public static void main(String[] args) throws Exception {
    Workload workload = Workload.named(args[1]);
    int objects = Integer.parseInt(args[2]);
    String contender = args[3];
    Path file = Path.of(System.getProperty(FILE, "trial.sav"));
    switch (args[0]) {
      case "warm" -> WarmTrials.saveAndLoad(workload, objects, contender);
      case "scale" -> WarmTrials.scale(workload, objects);
      case "packed" -> PackedTrial.run(workload, objects);
      case "first-save" -> FirstTrials.save(workload, objects, contender, file);
      case "first-load" -> FirstTrials.load(workload, objects, contender, file);
      case "heap" -> HeapTrial.run(workload, objects, file);
      case "features" -> FeatureTrials.run(workload, objects, contender, file);
      default -> throw new IllegalArgumentException("there is no trial " + args[0]);
    }
  }

  /**
   * Waits for a line of input, if there is any to come. The contenders of a cell take turns, so
   * that a slow spell of the machine falls on all of them.
   */
  static void awaitTurn() throws IOException {
    System.out.println(WAITING);
    int read = 0;
    while (read >= 0 && read != '\n') {
      read = System.in.read();
    }
  }

  static void print(String contender, String figure, double value) {
    System.out.println(FIGURE + contender + "\t" + figure + "\t" + value);
  }

  /** Throws unless a loaded graph gives the bytes that it came from. Cheaper than a fingerprint. */
  static void checkBytes(SaveFormat format, Object loaded, byte[] bytes) {
    if (!Arrays.equals(format.toBytes(loaded), bytes)) {
      throw new IllegalStateException("the graph differs from the one that was saved");
    }
  }
}
