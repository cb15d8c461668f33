package dev.savegraph.integration.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.SaveException;
import dev.savegraph.integration.harness.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Seeded changes to valid saves. The properties {@code mutations} and {@code seed} give others. */
class MutationTest {
  private static final int COUNT = Integer.getInteger("mutations", 2500);
  private static final String LOADS = "loads";

  private static List<byte[]> mutants() {
    List<byte[]> saves = Samples.saves(12);
    Dice dice = new Dice(Long.getLong("seed", 1));
    return IntStream.range(0, COUNT).mapToObj(i -> Mutator.mutate(dice.pick(saves), dice)).toList();
  }

  @Test
  void eachIsRefusedOrSavesAndLoadsAgain() throws IOException {
    LoadTarget target = new LoadTarget();
    int accepted = 0;
    for (byte[] mutant : mutants()) {
      accepted += target.accepts(mutant) ? 1 : 0;
    }
    assertThat(accepted).isBetween(COUNT / 10, COUNT - COUNT / 10);
  }

  @Test
  @Tag("external")
  void pythonAcceptsTheSameAsJava(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws IOException, InterruptedException {
    List<byte[]> files = new ArrayList<>(mutants());
    files.addAll(CraftedFilesTest.breakingTheFormat());
    for (int i = 0; i < files.size(); i++) {
      Files.write(folder.resolve(i + ".sav"), files.get(i));
    }
    Process python =
        new ProcessBuilder(
                "python",
                "../conformance-tests/adapters/verdicts.py",
                folder.toString(),
                "" + files.size())
            .redirectErrorStream(true)
            .start();
    String output = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor())
        .as(() -> output.substring(Math.max(0, output.length() - 3000)))
        .isZero();

    List<String> verdicts = output.lines().toList();
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      String java = verdict(files.get(i));
      if (java.equals(LOADS) != verdicts.get(i).equals(LOADS)) {
        differences.add(
            "%s: Java: %s; Python: %s\n"
                .formatted(folder.resolve(i + ".sav"), java, verdicts.get(i)));
      }
    }
    assertThat(differences).isEmpty();
  }

  private static String verdict(byte[] file) {
    try {
      DynamicGraph.open(file);
      return LOADS;
    } catch (SaveException e) {
      return e.getMessage();
    }
  }
}
