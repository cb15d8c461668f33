package dev.savegraph.tools;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.savegraph.internal.file.AtomicFile;
import dev.savegraph.internal.file.FileSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

/** Writes a save as JSON from which {@link JsonImport} makes the same save again. */
public final class JsonExport {
  private JsonExport() {}

  /** Replaces a file atomically. If this fails, the old file is whole. */
  public static void write(CheckedSave save, Path file) throws IOException {
    AtomicFile.writeFrom(file, out -> write(save, out));
  }

  /** Writes UTF-8 and flushes it. The stream stays open. */
  public static void write(CheckedSave save, OutputStream stream) throws IOException {
    try (JsonGenerator out = JsonOutput.document(stream)) {
      out.writeStartObject();
      out.writeStringField("schema", save.schema().name());
      out.writeNumberField("version", save.schema().version());
      if (save.isPacked()) {
        out.writeBooleanField("packed", true);
      }
      writeSummary(save.file.summary(), out);
      Cells cells = new Cells(save.graph);
      ValueWriter values = new ValueWriter(cells, new JsonIds(cells)::of, out);
      out.writeFieldName("roots");
      values.write(save.graph.roots(), 0);
      out.writeArrayFieldStart("objects");
      for (int id = 1; id <= save.graph.objectCount(); id++) {
        if (cells.isObject(id)) {
          values.writeObject(id);
        }
      }
      out.writeEndArray();
      out.writeEndObject();
    }
  }

  private static void writeSummary(FileSummary summary, JsonGenerator out) throws IOException {
    if (!summary.entries().isEmpty()) {
      out.writeObjectFieldStart("summary");
      for (Map.Entry<String, String> entry : summary.entries().entrySet()) {
        out.writeStringField(entry.getKey(), entry.getValue());
      }
      out.writeEndObject();
    }
    byte[] thumbnail = summary.thumbnail();
    if (thumbnail != null) {
      out.writeBinaryField("thumbnail", thumbnail);
    }
  }
}
