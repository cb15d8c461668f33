package dev.savegraph.tools;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.tools.internal.json.InvalidJsonException;
import dev.savegraph.tools.internal.json.JsonSaveReader;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Makes a graph of a schema out of JSON. Whatever it could not keep exactly is a {@link
 * JsonException}.
 */
public final class JsonImport {
  private JsonImport() {}

  public static DynamicGraph read(Path file, Schema schema) throws IOException {
    try {
      return JsonSaveReader.read(file, schema);
    } catch (InvalidJsonException e) {
      throw new JsonException(file.toString(), e);
    }
  }

  /** Reads JSON of any age as a graph of the schema of its time, ready to be upgraded. */
  public static DynamicGraph readOld(Path file, SaveFormat format) throws IOException {
    try {
      return JsonSaveReader.read(file, JsonSaveReader.schemaOf(file, format));
    } catch (InvalidJsonException e) {
      throw new JsonException(file.toString(), e);
    }
  }

  /** Reads a stream to its end, and leaves it open. Errors call it {@code name}. */
  public static DynamicGraph read(InputStream in, String name, Schema schema) throws IOException {
    try {
      return JsonSaveReader.read(in, schema);
    } catch (InvalidJsonException e) {
      throw new JsonException(name, e);
    }
  }
}
