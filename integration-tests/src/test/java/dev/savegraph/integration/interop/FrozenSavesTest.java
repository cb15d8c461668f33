package dev.savegraph.integration.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.integration.frozen.Frozen;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.tools.CheckedSave;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The saves of every release open whole, with the values that were written down by hand. */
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

  @ParameterizedTest
  @MethodSource("graphs")
  void asJson(Frozen release, Path graph) throws IOException, SchemaException {
    readAndWrite(release, new Json(), graph);
  }

  /** Needs a {@code python} on the PATH that has this checkout's package. */
  @Tag("external")
  @ParameterizedTest
  @MethodSource("dev.savegraph.integration.frozen.Frozen#releases")
  void inPython(Frozen release, @TempDir Path folder) throws Exception {
    try (Python python = new Python(folder)) {
      for (Path graph : release.graphs()) {
        readAndWrite(release, python, graph);
      }
      String json =
          """
          {"schema": "Frozen", "version": %s, "roots": {"main": "%s"}, "objects": []}
          """;
      for (Frozen.Entry entry : release.storeEntries()) {
        byte[] file = Files.readAllBytes(entry.file());
        String expected = json.formatted(release.newestSchema().getFileName(), entry.text());
        python.rewrite(sample(release, file, expected), file);
      }
    }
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

  /**
   * The reader must see the expected JSON, and what it writes must load as the expected objects.
   */
  private static void readAndWrite(Frozen release, Implementation reader, Path graph)
      throws IOException, SchemaException {
    List<Path> saves = Frozen.savesOf(graph);
    String json = Files.readString(graph.resolve("expected.json"));
    Sample sample = sample(release, Files.readAllBytes(saves.get(0)), json);
    assertThat(saves)
        .allSatisfy(
            save -> {
              for (byte[] again : reader.rewrite(sample, Files.readAllBytes(save)).values()) {
                assertLoads(release, release.asReleased(), graph, again);
              }
            });
  }

  private static SaveData assertLoads(Frozen release, Program program, Path graph, byte[] file)
      throws IOException {
    SaveData loaded = Frozen.format(program).readTogether(file, release.neighbour()).get(0);
    Sample.assertSameData(Frozen.expected(program, graph), loaded);
    return loaded;
  }

  /** A graph in the version of the schema that wrote a file. */
  private static Sample sample(Frozen release, byte[] file, String json)
      throws IOException, SchemaException {
    int version = CheckedSave.of(file).schema().version();
    Path schema = release.folder().resolve("schemas/" + version);
    boolean isNewest = schema.equals(release.newestSchema());
    SaveFormat format =
        isNewest ? Frozen.format(release.asReleased()) : release.compiledAnew(schema).format();
    List<byte[]> neighbours = isNewest ? List.of(release.neighbour()) : List.of();
    return new Sample(
        format, Sample.describe(schema), neighbours, Json.canonical(json, format.schema()));
  }
}
