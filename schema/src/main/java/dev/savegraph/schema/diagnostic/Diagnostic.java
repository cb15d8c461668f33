package dev.savegraph.schema.diagnostic;

import dev.savegraph.schema.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An error in a schema. {@link DiagnosticRenderer} prints it.
 *
 * @param code the kind of error, in kebab case
 * @param span where it is, unless it is in no file
 * @param hint what to write instead
 * @param related other places that take part in it
 */
public record Diagnostic(
    String code,
    String message,
    @Nullable Span span,
    @Nullable String hint,
    List<Related> related) {
  public Diagnostic {
    related = List.copyOf(related);
  }

  /** Another place, and what it has to do with the error. */
  public record Related(Span span, String message) {}

  public static Diagnostic of(String code, String message, @Nullable Span span) {
    return new Diagnostic(code, message, span, null, List.of());
  }

  public Diagnostic withHint(@Nullable String hint) {
    return new Diagnostic(code, message, span, hint, related);
  }

  public Diagnostic withRelated(Span place, String note) {
    List<Related> more = new ArrayList<>(related);
    more.add(new Related(place, note));
    return new Diagnostic(code, message, span, hint, more);
  }
}
