package dev.savegraph.compiler.derive;

import dev.savegraph.schema.CheckedSchema;
import dev.savegraph.schema.Diagnostic;
import dev.savegraph.schema.SchemaException;
import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.Source;
import dev.savegraph.schema.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The schema before a run, which may already use types that the run is to add.
 *
 * @param awaited the names that it uses without declaring them; empty classes stand in for those
 */
record SchemaSoFar(CheckedSchema schema, Set<String> awaited) {
  static SchemaSoFar read(List<Source> sources) throws SchemaException {
    try {
      return new SchemaSoFar(SchemaReader.read(sources), Set.of());
    } catch (SchemaException errors) {
      Set<String> awaited = new TreeSet<>();
      StringBuilder standIns = new StringBuilder();
      for (Diagnostic error : errors.diagnostics()) {
        Span span = error.span();
        if (span != null && error.code().equals("unknown-type") && awaited.add(span.text())) {
          standIns.append("class ").append(span.text()).append(" {}\n");
        }
      }
      List<Source> all = new ArrayList<>(sources);
      all.add(new Source("awaited types", standIns.toString()));
      try {
        return new SchemaSoFar(SchemaReader.read(all), awaited);
      } catch (SchemaException withStandIns) {
        errors.addSuppressed(withStandIns);
        throw errors;
      }
    }
  }
}
