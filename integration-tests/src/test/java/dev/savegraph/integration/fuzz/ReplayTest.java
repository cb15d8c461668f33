package dev.savegraph.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The fuzz targets on their seeds, and on the inputs that once failed. */
class ReplayTest {
  /** It has a folder for each target. */
  private static final Path FINDINGS = Path.of("src/test/findings");

  @TestFactory
  Stream<DynamicTest> seedsReachPastTheChecks() {
    return Target.ALL.keySet().stream()
        .sorted()
        .map(name -> dynamicTest(name, () -> runSeeds(name)));
  }

  private static void runSeeds(String name) throws Exception {
    Target target = Target.ALL.get(name).get();
    List<byte[]> seeds = target.seeds();
    int accepted = 0;
    for (byte[] seed : seeds) {
      accepted += target.accepts(seed) ? 1 : 0;
    }
    boolean areAllValid = name.equals("load") || name.equals("json");
    assertThat(accepted).isGreaterThanOrEqualTo(areAllValid ? seeds.size() : 3);
  }

  @TestFactory
  List<DynamicTest> findingsStayFixed() throws IOException {
    try (Stream<Path> files = Files.walk(FINDINGS)) {
      return files.filter(Files::isRegularFile).sorted().map(ReplayTest::replay).toList();
    }
  }

  private static DynamicTest replay(Path file) {
    String target = file.getParent().getFileName().toString();
    return dynamicTest(
        FINDINGS.relativize(file).toString(),
        () -> Target.ALL.get(target).get().accepts(Files.readAllBytes(file)));
  }
}
