package dev.savegraph.integration.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.SaveException;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.JsonException;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import dev.savegraph.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;

/** {@code to-json} as the reader, and {@code from-json} as the writer. */
final class Json implements Implementation {
  @Override
  public Map<String, byte[]> rewrite(Sample sample, byte[] file) throws IOException, Refusal {
    CheckedSave save;
    try {
      save = CheckedSave.of(file);
      save.verify();
    } catch (SaveException e) {
      throw new Refusal(e);
    }
    String json = print(save);
    DynamicGraph graph;
    try {
      graph = parse(json, sample.format().schema());
    } catch (JsonException e) {
      // Printing needs no schema, so this is where a save of another one fails.
      throw new Refusal("incompatible", e);
    }
    sample.assertIs(json);
    graph.setPacked(false);
    byte[] plain = graph.toBytes();
    graph.setPacked(true);
    return Map.of("JSON", plain, "packed JSON", graph.toBytes());
  }

  static String print(CheckedSave save) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonExport.write(save, out);
    return out.toString(UTF_8);
  }

  static DynamicGraph parse(String json, Schema schema) throws IOException {
    return JsonImport.read(new ByteArrayInputStream(json.getBytes(UTF_8)), "save.json", schema);
  }

  /** One spelling for each graph, whatever the IDs and the order of its objects. */
  static String canonical(String json, Schema schema) throws IOException {
    DynamicGraph graph = parse(json, schema);
    graph.setPacked(false);
    return print(CheckedSave.of(graph.toBytes()));
  }
}
