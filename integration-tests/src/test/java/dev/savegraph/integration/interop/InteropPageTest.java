package dev.savegraph.integration.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static town.TownSchema.FORMAT;

import dev.savegraph.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import town.Job;
import town.Person;
import town.Vec3;
import town.World;

/**
 * Runs docs/interop.md in a copy of {@code stock/}. An {@code sh} or {@code python} block must
 * print the {@code text} block after it, or nothing. Other code must be part of a stock program.
 */
@Tag("external")
class InteropPageTest {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```$");

  /** The launcher would start Maven again. */
  private static final String PRELUDE =
      "savegraph() { \"$JAVA\" -XX:TieredStopAtLevel=1 " + Main.class.getName() + " \"$@\"; }\n";

  private static Path stock;

  private record Block(String language, String code) {}

  @BeforeAll
  static void runThePage(@TempDir Path copy) throws IOException, InterruptedException {
    stock = copyFiles("stock", copy);
    copyFiles("cases/town", copy);
    List<Block> blocks =
        FENCE
            .matcher(Files.readString(Path.of("../docs/interop.md")))
            .results()
            .map(match -> new Block(match.group(1), match.group(2)))
            .toList();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      boolean prints = i + 1 < blocks.size() && blocks.get(i + 1).language().equals("text");
      String output = prints ? blocks.get(++i).code() : "";
      switch (block.language()) {
        case "sh" -> assertThat(shell(block.code())).isEqualTo(output);
        case "python" -> assertThat(run("python", "-c", block.code())).isEqualTo(output);
        default -> assertThat(sources(block.language())).contains(unindented(block.code()));
      }
    }
  }

  @Test
  void javaLoadsWhatTypeScriptWrote() throws IOException {
    List<Person> people = people("made.sav");

    assertThat(people).extracting(p -> p.name).containsExactly("Eve", "Zoë");
    Person eve = people.get(0);
    Person zoe = people.get(1);
    assertThat(List.of(eve.id, eve.health, eve.job, eve.position))
        .containsExactly(501, 90, Job.SMITH, new Vec3(0.5f, 0, -1));
    assertThat(eve.partner).isSameAs(zoe);
    assertThat(eve.target).isNull();
    assertThat(zoe.partner).isSameAs(eve).isSameAs(zoe.target);
  }

  @Test
  void javaLoadsWhatFlatcJsonAndPythonWrote() throws IOException {
    assertThat(people("renamed.sav").get(0).partner.name).isEqualTo("Ben");
    assertThat(people("edited.sav").get(0).partner.name).isEqualTo("Bea");
    assertThat(people("grown.sav").get(2).target.name).isEqualTo("Eve");
  }

  @Test
  void theVerifierStopsAFileThatIsCutShort() throws IOException, InterruptedException {
    assertThat(shell("head -c 99 target/made.sav >cut.sav; target/read cut.sav 2>&1 || echo $?"))
        .isEqualTo("cut.sav: not a whole save\n1\n");
  }

  @Test
  void stockReadersRefuseASlotThatAnotherBranchGaveToAnotherField()
      throws IOException, InterruptedException {
    String script =
        """
        sed 's/field Agent.name 2/field Agent.motto 2/' target/plain.json >target/branch.json
        flatc --binary -o target target/Town.fbs target/branch.json
        target/read target/branch.sav 2>&1 || echo $?
        node target/js/read.js target/branch.sav 2>&1 || echo $?
        """;

    assertThat(shell(script))
        .startsWith("target/branch.sav: does not have field Agent.name 2 string\n1\n")
        .contains("Error: the save does not have field Agent.name 2 string")
        .doesNotContain("Ann");
  }

  private static List<Person> people(String file) throws IOException {
    return FORMAT.load(stock.resolve("target/" + file), World.class).people;
  }

  private static String shell(String script) throws IOException, InterruptedException {
    return run("bash", "-euo", "pipefail", "-c", PRELUDE + script);
  }

  private static String run(String... command) throws IOException, InterruptedException {
    Path errors = stock.resolveSibling("stderr");
    var builder = new ProcessBuilder(command).directory(stock.toFile());
    builder.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    builder.environment().put("PYTHONUTF8", "1");
    Process process = builder.redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.waitFor();
    assertThat(status).as("%s%s%s", List.of(command), output, Files.readString(errors)).isZero();
    return output;
  }

  private static String sources(String extension) throws IOException {
    StringBuilder all = new StringBuilder();
    for (Path file : filesIn("stock")) {
      if (file.toString().endsWith("." + extension)) {
        all.append(unindented(Files.readString(file)));
      }
    }
    return all.toString();
  }

  private static String unindented(String code) {
    return code.replaceAll("(?m)^ +", "");
  }

  private static Path copyFiles(String folder, Path root) throws IOException {
    Path target = Files.createDirectories(root.resolve(folder));
    for (Path file : filesIn(folder)) {
      Files.copy(file, target.resolve(file.getFileName()));
    }
    return target;
  }

  private static List<Path> filesIn(String folder) throws IOException {
    try (Stream<Path> all = Files.list(Path.of("../conformance-tests", folder))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
