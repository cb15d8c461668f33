package dev.savegraph.integration.fuzz;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A reader to fuzz. The script {@code integration-tests/fuzz} runs one under Jazzer. */
public interface Target {
  Map<String, Supplier<Target>> ALL =
      Map.of(
          "load",
          LoadTarget::new,
          "schema",
          SchemaTarget::new,
          "lock",
          LockTarget::new,
          "json",
          JsonTarget::new);

  /** Inputs to start from. */
  List<byte[]> seeds() throws Exception;

  /** Tells whether the reader accepts the input. It throws unless the reader behaves. */
  boolean accepts(byte[] input) throws Exception;

  /** What Jazzer calls, for the target that the property {@code target} names. */
  final class Driver {
    private static final Target TARGET = ALL.get(System.getProperty("target")).get();

    private Driver() {}

    /** Jazzer instruments each class as it loads, which must not count as an input's time. */
    public static void fuzzerInitialize() throws Exception {
      for (byte[] seed : TARGET.seeds()) {
        TARGET.accepts(seed);
      }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
      TARGET.accepts(input);
    }

    /** Writes the seeds into a folder. */
    public static void main(String[] arguments) throws Exception {
      List<byte[]> seeds = TARGET.seeds();
      for (int i = 0; i < seeds.size(); i++) {
        Files.write(Path.of(arguments[0], "seed-" + i), seeds.get(i));
      }
    }
  }
}
