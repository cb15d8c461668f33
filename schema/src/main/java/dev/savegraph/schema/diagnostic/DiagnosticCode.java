package dev.savegraph.schema.diagnostic;

import dev.savegraph.schema.source.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of error that the rules of the language find. Each needs a fixture in this module's
 * {@code src/test/resources/errors} and a place in {@code docs/language.md}, which a test checks.
 * The lock and the back ends name their own codes.
 */
public enum DiagnosticCode {
  NOT_UTF8,
  TOO_LARGE,
  TOO_MANY_ERRORS,
  SYNTAX,
  INVALID_NAME,
  INVALID_ESCAPE,
  MISSING_SCHEMA,
  UNKNOWN_BASE,
  INVALID_EXTENSION,
  REPEATED,
  UNKNOWN_ANNOTATION,
  INVALID_ANNOTATION,

  RESERVED_NAME,
  NAME_CLASH,
  UNKNOWN_TYPE,
  TYPE_ARGUMENTS,
  INVALID_OPTIONAL,
  INVALID_TARGET,
  INVALID_COLLECTION_KEY,
  INVALID_PARENT,
  INVALID_KEY,
  INVALID_REPLACEMENT,
  CYCLE,
  EMPTY_TYPE,
  TOO_DEEP,
  INVALID_VALUE,
  OUT_OF_RANGE,
  UNKNOWN_MEMBER;

  /** The code as diagnostics spell it. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Diagnostic at(@Nullable Span span, String message) {
    return Diagnostic.of(id(), message, span);
  }
}
