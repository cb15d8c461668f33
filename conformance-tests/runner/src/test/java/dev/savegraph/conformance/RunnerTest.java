package dev.savegraph.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.conformance.adapters.JsonAdapter;
import dev.savegraph.conformance.cases.CaseFolders;
import dev.savegraph.conformance.cases.Check;
import dev.savegraph.conformance.protocol.Answer;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.conformance.protocol.Greeting;
import dev.savegraph.conformance.protocol.JsonLines;
import dev.savegraph.conformance.protocol.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runner catches adapters that are wrong, and cases that are. */
class RunnerTest {
  private static final String SAVED =
      """
      case: a test
      schema: schema Game version 0; class Agent { hp: int32; }
      save: a = Agent {hp: 7}
      """;
  private static final String LOADS = "loads: a = Agent {hp: 7}\n";
  private static final String REFUSED = "refused: incompatible Agent.hp\n";

  @TempDir Path folder;

  /** Answers each load as the next argument says. To succeed, it hands back the file it got. */
  static final class ScriptedAdapter {
    public static void main(String[] script) throws IOException {
      JsonLines lines =
          new JsonLines(
              new BufferedReader(new InputStreamReader(System.in, UTF_8)),
              new OutputStreamWriter(System.out, UTF_8));
      lines.send(new Greeting("Scripted", Map.of(Feature.VALUES, "it reads nothing")));
      lines.receive(Request.class);
      lines.send(new Answer.Ok());
      for (String step : script) {
        var load = (Request.LoadSave) lines.receive(Request.class);
        switch (step) {
          case "copy", "lose" -> {
            Files.copy(Path.of(load.file()), Path.of(load.out(), "copy.sav"));
            lines.send(new Answer.Ok(step.equals("lose") ? List.of("a loss") : List.of()));
          }
          case "nothing" -> lines.send(new Answer.Ok());
          case "crash" -> lines.send(new Answer.Crashed("Agent.hp"));
          case "chatter" -> lines.send("hello");
          case "die" -> throw new IllegalStateException("its last words");
          default -> lines.send(new Answer.Refused(step.split(" ", 2)[0], step));
        }
      }
    }

    private ScriptedAdapter() {}
  }

  @Test
  void aLoadMustGiveTheValuesAndLossesInThePresentSchema() throws Exception {
    String renamed =
        """
        schema: schema Game version 0; class Agent { @was("hp") health: int32; }
        loads: a = Agent {health: 7}
        """;
    String cases = SAVED + LOADS.repeat(4) + LOADS.replace('7', '8') + renamed;

    Report report = run(cases, "copy", "lose", "nothing", "damaged", "copy", "copy");

    assertThat(report.passed()).isOne();
    assertThat(report.failures())
        .satisfiesExactly(
            it -> assertThat(it).contains("test.cases:5", "the losses should be [], not [a loss]"),
            it -> assertThat(it).contains("no save was written"),
            it -> assertThat(it).contains("should load"),
            it -> assertThat(it).contains("holds another graph", "\"hp\": 8", "\"hp\": 7"),
            it -> assertThat(it).contains("describes Agent otherwise than the schema"));
  }

  @Test
  void aRefusalMustHaveItsKindAndNamesAndACrashIsNone() throws Exception {
    Report report =
        run(
            SAVED + REFUSED.repeat(5),
            "incompatible Agent.hp",
            "damaged Agent.hp",
            "incompatible",
            "crash",
            "copy");

    assertThat(report.passed()).isOne();
    assertThat(report.failures())
        .satisfiesExactly(
            it -> assertThat(it).contains("should be refused as incompatible"),
            it -> assertThat(it).contains("should name Agent.hp"),
            it -> assertThat(it).contains("crashed"),
            it -> assertThat(it).contains("should be refused as incompatible"));
  }

  @Test
  void anAdapterThatDiesOrBreaksTheProtocolIsStartedAgain() throws Exception {
    Report died = run(SAVED + LOADS.repeat(3), "copy", "die");
    assertThat(died.passed()).isEqualTo(2);
    assertThat(died.failures()).singleElement().asString().contains("ended", "its last words");

    Report chattered = run(SAVED + LOADS.repeat(3), "copy", "chatter");
    assertThat(chattered.passed()).isEqualTo(2);
    assertThat(chattered.failures()).singleElement().asString().contains("broke the protocol");
  }

  @Test
  void whatAnAdapterLacksIsReportedAndNotPassed() throws Exception {
    List<String> command = Runner.javaCommand(JsonAdapter.class);
    assertThat(Runner.run(List.of(command), checks(SAVED + LOADS), folder).get(0))
        .hasToString(
            """
            JSON: 0 passed, 0 failed, 1 not run
              lacks conversion (1 not run): JSON does not follow changes of the schema""");
  }

  @Test
  void aWrongCaseIsAnErrorWithItsLine() {
    assertThatThrownBy(() -> checks(SAVED + "loads: a = Agent {}"))
        .hasMessageContainingAll("test.cases:4", "should have [$class, $id, hp]");
    assertThatThrownBy(() -> checks(SAVED + "schema: class Agent {}\nerror: name-reused"))
        .hasMessageContaining("test.cases:4");
    assertThatThrownBy(() -> checks(SAVED + "lodes: a = Agent {}"))
        .hasMessageContainingAll("test.cases:4", "`lodes` is unknown");
  }

  private Report run(String cases, String... script) throws Exception {
    List<String> command = new ArrayList<>(Runner.javaCommand(ScriptedAdapter.class));
    command.addAll(List.of(script));
    return Runner.run(List.of(command), checks(cases), folder).get(0);
  }

  private List<Check> checks(String cases) throws Exception {
    for (String name : List.of("cases", "frozen", "conversions")) {
      Files.createDirectories(folder.resolve(name));
    }
    Files.writeString(folder.resolve("conversions/test.cases"), cases);
    return CaseFolders.read(folder, folder);
  }
}
