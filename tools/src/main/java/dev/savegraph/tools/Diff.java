package dev.savegraph.tools;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.savegraph.tools.internal.diff.SaveComparison;
import dev.savegraph.tools.internal.json.JsonOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Compares what two saves hold, whatever their IDs and their packing. Objects correspond by key or,
 * without one, by the path to them and their content.
 */
public final class Diff {
  private Diff() {}

  /** Hands over each difference as it is found, and returns their number. */
  public static long compare(CheckedSave before, CheckedSave after, Consumer<Difference> each) {
    long[] count = {0};
    SaveComparison.run(
        before.file,
        before.graph,
        after.file,
        after.graph,
        (path, old, now) -> {
          each.accept(new Difference(path, old, now));
          count[0]++;
        });
    return count[0];
  }

  /** Writes the differences as JSON in UTF-8, and returns their number. The stream stays open. */
  public static long writeJson(CheckedSave before, CheckedSave after, OutputStream stream)
      throws IOException {
    try (JsonGenerator out = JsonOutput.document(stream)) {
      out.writeStartObject();
      out.writeArrayFieldStart("differences");
      long count = compare(before, after, difference -> write(difference, out));
      out.writeEndArray();
      out.writeEndObject();
      return count;
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private static void write(Difference difference, JsonGenerator out) {
    try {
      out.writeStartObject();
      out.writeStringField("path", difference.path());
      if (difference.before() != null) {
        out.writeFieldName("old");
        out.writeRawValue(difference.before());
      }
      if (difference.after() != null) {
        out.writeFieldName("new");
        out.writeRawValue(difference.after());
      }
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
