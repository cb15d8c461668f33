package dev.savegraph.schema.diagnostic;

import dev.savegraph.schema.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the diagnostics of one run. */
public final class DiagnosticCollector {
  public static final int MAX = 200;

  private static final int MAX_QUOTED = 130;

  private final List<Diagnostic> found = new ArrayList<>();
  private boolean hasOverflowed;

  /** Ends a run that has more errors than anybody reads, such as one on the wrong kind of file. */
  public static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public void add(Diagnostic diagnostic) {
    if (found.size() == MAX) {
      hasOverflowed = true;
      throw new Overflow();
    }
    found.add(diagnostic);
  }

  public void add(DiagnosticCode code, @Nullable Span span, String message, @Nullable String hint) {
    add(code.at(span, message).withHint(hint));
  }

  /** Reports a second mention of what may be said once. */
  public void repeated(String what, Span second, Span first) {
    add(
        DiagnosticCode.REPEATED
            .at(second, what + " is given twice")
            .withRelated(first, "first given here"));
  }

  public boolean hasErrors() {
    return found.stream().anyMatch(Diagnostic::isError);
  }

  /** All diagnostics in the order of the text, and last one that says if there were too many. */
  public List<Diagnostic> inOrder() {
    List<Diagnostic> sorted = new ArrayList<>(found);
    sorted.sort(Comparator.comparing(Diagnostic::span, Comparator.nullsFirst(Span.IN_TEXT_ORDER)));
    if (hasOverflowed) {
      sorted.add(DiagnosticCode.TOO_MANY_ERRORS.at(null, "stopped after " + MAX + " errors"));
    }
    return sorted;
  }

  /** Schema text as a message shows it. */
  public static String quote(Object text) {
    String whole = text.toString();
    return whole.codePointCount(0, whole.length()) <= MAX_QUOTED
        ? "`" + whole + "`"
        : "`" + whole.substring(0, whole.offsetByCodePoints(0, MAX_QUOTED)) + "...`";
  }
}
