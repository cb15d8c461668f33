package dev.savegraph.conformance.adapters;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.conformance.protocol.Answer;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.conformance.protocol.Greeting;
import dev.savegraph.conformance.protocol.Request;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.JsonException;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code savegraph to-json} as the reader, and {@code savegraph from-json} as the writer. */
public final class JsonAdapter extends AdapterServer {
  private final Map<Path, Schema> schemasByFolder = new HashMap<>();

  private JsonAdapter() {}

  public static void main(String[] args) throws IOException {
    String reason = "JSON does not follow changes of the schema";
    new JsonAdapter().serve(new Greeting("JSON", Map.of(Feature.CONVERSION, reason)));
  }

  @Override
  void prepare(List<Path> schemas) throws Exception {
    for (Path folder : schemas) {
      schemasByFolder.put(folder, SchemaCompiler.read(List.of(folder)).schema());
    }
  }

  @Override
  Answer load(Request.LoadSave request) throws IOException {
    Schema schema = Objects.requireNonNull(schemasByFolder.get(Path.of(request.schema())));
    CheckedSave save = CheckedSave.read(Path.of(request.file()));
    save.verify();
    Path values = Path.of(request.out(), "values.json");
    try (OutputStream out = Files.newOutputStream(values)) {
      JsonExport.write(save, out);
    }
    DynamicGraph graph;
    try {
      graph = JsonImport.read(values, schema);
    } catch (JsonException e) {
      // Printing needs no schema, so this is where a save of another one fails.
      return new Answer.Refused("incompatible", String.valueOf(e.getMessage()));
    }
    graph.setPacked(false);
    Files.write(values.resolveSibling("plain.sav"), graph.toBytes());
    graph.setPacked(true);
    Files.write(values.resolveSibling("packed.sav"), graph.toBytes());
    return new Answer.Ok();
  }
}
