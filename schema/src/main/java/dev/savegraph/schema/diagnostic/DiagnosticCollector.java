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

  /** Ends a run that has more errors than anybody reads, such as one on the wrong kind of file. */
  public static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public void add(Diagnostic diagnostic) {
    if (found.size() == MAX) {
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

  public boolean isEmpty() {
    return found.isEmpty();
  }

  public List<Diagnostic> inOrder() {
    List<Diagnostic> sorted = new ArrayList<>(found);
    sorted.sort(Comparator.comparing(Diagnostic::span, Comparator.nullsFirst(Span.IN_TEXT_ORDER)));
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
