package dev.savegraph.schema.diagnostic;

import dev.savegraph.schema.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning about a schema. {@link DiagnosticRenderer} prints it.
 *
 * @param code the kind of problem, in kebab case
 * @param span where it is, unless it is in no file
 * @param hint what to write instead
 * @param related other places that take part in it
 * @param fixes edits that follow the hint, each on its own
 */
public record Diagnostic(
    Severity severity,
    String code,
    String message,
    @Nullable Span span,
    @Nullable String hint,
    List<Related> related,
    List<Fix> fixes) {
  public Diagnostic {
    related = List.copyOf(related);
    fixes = List.copyOf(fixes);
  }

  /** Only an error stops a compile. */
  public enum Severity {
    ERROR,
    WARNING
  }

  /** Another place, and what it has to do with the error. */
  public record Related(Span span, String message) {}

  /** An error. */
  public static Diagnostic of(String code, String message, @Nullable Span span) {
    return new Diagnostic(Severity.ERROR, code, message, span, null, List.of(), List.of());
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  public Diagnostic asWarning() {
    return new Diagnostic(Severity.WARNING, code, message, span, hint, related, fixes);
  }

  public Diagnostic withHint(@Nullable String hint) {
    return new Diagnostic(severity, code, message, span, hint, related, fixes);
  }

  /** The same with another wording of its message, its hint and its fixes. */
  public Diagnostic reworded(UnaryOperator<String> change) {
    String newHint = hint == null ? null : change.apply(hint);
    List<Fix> newFixes =
        fixes.stream().map(fix -> fix.action().at(fix.place(), change.apply(fix.text()))).toList();
    return new Diagnostic(severity, code, change.apply(message), span, newHint, related, newFixes);
  }

  public Diagnostic withRelated(Span place, String note) {
    List<Related> more = new ArrayList<>(related);
    more.add(new Related(place, note));
    return new Diagnostic(severity, code, message, span, hint, more, fixes);
  }

  public Diagnostic withFixes(Fix... further) {
    List<Fix> more = new ArrayList<>(fixes);
    more.addAll(List.of(further));
    return new Diagnostic(severity, code, message, span, hint, related, more);
  }

  /** The same with a fix that writes this text in the place of its span. */
  public Diagnostic withReplacement(@Nullable String text) {
    return text == null || span == null ? this : withFixes(Fix.Action.REPLACE.at(span, text));
  }
}
