package dev.savegraph.internal.text;

import java.util.Collection;

/** Puts a user's text into a message so that it stays text, and short, on any terminal. */
public final class Quoting {
  private static final int MAX_LENGTH = 60;
  private static final int MAX_LINE_LENGTH = 300;
  private static final int MAX_LISTED = 20;

  private Quoting() {}

  /** A string in quotes, and any other value as it prints itself. */
  public static String value(Object value) {
    if (!(value instanceof String text)) {
      return value.toString();
    }
    return "\"" + escape(text, MAX_LENGTH, true) + "\"";
  }

  /** The first few of some names, each in quotes. */
  public static String names(Collection<String> names) {
    StringBuilder out = new StringBuilder();
    int count = 0;
    for (String name : names) {
      if (count == MAX_LISTED) {
        return out + ", ...";
      }
      out.append(count++ == 0 ? "" : ", ").append(value(name));
    }
    return out.toString();
  }

  /** A message from other code, which may repeat a user's text. */
  public static String line(String message) {
    return escape(message, MAX_LINE_LENGTH, false);
  }

  private static String escape(String text, int maxLength, boolean isQuoted) {
    StringBuilder out = new StringBuilder();
    int at = 0;
    while (at < Math.min(text.length(), maxLength)) {
      int point = text.codePointAt(at);
      at += Character.charCount(point);
      if (isQuoted && (point == '"' || point == '\\')) {
        out.append('\\').append((char) point);
      } else if (isVisible(point)) {
        out.appendCodePoint(point);
      } else {
        out.append("\\u{").append(Integer.toHexString(point)).append('}');
      }
    }
    return out.append(at < text.length() ? "..." : "").toString();
  }

  /** The index, moved back if it would cut a surrogate pair. */
  public static int boundary(String text, int index) {
    boolean cuts = index > 0 && Character.isSupplementaryCodePoint(text.codePointAt(index - 1));
    return cuts ? index - 1 : index;
  }

  /** Whether a terminal shows this code point, rather than obeying or hiding it. */
  public static boolean isVisible(int point) {
    int kind = Character.getType(point);
    return kind != Character.CONTROL
        && kind != Character.FORMAT
        && kind != Character.SURROGATE
        && kind != Character.LINE_SEPARATOR
        && kind != Character.PARAGRAPH_SEPARATOR;
  }
}
