package dev.savegraph.integration.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Runs a test's program in a JVM of its own. */
public final class Child {
  private Child() {}

  /** Arguments that start with a dash go to the JVM. */
  public static Process start(Class<?> main, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    if (Stream.of(arguments).noneMatch(each -> each.toString().matches("-XX:\\+Use\\w+GC"))) {
      command.add("-XX:+UseSerialGC");
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    for (Object argument : arguments) {
      command.add(argument.toString().startsWith("-") ? 1 : command.size(), argument.toString());
    }
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  /**
   * Kills a program soon after it has printed a number, and returns the highest that it printed.
   */
  public static int killAtRandom(Random random, Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    Process child = start(main, arguments);
    try (BufferedReader lines = child.inputReader(UTF_8)) {
      int first = Integer.parseInt(lines.readLine());
      LockSupport.parkNanos(random.nextInt(30_000_000));
      child.toHandle().destroyForcibly();
      child.waitFor();
      return lines.lines().mapToInt(Integer::parseInt).max().orElse(first);
    } finally {
      child.destroyForcibly();
    }
  }

  /** What the program prints. It has to succeed. */
  public static String run(Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    Process process = start(main, arguments);
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
