package dev.savegraph.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.conformance.protocol.AdapterProcess;
import dev.savegraph.conformance.protocol.Answer;
import dev.savegraph.conformance.protocol.Request;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded changes to valid saves. The properties {@code mutations} and {@code seed} give others. */
class MutationTest {
  private static final int COUNT = Integer.getInteger("mutations", 2500);
  private static final String LOADS = "loads";

  private static List<byte[]> mutants() {
    List<byte[]> saves = Samples.inBothFormats(12);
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

  @ParameterizedTest
  @MethodSource("dev.savegraph.integration.interop.ExternalAdapters#commands")
  @Tag("external")
  void anotherImplementationAcceptsTheSameAsJava(
      List<String> command, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws IOException {
    List<byte[]> files = new ArrayList<>(mutants());
    files.addAll(CraftedFilesTest.breakingTheFormat());
    List<String> differences = new ArrayList<>();
    try (AdapterProcess adapter = new AdapterProcess(command, List.of(), folder)) {
      for (int i = 0; i < files.size(); i++) {
        Path file = Files.write(folder.resolve(i + ".sav"), files.get(i));
        String java = verdict(files.get(i));
        Answer other = adapter.ask(new Request.Verify(file.toString()));
        if (java.equals(LOADS)
            ? !(other instanceof Answer.Ok)
            : !(other instanceof Answer.Refused)) {
          differences.add(
              "%s: Java: %s; %s: %s\n".formatted(file, java, adapter.greeting().name(), other));
        }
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
