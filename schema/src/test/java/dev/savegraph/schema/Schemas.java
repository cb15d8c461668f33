package dev.savegraph.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.internal.schema.SchemaCheck;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.Schema;
import java.nio.file.Path;
import java.util.List;

/** Reads schemas for tests. */
final class Schemas {
  static final Path RESOURCES = Path.of("src/test/resources");

  private Schemas() {}

  static CheckedSchema read(String declarations) throws SchemaException {
    return read(new Source("a.save", "schema A version 1;\n" + declarations));
  }

  /** Also asserts that the runtime takes what the reader accepts, as generated code passes it. */
  static CheckedSchema read(Source source) throws SchemaException {
    CheckedSchema checked = SchemaReader.read(List.of(source));
    String text = SchemaText.print(checked.schema());
    Schema parsed = SchemaText.parse(checked.schema().name(), checked.schema().version(), text);
    SchemaCheck.check(parsed);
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
    return Source.read(RESOURCES.resolve("valid").resolve(name));
  }
}
