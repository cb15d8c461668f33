package dev.savegraph.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.bench.trial.Trial;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The JVM of a {@link Trial}, which runs only during its turns. */
final class TrialJvm {
  private final String title;
  private final Process process;
  private final BufferedReader output;
  private final List<String> lines = new ArrayList<>();
  private boolean isWaiting;
  private long nanos;

  /** Starts the JVM, and waits for the end of its first turn. */
  TrialJvm(String title, List<String> command) throws IOException {
    this.title = title;
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    output = process.inputReader(UTF_8);
    awaitPause();
  }

  /** Tells whether the trial had anything left to do. */
  boolean takeTurn() throws IOException {
    if (!isWaiting) {
      return false;
    }
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    awaitPause();
    return true;
  }

  /** Once it has no turn left: the contender, name and value of each figure. */
  List<String> figures() throws IOException, InterruptedException {
    if (process.waitFor() != 0) {
      throw new IOException(title + " failed:\n" + String.join("\n", lines));
    }
    System.out.printf(Locale.ROOT, "%5.1f s  %s%n", nanos / 1e9, title);
    return lines.stream()
        .filter(line -> line.startsWith(Trial.FIGURE))
        .map(line -> line.substring(Trial.FIGURE.length()))
        .toList();
  }

  private void awaitPause() throws IOException {
    long start = System.nanoTime();
    String line = output.readLine();
    for (; line != null && !line.equals(Trial.WAITING); line = output.readLine()) {
      lines.add(line);
    }
    isWaiting = line != null;
    nanos += System.nanoTime() - start;
  }
}
