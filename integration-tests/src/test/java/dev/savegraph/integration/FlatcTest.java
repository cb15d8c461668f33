package dev.savegraph.integration;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static town.TownSchema.FORMAT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import town.World;

/** Stock flatc, with the {@code .fbs} that the Maven plugin wrote. */
@Tag("external")
class FlatcTest {
  private static final String FBS = Path.of("target/fbs/Town.fbs").toAbsolutePath().toString();

  @TempDir Path folder;

  @BeforeEach
  void saveAndPrint() throws IOException, InterruptedException {
    FORMAT.save(Towns.couple(), folder.resolve("town.sav"));
    flatc("--json", "--strict-json", FBS, "--", "town.sav");
  }

  @Test
  void showsTheNamesAndColumnsOfASave() throws IOException {
    String json = Files.readString(folder.resolve("town.json")).replaceAll("\\s", "");

    assertThat(json)
        .contains("\"schema\":\"Town\"", "\"Ann\",\"Bob\"", "\"home\"", "\"id\":[1,2,10]")
        .contains("\"partner\":[2,1]", "\"enter_time\":[1,2]");
  }

  @Test
  void writesASaveThatLoads() throws IOException, InterruptedException {
    flatc("--binary", "-o", "rebuilt", FBS, "town.json");

    World loaded = FORMAT.load(folder.resolve("rebuilt/town.sav"), World.class);

    assertSameGraph(Towns.couple(), loaded);
  }

  /** Runs flatc, which must succeed and print nothing. */
  private void flatc(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("flatc", "--warnings-as-errors"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(process.waitFor()).isZero();
  }
}
