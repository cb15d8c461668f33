package dev.savegraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each {@code errors/X.save} prints exactly {@code X.expected}. -Dgolden.update rewrites those. */
class DiagnosticFixturesTest {
  static List<Path> fixtures() throws IOException {
    try (Stream<Path> files = Files.list(Schemas.RESOURCES.resolve("errors"))) {
      return files.filter(file -> file.toString().endsWith(".save")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void printsWhatIsExpected(Path fixture) throws IOException {
    String printed = refusal(fixture).getMessage();
    Path expected = Path.of(fixture.toString().replace(".save", ".expected"));
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(expected, printed);
    }
    assertThat(printed).isEqualTo(Files.readString(expected));
  }

  @Test
  void everyCodeHasAFixtureAndIsDocumented() throws IOException {
    StringBuilder printed = new StringBuilder();
    for (Path fixture : fixtures()) {
      printed.append(refusal(fixture).getMessage());
    }
    // That one takes hundreds of errors, so its fixture is the generated one below.
    for (DiagnosticCode code : EnumSet.complementOf(EnumSet.of(DiagnosticCode.TOO_MANY_ERRORS))) {
      assertThat(printed).contains("error[" + code.id() + "]");
    }
    String reference = Files.readString(Path.of("../docs/language.md"));
    assertThat(DiagnosticCode.values()).allMatch(code -> reference.contains("`" + code.id() + "`"));
  }

  @Test
  void stopsAfterTooManyErrors() {
    assertThat(Schemas.errors("class A { " + "1; ".repeat(DiagnosticCollector.MAX) + "}"))
        .hasSize(DiagnosticCollector.MAX);
    List<Diagnostic> errors = Schemas.errors("class A { " + "1; ".repeat(10_000) + "}");
    assertThat(errors).hasSize(DiagnosticCollector.MAX + 1);
    assertThat(DiagnosticRenderer.render(errors.get(DiagnosticCollector.MAX)))
        .isEqualTo("error[too-many-errors]: stopped after 200 errors\n");
  }

  @Test
  void showsOnlyAPartOfALongLine() {
    String padding = "😀".repeat(5_000);
    List<String> lines =
        DiagnosticRenderer.render(Schemas.errors("/*" + padding + "*/ class A : B {} //" + padding))
            .lines()
            .toList();
    assertThat(lines.get(0)).isEqualTo("a.save:2:5016: error[unknown-type]: unknown type `B`");
    assertThat(lines.get(1)).hasSizeLessThan(400).startsWith(" 2 | ...😀").endsWith("😀...");
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf('B'));
  }

  private static SchemaException refusal(Path fixture) {
    String name = fixture.getFileName().toString();
    return assertThrows(
        SchemaException.class,
        () -> Schemas.analyze(SourceReader.decode(name, Files.readAllBytes(fixture))).checked());
  }
}
