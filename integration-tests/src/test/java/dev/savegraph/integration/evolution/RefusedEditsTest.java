package dev.savegraph.integration.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fixture has an old schema, a new one, and what the compiler prints, between lines of dashes.
 * -Dgolden.update rewrites the last part.
 */
class RefusedEditsTest {
  private static final String RULE = "----\n";

  static List<Path> fixtures() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/refused-edits"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void printsWhatToWrite(Path fixture) throws Exception {
    String[] parts = parts(fixture);
    Release old = Release.first(parts[0]);
    String printed = assertThrows(SchemaException.class, () -> old.next(parts[1])).getMessage();
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(fixture, String.join(RULE, parts[0], parts[1], printed));
    }
    assertThat(printed).isEqualTo(parts(fixture)[2]);
    String reference = Files.readString(Path.of("../docs/evolution.md"));
    assertThat(reference).contains("`" + printed.split("[\\[\\]]", -1)[1] + "`");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aNewVersionHelpsExactlyWhereTheHintSaysSo(Path fixture) throws Exception {
    String[] parts = parts(fixture);
    Release old = Release.first(parts[0]);
    String raised = parts[1].replace("version 1;", "version 2;");
    if (parts[2].contains("convert old saves in a step")) {
      assertThat(old.next(raised).lock().notes())
          .anyMatch(it -> it.startsWith("for the migration"));
    } else {
      assertThatThrownBy(() -> old.next(raised)).isInstanceOf(SchemaException.class);
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aPrototypeTakesAnyEdit(Path fixture) throws Exception {
    String[] parts =
        Files.readString(fixture).replaceAll("version [0-9];", "version 0;").split(RULE, -1);
    assertThat(Release.first(parts[0]).next(parts[1]).lock().notes()).isEmpty();
  }

  private static String[] parts(Path fixture) throws IOException {
    return Files.readString(fixture).split(RULE, -1);
  }
}
