package dev.savegraph.schema.diagnostic;

import static java.util.stream.Collectors.joining;

import dev.savegraph.internal.text.Quoting;
import dev.savegraph.schema.source.Span;
import java.util.List;
import java.util.function.Function;

/** Prints diagnostics for a terminal or a build log: place, source line, caret, what to write. */
public final class DiagnosticRenderer {
  /** How much of a long line is shown on each side of the place. */
  private static final int CONTEXT = 100;

  private static final String TAB = "    ";

  private DiagnosticRenderer() {}

  /** Each diagnostic, with an empty line between two. */
  public static String render(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(DiagnosticRenderer::render).collect(joining("\n"));
  }

  /** One diagnostic. Every line ends in LF. */
  public static String render(Diagnostic diagnostic) {
    return render(diagnostic, span -> span + ": ");
  }

  /** One diagnostic, for a log in which {@code prefix} gives the usual way to name a place. */
  public static String render(Diagnostic diagnostic, Function<Span, String> prefix) {
    StringBuilder out = new StringBuilder();
    Span span = diagnostic.span();
    place(
        out,
        span == null ? "" : prefix.apply(span),
        (diagnostic.isError() ? "error[" : "warning[") + diagnostic.code() + "]",
        diagnostic.message());
    String margin = span == null ? "  " : excerpt(out, span);
    if (diagnostic.hint() != null) {
      String label = margin + " = hint: ";
      out.append(
          diagnostic
              .hint()
              .lines()
              .map(DiagnosticRenderer::printable)
              .collect(joining("\n" + " ".repeat(label.length()), label, "\n")));
    }
    for (Diagnostic.Related related : diagnostic.related()) {
      place(out, prefix.apply(related.span()), "note", related.message());
      excerpt(out, related.span());
    }
    return out.toString();
  }

  /** The text with whatever is invisible, or would steer a terminal, spelled as an escape. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder();
    for (int point : text.codePoints().toArray()) {
      if (point == '\t') {
        out.append(TAB);
      } else if (!Quoting.isVisible(point)) {
        out.append("<U+%04X>".formatted(point));
      } else {
        out.appendCodePoint(point);
      }
    }
    return out.toString();
  }

  private static void place(StringBuilder out, String place, String label, String message) {
    out.append(printable(place + label + ": " + message)).append('\n');
  }

  /** Appends the line with its carets, and returns the margin that its number takes. */
  private static String excerpt(StringBuilder out, Span span) {
    String text = span.source().text();
    Span line = span.source().line(span.line());
    int from = Quoting.boundary(text, Math.max(line.start(), span.start() - CONTEXT));
    int to = Quoting.boundary(text, Math.min(line.end(), span.start() + 2 * CONTEXT));
    int markEnd = Math.min(span.end(), to);
    String before =
        (from > line.start() ? "..." : "") + printable(text.substring(from, span.start()));
    String marked = printable(text.substring(span.start(), markEnd));
    String after = printable(text.substring(markEnd, to)) + (to < line.end() ? "..." : "");
    String number = " " + span.line();
    String margin = " ".repeat(number.length());
    out.append((number + " | " + before + marked + after).stripTrailing()).append('\n');
    out.append(margin).append(" | ").append(" ".repeat(width(before)));
    out.append("^".repeat(Math.max(1, width(marked)))).append('\n');
    return margin;
  }

  private static int width(String text) {
    return text.codePoints().map(DiagnosticRenderer::cells).sum();
  }

  /** How many cells a terminal gives a character. The JDK has no East Asian Width property. */
  private static int cells(int point) {
    int type = Character.getType(point);
    if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(point)
            || (point >= 0x1100 && point <= 0x115F) // Hangul initials
            || (point >= 0x2E80 && point <= 0xA4CF) // CJK punctuation, kana, Yi
            || (point >= 0xAC00 && point <= 0xD7A3) // Hangul syllables
            || (point >= 0xFF01 && point <= 0xFF60) // full-width forms
            || (point >= 0x1F300 && point <= 0x1FAFF); // emoji
    return wide ? 2 : 1;
  }
}
