package dev.savegraph.lsp;

import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.symbol.Symbol;
import org.jspecify.annotations.Nullable;

/** An index in the text of an open file, and the schema that the file belongs to. */
record Cursor(AnalyzedSchema schema, Source source, int index) {
  @Nullable Symbol symbol() {
    return schema.index().symbolAt(source, index);
  }

  /** The name that the cursor touches, or else the empty span at the cursor. */
  Span word() {
    String text = source.text();
    int start = index;
    int end = index;
    while (start > 0 && isInName(text.charAt(start - 1))) {
      start--;
    }
    while (end < text.length() && isInName(text.charAt(end))) {
      end++;
    }
    return source.span(start, end);
  }

  private static boolean isInName(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }
}
