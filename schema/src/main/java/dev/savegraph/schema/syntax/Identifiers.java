package dev.savegraph.schema.syntax;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.source.Span;
import org.jspecify.annotations.Nullable;

/** The rule for how a declared name is spelled. */
public final class Identifiers {
  private Identifiers() {}

  /** The error in a name, or null if it can be declared. */
  public static @Nullable Diagnostic check(String name, Span place) {
    if (name.length() > SchemaLimits.MAX_NAME_LENGTH) {
      return DiagnosticCode.INVALID_NAME.at(
          place, "this name is longer than " + SchemaLimits.MAX_NAME_LENGTH + " characters");
    }
    return SchemaText.isName(name)
        ? null
        : DiagnosticCode.INVALID_NAME
            .at(place, DiagnosticCollector.quote(name) + " is not a valid name")
            .withHint("use only the ASCII letters, digits and `_`, and no digit first");
  }
}
