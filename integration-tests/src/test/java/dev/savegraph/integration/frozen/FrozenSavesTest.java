package dev.savegraph.integration.frozen;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The saves of every release open whole, as the objects that its {@code Expected} class makes. */
class FrozenSavesTest {
  static List<Arguments> graphs() throws IOException {
    List<Arguments> all = new ArrayList<>();
    for (Frozen release : Frozen.releases()) {
      release.graphs().forEach(graph -> all.add(Arguments.of(release, graph)));
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("graphs")
  void withTheJavaThatTheReleaseGenerated(Frozen release, Path graph) throws IOException {
    loadAndSave(release, release.asReleased(), graph);
  }

  @ParameterizedTest
  @MethodSource("graphs")
  void withThePresentCompiler(Frozen release, Path graph) throws IOException, SchemaException {
    loadAndSave(release, release.compiledAnew(release.newestSchema()), graph);
  }

  private static void loadAndSave(Frozen release, Program program, Path graph) throws IOException {
    SaveFormat format = Frozen.format(program).withOutsideTargets();
    assertThat(Frozen.savesOf(graph))
        .isNotEmpty()
        .allSatisfy(
            save -> {
              SaveData loaded = assertLoads(release, program, graph, Files.readAllBytes(save));
              assertLoads(release, program, graph, format.toBytes(loaded));
              assertLoads(release, program, graph, format.withPacking().toBytes(loaded));
            });
  }

  private static SaveData assertLoads(Frozen release, Program program, Path graph, byte[] file)
      throws IOException {
    SaveData loaded = Frozen.format(program).readTogether(file, release.neighbour()).get(0);
    assertSameGraph(parts(Frozen.expected(program, graph)), parts(loaded));
    return loaded;
  }

  private static List<Object> parts(SaveData data) {
    return Arrays.asList(
        data.names(),
        data.names().stream().map(name -> data.getOrDefault(name, Object.class, null)).toList(),
        data.summary().entries(),
        data.summary().thumbnail());
  }
}
