package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.tools.internal.index.ObjectIndex;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Writes a whole save as a JSON document. */
public final class JsonSaveWriter {
  private JsonSaveWriter() {}

  /** Writes UTF-8 and flushes it. The stream stays open. */
  public static void write(SaveFile file, ColumnGraph graph, OutputStream stream)
      throws IOException {
    try (JsonGenerator out = JsonOutput.document(stream)) {
      out.writeStartObject();
      out.writeStringField("schema", graph.schema().name());
      out.writeNumberField("version", graph.schema().version());
      JsonHistory.write(graph.schema(), out);
      JsonDescriptors.write(graph, out);
      JsonLosses.write(file.untoldLosses(Budget.withinHeap()), out);
      if (file.isPacked()) {
        out.writeBooleanField("packed", true);
      }
      writeSummary(file.summary(), out);
      ObjectIndex objects = new ObjectIndex(graph);
      JsonValueWriter values = new JsonValueWriter(objects, new JsonIds(objects)::of, out);
      out.writeFieldName("roots");
      values.write(graph.roots(), 0);
      out.writeArrayFieldStart("objects");
      for (int id = 1; id <= graph.objectCount(); id++) {
        if (objects.isObject(id)) {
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
