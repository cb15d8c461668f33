package dev.savegraph.schema.syntax;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.source.Span;

/**
 * The error for nesting that is too deep. The parser finds the worst cases, and the checks the
 * rest.
 */
public final class NestingLimit {
  private NestingLimit() {}

  public static Diagnostic exceeded(Span span, String subject) {
    return DiagnosticCode.TOO_DEEP
        .at(span, subject + " is nested more than " + SchemaLimits.MAX_NESTING + " levels deep")
        .withHint("each collection, optional and struct is a level; a class starts again at none");
  }
}
