package dev.savegraph.integration.interop;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.conformance.Report;
import dev.savegraph.conformance.Runner;
import dev.savegraph.conformance.adapters.JavaAdapter;
import dev.savegraph.conformance.adapters.JsonAdapter;
import dev.savegraph.conformance.cases.CaseFolders;
import dev.savegraph.conformance.cases.Check;
import dev.savegraph.conformance.cases.SchemaFolder;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.RandomGraph;
import dev.savegraph.integration.harness.RandomGraph.Size;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Runs the conformance runner on its cases, and on graphs that are made here. */
abstract class Exchange {
  private static final Path CASES = Path.of("../conformance-tests");
  private static final List<Size> SIZES = List.of(Size.TINY, Size.SMALL, Size.LONG_COLLECTIONS);

  /** {@code -Dexchange.schemas=500} tries more. */
  private static final int RANDOM_SCHEMAS = Integer.getInteger("exchange.schemas", 10);

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path work;

  /** The commands of the adapters that run beside those for Java and JSON. */
  abstract List<List<String>> otherAdapters() throws IOException;

  @Test
  void everyAdapterPassesTheCases() throws Exception {
    assertAllPass(CaseFolders.read(CASES, work));
  }

  @Test
  void everyAdapterPassesRandomAndLargeGraphs() throws Exception {
    List<Check> checks = new ArrayList<>(List.of(longChainAndHugeString()));
    for (int seed = 0; seed < RANDOM_SCHEMAS; seed++) {
      checks.addAll(randomGraphs(seed));
    }
    assertAllPass(checks);
  }

  private List<Check> randomGraphs(long seed) throws Exception {
    SchemaModel model = RandomSchema.of(seed);
    List<Check> checks = new ArrayList<>();
    try (Workspace workspace = new Workspace()) {
      Program program = workspace.build(model);
      SaveFormat format = program.format();
      SchemaFolder schema = SchemaFolder.copyOf(workspace.schemaFolder(), work);
      for (Size size : SIZES) {
        byte[] file =
            format.toBytes(RandomGraph.data(RandomGraph.toSave(model, program, seed, size)));
        // The expected JSON comes from the file, so it is first compared with the objects.
        String json = schema.canonical(file);
        assertSameGraph(
            RandomGraph.afterLoad(model, program, seed, size),
            format.fromBytes(SchemaFolder.toSave(json, format.schema()), List.class));
        checks.add(check("seed " + seed + ", graph " + checks.size(), schema, file, json));
      }
    }
    return checks;
  }

  /** Too large to commit as a case. The chain is far deeper than any reader's stack. */
  private Check longChainAndHugeString() throws Exception {
    SchemaFolder town = SchemaFolder.copyOf(CASES.resolve("cases/town"), work);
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
    byte[] file = SchemaFolder.toSave(text, town.schema());
    String json = town.canonical(file);
    assertThat(json.contains(huge)).isTrue();
    return check("a long chain and a huge string", town, file, json);
  }

  private Check check(String name, SchemaFolder schema, byte[] file, String json)
      throws IOException {
    Path path = Files.write(work.resolve(name + ".sav"), file);
    return new Check(name, schema, path, List.of(), new Check.Loads(json));
  }

  private void assertAllPass(List<Check> checks) throws IOException {
    List<List<String>> adapters = new ArrayList<>();
    adapters.add(Runner.javaCommand(JavaAdapter.class));
    adapters.add(Runner.javaCommand(JsonAdapter.class));
    adapters.addAll(otherAdapters());
    List<Report> reports = Runner.run(adapters, checks, work);
    // The log shows what each adapter lacks, even if all goes well.
    reports.forEach(System.out::println);
    assertThat(reports).flatMap(Report::failures).isEmpty();
    assertThat(reports).allMatch(report -> report.passed() > 0);
    // Generated classes cannot hold what their schema lacks. In Java, the JSON adapter takes those.
    long forClasses =
        checks.stream()
            .filter(it -> !it.needs().contains(Feature.KEEPING))
            .filter(it -> !it.needs().contains(Feature.SIDE_FIELDS))
            .count();
    assertThat(reports.get(0).passed()).as("checks that Java passed").isEqualTo(forClasses);
  }
}
