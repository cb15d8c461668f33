package dev.savegraph.derive;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.schema.SchemaAnalysis;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The schema before a run, which may already use types that the run is to add.
 *
 * @param awaited the names that it uses without declaring them; empty classes stand in for those
 */
record SchemaSoFar(CheckedSchema schema, Set<String> awaited) {
  static SchemaSoFar read(List<Source> sources) throws SchemaException {
    SchemaAnalysis analysis = SchemaCompiler.analyze(sources);
    Set<String> awaited = new TreeSet<>();
    for (Diagnostic error : analysis.diagnostics()) {
      Span span = error.span();
      if (span != null && error.code().equals(DiagnosticCode.UNKNOWN_TYPE.id())) {
        awaited.add(span.text());
      }
    }
    CheckedSchema schema = awaited.isEmpty() ? analysis.schema() : withStandIns(sources, awaited);
    if (schema == null) {
      throw new SchemaException(analysis.diagnostics());
    }
    SchemaException.throwIfErrors(JavaAnnotations.checkTypeNames(schema));
    return new SchemaSoFar(schema, awaited);
  }

  private static @Nullable CheckedSchema withStandIns(List<Source> sources, Set<String> names) {
    StringBuilder standIns = new StringBuilder();
    names.forEach(name -> standIns.append("class ").append(name).append(" {}\n"));
    List<Source> all = new ArrayList<>(sources);
    all.add(new Source("awaited types", standIns.toString()));
    return SchemaCompiler.analyze(all).schema();
  }
}
