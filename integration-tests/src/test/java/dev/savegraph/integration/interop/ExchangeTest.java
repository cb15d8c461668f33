package dev.savegraph.integration.interop;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.RandomGraph;
import dev.savegraph.integration.harness.RandomGraph.Size;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.integration.interop.Implementation.Refusal;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.tools.CheckedSave;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every writer meets every reader. {@link PythonExchangeTest} adds one of each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExchangeTest {
  private static final Path CASES = Path.of("../conformance-tests/cases");
  private static final List<Size> SIZES = List.of(Size.TINY, Size.SMALL, Size.LONG_COLLECTIONS);

  final List<Implementation> implementations =
      new ArrayList<>(List.of(new JavaClasses(), new Json()));

  private final List<Workspace> workspaces = new ArrayList<>();
  private final Map<Path, Sample> samples = new HashMap<>();

  @AfterAll
  void deleteWorkspaces() {
    workspaces.forEach(Workspace::close);
  }

  static List<Path> cases() throws IOException {
    return find("save.json").stream().map(Path::getParent).toList();
  }

  static List<Path> badFiles() throws IOException {
    return find("refused/*.sav");
  }

  /** {@code -Dexchange.schemas=500} tries more. */
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("exchange.schemas", 10));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aCaseSurvivesEveryPair(Path folder) throws IOException, SchemaException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (String name : List.of("plain.sav", "packed.sav", "unsealed.sav")) {
      byte[] file = Files.readAllBytes(folder.resolve(name));
      assertThat(CheckedSave.of(file).isPacked()).isEqualTo(name.equals("packed.sav"));
      assertThat(CheckedSave.of(file).isSealed()).isEqualTo(!name.equals("unsealed.sav"));
      files.put(name, file);
    }
    exchange(sampleOf(folder), files);
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void everyReaderRefuses(Path file) throws IOException, SchemaException {
    Sample sample = sampleOf(file.getParent().getParent());
    byte[] bytes = Files.readAllBytes(file);
    String name = file.getFileName().toString();
    for (Implementation reader : implementations) {
      assertThatThrownBy(() -> reader.rewrite(sample, bytes), "%s", reader)
          .as("%s", reader)
          .isInstanceOf(Refusal.class)
          .hasMessage(name.substring(0, name.indexOf('.')));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyReaderNoticesAnotherGraph(Path folder) throws IOException, SchemaException {
    Sample sample = sampleOf(folder);
    var graph = Json.parse(Files.readString(folder.resolve("save.json")), sample.format().schema());
    graph.roots().put("extra", 1);
    for (Implementation reader : implementations) {
      assertThatThrownBy(() -> reader.rewrite(sample, graph.toBytes()))
          .isInstanceOf(AssertionError.class)
          .hasMessageNotContaining("crashed");
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomGraphsSurviveEveryPair(long seed) throws IOException, SchemaException {
    SchemaModel schema = RandomSchema.of(seed);
    try (Workspace workspace = new Workspace()) {
      Program program = workspace.build(schema);
      SaveFormat format = program.format();
      String types = Sample.describe(workspace.schemaFolder());
      for (Size size : SIZES) {
        byte[] file =
            format.toBytes(RandomGraph.data(RandomGraph.toSave(schema, program, seed, size)));
        String json = Json.canonical(Json.print(CheckedSave.of(file)), format.schema());
        assertSameGraph(
            RandomGraph.afterLoad(schema, program, seed, size),
            format.fromBytes(Json.parse(json, format.schema()).toBytes(), List.class));

        exchange(new Sample(format, types, List.of(), json), Map.of("the original", file));
      }
    }
  }

  /** Too large to commit as cases. The chain is far deeper than any reader's stack. */
  @Test
  void aLongChainAndAHugeStringSurviveEveryPair() throws IOException, SchemaException {
    Sample town = sampleOf(CASES.resolve("town"));
    int length = 10_000;
    String person =
        """
        {"$id": "%1$s", "$class": "Person", "id": %1$s, "name": "%2$s", "partner": {"$ref": "%3$s"}}
        """;
    String huge = "0123456789".repeat(1_000_000);
    String text =
        IntStream.range(0, length)
            .mapToObj(n -> person.formatted(n, n == 0 ? huge : "", (n + 1) % length))
            .collect(
                joining(
                    ",",
                    """
                    {"schema": "Town", "version": 1, "roots": {"main": {"$ref": "0"}}, "objects": [
                    """,
                    "]}"));
    byte[] file = Json.parse(text, town.format().schema()).toBytes();
    String json = Json.print(CheckedSave.of(file));
    assertThat(json.contains(huge)).isTrue();

    exchange(new Sample(town.format(), town.types(), List.of(), json), Map.of("JSON", file));
  }

  /** All read the given files and write them again; then all read what was written. */
  private void exchange(Sample sample, Map<String, byte[]> given) {
    Set<ByteBuffer> seen = new HashSet<>();
    readAll(sample, readAll(sample, given, seen), seen);
  }

  private Map<String, byte[]> readAll(
      Sample sample, Map<String, byte[]> files, Set<ByteBuffer> seen) {
    Map<String, byte[]> written = new LinkedHashMap<>();
    files.forEach(
        (source, file) -> {
          if (!seen.add(ByteBuffer.wrap(file))) {
            return;
          }
          for (Implementation reader : implementations) {
            try {
              reader
                  .rewrite(sample, file)
                  .forEach((way, bytes) -> written.put(way + " from " + source, bytes));
            } catch (IOException | Refusal | RuntimeException | AssertionError e) {
              throw new AssertionError(reader.getClass().getSimpleName() + " on " + source, e);
            }
          }
        });
    return written;
  }

  private Sample sampleOf(Path folder) throws IOException, SchemaException {
    if (!samples.containsKey(folder)) {
      Workspace workspace = new Workspace();
      workspaces.add(workspace);
      Path lock = Files.createDirectories(workspace.schemaFolder()).resolve("savegraph.lock");
      Files.copy(folder.resolve("savegraph.lock"), lock);
      Program program = workspace.build(Files.readString(folder.resolve("schema.save")));
      assertThat(lock).hasSameTextualContentAs(folder.resolve("savegraph.lock"));
      Path neighbour = folder.resolve("neighbour.sav");
      samples.put(
          folder,
          new Sample(
              program.format(),
              Sample.describe(folder),
              Files.exists(neighbour) ? List.of(Files.readAllBytes(neighbour)) : List.of(),
              Files.readString(folder.resolve("save.json"))));
    }
    return samples.get(folder);
  }

  private static List<Path> find(String glob) throws IOException {
    var matcher = CASES.getFileSystem().getPathMatcher("glob:**/cases/*/" + glob);
    try (Stream<Path> all = Files.walk(CASES)) {
      return all.filter(matcher::matches).sorted().toList();
    }
  }
}
