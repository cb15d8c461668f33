package dev.savegraph.tools.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes emoji and other characters of two UTF-16 units as they are. Jackson's escapes see one unit
 * at a time, so they cannot tell a pair from a half that is alone, which only an escape can spell.
 */
final class SurrogatePairWriter extends JsonGeneratorDelegate {
  private static final int JOINER = 0x200D;

  SurrogatePairWriter(JsonGenerator out) {
    super(out);
  }

  @Override
  public void writeString(@Nullable String text) throws IOException {
    if (text != null && hasPair(text)) {
      delegate.writeString(new Escaped(text));
    } else {
      delegate.writeString(text);
    }
  }

  @Override
  public void writeFieldName(String name) throws IOException {
    if (hasPair(name)) {
      delegate.writeFieldName(new Escaped(name));
    } else {
      delegate.writeFieldName(name);
    }
  }

  private static boolean hasPair(String text) {
    return text.codePointCount(0, text.length()) < text.length();
  }

  /** A text together with its spelling between the quotes. */
  private static final class Escaped extends SerializedString {
    private static final long serialVersionUID = 1;

    Escaped(String text) {
      super(text);
      StringBuilder out = new StringBuilder();
      int[] points = text.codePoints().toArray();
      for (int i = 0; i < points.length; i++) {
        int point = points[i];
        if (point == '"' || point == '\\' || point < ' ') {
          JsonStringEncoder.getInstance().quoteAsString(Character.toString(point), out);
        } else if (Quoting.isVisible(point) || joinsEmoji(points, i)) {
          out.appendCodePoint(point);
        } else {
          for (char unit : Character.toChars(point)) {
            out.append(JsonOutput.escape(unit));
          }
        }
      }
      _quotedChars = out.toString().toCharArray();
      _quotedUTF8Ref = out.toString().getBytes(UTF_8);
    }

    /** The joiner is invisible, but before a symbol it makes one picture of two. */
    private static boolean joinsEmoji(int[] points, int at) {
      return points[at] == JOINER
          && at > 0
          && at + 1 < points.length
          && Character.getType(points[at + 1]) == Character.OTHER_SYMBOL;
    }
  }
}
