package dev.savegraph.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.SourceReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people really save them. */
class SourceTest {
  @TempDir Path folder;

  @Test
  void habitsOfEditorsChangeNothing() throws Exception {
    Source clean = Schemas.valid("town.save");
    CheckedSchema expected = SchemaReader.read(List.of(clean));
    List<UnaryOperator<String>> habits =
        List.of(
            text -> "\uFEFF" + text.replace("\n", "\r\n"),
            text -> text.replace('\n', '\r'),
            text -> text.replace("  ", "\t").strip(),
            text -> "/* 町 😀 مدينة */ " + text + "// Город");
    for (UnaryOperator<String> habit : habits) {
      Path file = write("my town.save", habit.apply(clean.text()), UTF_8);
      CheckedSchema read = SchemaReader.read(List.of(SourceReader.read(file)));
      assertThat(read.schema().declarations()).isEqualTo(expected.schema().declarations());
      assertThat(read.origin("Agent").doc()).isEqualTo("Doc comments reach the generated code.");
      assertThat(read.origin("World").span().line())
          .isEqualTo(expected.origin("World").span().line());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UTF-16", "UTF-16LE", "x-UTF-16LE-BOM", "UTF-32", "windows-1251", "Shift_JIS"})
  void anotherEncodingIsNamedAsTheCause(String encoding) throws Exception {
    Path file = write("a.save", "schema A version 1;\r\n// Город", Charset.forName(encoding));
    assertThatThrownBy(() -> SourceReader.read(file))
        .hasMessageContaining("error[not-utf8]")
        .hasMessageContaining("save the file with the encoding UTF-8");
  }

  @Test
  void allUnreadableFilesAreReportedTogether() throws Exception {
    List<Path> files =
        List.of(
            write("a.save", "é", Charset.forName("windows-1252")),
            write("b.save", "", UTF_8),
            write("c.save", " ".repeat(SourceReader.MAX_BYTES + 1), UTF_8));
    assertThat(assertThrows(SchemaException.class, () -> SourceReader.readAll(files)).diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly("not-utf8", "too-large");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tr-TR", "ar-EG"})
  void theLocaleChangesNothing(String language) {
    String schema = "class Item {} class ITEM { i: INT; k: link<Item>; b: int8 = 999; }";
    String expected = DiagnosticRenderer.render(Schemas.errors(schema));
    Locale before = Locale.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag(language));
      assertThat(DiagnosticRenderer.render(Schemas.errors(schema)))
          .isEqualTo(expected)
          .contains("differ only in case", "`int32`", "invalid-target", "-128 to 127");
    } finally {
      Locale.setDefault(before);
    }
  }

  private Path write(String name, String text, Charset encoding) throws Exception {
    return Files.writeString(folder.resolve(name), text, encoding);
  }
}
