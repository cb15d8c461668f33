package dev.savegraph.derive;

import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The schema before a run, which may already use types that the run is to add.
 *
 * @param awaited the names that it uses without declaring them; empty classes stand in for those
 */
record ExistingSchema(CheckedSchema schema, Set<String> awaited) {
  static ExistingSchema read(List<Source> sources) throws SchemaException {
    try {
      return new ExistingSchema(SchemaReader.read(sources), Set.of());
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
        return new ExistingSchema(SchemaReader.read(all), awaited);
      } catch (SchemaException withStandIns) {
        errors.addSuppressed(withStandIns);
        throw errors;
      }
    }
  }
}
