package dev.savegraph.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.extension.AnnotationDef;
import dev.savegraph.schema.extension.TargetLanguage;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.SourceReader;
import dev.savegraph.type.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Reads schemas for tests. */
final class Schemas {
  static final Path RESOURCES = Path.of("src/test/resources");

  /** Stands in for a back end, with the annotations that the fixtures use. */
  private static final TargetLanguage TARGET =
      new TargetLanguage() {
        @Override
        public List<AnnotationDef> annotations() {
          return List.of(
              new AnnotationDef(
                  "java",
                  "@java(\"com.example.Mesh\")",
                  Set.of(SymbolKind.CLASS, SymbolKind.STRUCT, SymbolKind.EXTERN),
                  new AnnotationDef.Arity(1, 1, "one name"),
                  (text, place) ->
                      text.contains("<")
                          ? DiagnosticCode.INVALID_ANNOTATION.at(place, "the target refuses this")
                          : null),
              new AnnotationDef(
                  "ignore",
                  "@ignore",
                  Set.of(SymbolKind.CLASS),
                  AnnotationDef.Arity.NONE,
                  AnnotationDef.ArgumentRule.ANY));
        }
      };

  private Schemas() {}

  static SchemaAnalysis analyze(Source... sources) {
    return SchemaReader.analyze(List.of(sources), List.of(TARGET));
  }

  static CheckedSchema read(String declarations) throws SchemaException {
    return read(new Source("a.save", "schema A version 1;\n" + declarations));
  }

  /** Also asserts that the runtime takes what the reader accepts, as generated code passes it. */
  static CheckedSchema read(Source source) throws SchemaException {
    CheckedSchema checked = analyze(source).checked();
    String text = SchemaText.print(checked.schema());
    Schema parsed = SchemaText.parse(checked.schema().name(), checked.schema().version(), text);
    SchemaInvariants.check(parsed);
    assertThat(SchemaText.print(parsed)).isEqualTo(text);
    return checked;
  }

  /** The errors of the declarations; none if they are valid. */
  static List<Diagnostic> errors(String declarations) {
    try {
      read(declarations);
      return List.of();
    } catch (SchemaException e) {
      return e.diagnostics();
    }
  }

  static Source valid(String name) throws Exception {
    return SourceReader.read(RESOURCES.resolve("valid").resolve(name));
  }
}
