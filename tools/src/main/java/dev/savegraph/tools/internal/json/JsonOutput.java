package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Makes JSON writers: UTF-8, one line for each object, and no character that a terminal obeys. */
public final class JsonOutput {
  /** Above the deepest value of a save: boxes in boxes, each with maps of pairs in it. */
  static final int MAX_NESTING = 10_000;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(MAX_NESTING).build())
          .characterEscapes(new Invisible())
          .build();

  private JsonOutput() {}

  /** For a whole file: its members, and the items of the arrays among them, get a line each. */
  public static JsonGenerator document(OutputStream out) throws IOException {
    return new SurrogatePairWriter(
        FACTORY.createGenerator(out).setPrettyPrinter(new Spacing(true)));
  }

  /** Writes one value. */
  public interface Content {
    void writeTo(JsonGenerator out) throws IOException;
  }

  /** One value on one line. */
  public static String text(Content value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      value.writeTo(new SurrogatePairWriter(out.setPrettyPrinter(new Spacing(false))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public static String quote(String text) {
    return text(out -> out.writeString(text));
  }

  static String escape(char unit) {
    return "\\u" + HexFormat.of().withUpperCase().toHexDigits(unit);
  }

  private static final class Invisible extends CharacterEscapes {
    private static final long serialVersionUID = 1;
    private static final int DELETE = 0x7f;

    private final int[] ascii = standardAsciiEscapesForJSON();

    Invisible() {
      ascii[DELETE] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return Quoting.isVisible(c) ? null : new SerializedString(escape((char) c));
    }
  }

  private static final class Spacing extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    private final boolean hasLines;

    Spacing(boolean hasLines) {
      this.hasLines = hasLines;
    }

    private boolean breaksAt(int depth, JsonGenerator out) {
      return hasLines && out.getOutputContext().getNestingDepth() == depth;
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(": ");
    }

    @Override
    public void beforeObjectEntries(JsonGenerator out) throws IOException {
      if (breaksAt(1, out)) {
        out.writeRaw("\n  ");
      }
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
      out.writeRaw(breaksAt(1, out) ? ",\n  " : ", ");
    }

    @Override
    public void writeEndObject(JsonGenerator out, int entries) throws IOException {
      out.writeRaw(breaksAt(1, out) ? "\n}\n" : "}");
    }

    @Override
    public void beforeArrayValues(JsonGenerator out) throws IOException {
      if (breaksAt(2, out)) {
        out.writeRaw("\n    ");
      }
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(breaksAt(2, out) ? ",\n    " : ", ");
    }

    @Override
    public void writeEndArray(JsonGenerator out, int items) throws IOException {
      out.writeRaw(items > 0 && breaksAt(2, out) ? "\n  ]" : "]");
    }
  }
}
