package dev.savegraph.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.bench.trial.Trial;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The JVM of a {@link Trial}, which runs only during its turns. */
final class TrialJvm {
  final String workload;
  private final String title;
  private final Process process;
  private final BufferedReader output;
  private final List<String> lines = new ArrayList<>();

  /** The line with which the trial has stopped; null once it has ended. */
  private @Nullable String state;

  private long nanos;

  /** Starts the JVM. Call {@link #awaitStop} next. */
  TrialJvm(String title, String workload, List<String> command) throws IOException {
    this.title = title;
    this.workload = workload;
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    output = process.inputReader(UTF_8);
  }

  /** Whether the trial waits with this line. */
  boolean waitsAt(String line) {
    return line.equals(state);
  }

  void resume() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  /** Once it has no turn left: the size, contender, name and value of each figure. */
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

  void awaitStop() throws IOException {
    long start = System.nanoTime();
    String line = output.readLine();
    for (;
        line != null && !line.equals(Trial.WAITING) && !line.equals(Trial.PAUSING);
        line = output.readLine()) {
      lines.add(line);
    }
    state = line;
    nanos += System.nanoTime() - start;
  }
}
