package dev.savegraph.schema;

import dev.savegraph.schema.check.SchemaChecker;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import java.util.Comparator;
import java.util.List;

/** Reads the files of one schema. */
public final class SchemaReader {

  private SchemaReader() {}

  /**
   * Parses and checks the sources, whose order does not matter.
   *
   * @throws SchemaException with every independent error, in the order of the text
   */
  public static CheckedSchema read(List<Source> sources) throws SchemaException {
    List<Source> sorted =
        sources.stream()
            .sorted(Comparator.comparing(Source::name).thenComparing(Source::text))
            .toList();
    DiagnosticCollector problems = new DiagnosticCollector();
    List<Diagnostic> diagnostics;
    try {
      CheckedSchema schema = SchemaChecker.check(sorted, problems);
      if (schema != null) {
        return schema;
      }
      diagnostics = problems.inOrder();
    } catch (DiagnosticCollector.Overflow e) {
      diagnostics = problems.inOrder();
      diagnostics.add(
          DiagnosticCode.TOO_MANY_ERRORS.at(
              null, "stopped after " + DiagnosticCollector.MAX + " errors"));
    }
    throw new SchemaException(diagnostics);
  }
}
