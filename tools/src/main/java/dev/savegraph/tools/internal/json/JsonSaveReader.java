package dev.savegraph.tools.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Makes a graph of a schema out of JSON, and refuses whatever it could not keep exactly.
 *
 * <p>Members may come in any order and references may point forwards, so it reads the text twice:
 * first for the ID and class of each object, then for the values.
 */
public final class JsonSaveReader {
  private static final List<String> MEMBERS =
      List.of("schema", "version", "packed", "summary", "thumbnail", "roots", "objects");

  private final Schema schema;
  private final DynamicGraph graph;
  private final JsonObjectTable objects;

  private interface Pass {
    void run(JsonInput in) throws IOException;
  }

  private JsonSaveReader(Schema schema) {
    this.schema = schema;
    graph = DynamicGraph.empty(schema);
    objects = new JsonObjectTable(graph);
  }

  public static DynamicGraph read(Path file, Schema schema) throws IOException {

    try (InputStream first = Files.newInputStream(file)) {
      if (!Files.isRegularFile(file)) {
        return read(first, schema);
      }
      JsonSaveReader reader = new JsonSaveReader(schema);
      run(reader::declare, first);
      run(reader::fill, Files.newInputStream(file));
      return reader.graph;
    }
  }

  /** Reads a stream to its end, and leaves it open. */
  public static DynamicGraph read(InputStream in, Schema schema) throws IOException {
    JsonSaveReader reader = new JsonSaveReader(schema);
    ReplayableStream recording = new ReplayableStream(in);
    run(reader::declare, recording);
    run(reader::fill, recording.replay());
    return reader.graph;
  }

  private static void run(Pass pass, InputStream bytes) throws IOException {
    try (bytes;
        JsonInput in = new JsonInput(bytes)) {
      try {
        in.next();
        in.expect(JsonToken.START_OBJECT, "a JSON object with \"roots\" and \"objects\"");
        pass.run(in);
        if (in.next() != null) {
          throw in.expected("the end of the file");
        }
      } catch (JsonProcessingException e) {
        throw in.explain(e);
      } catch (SaveException e) {
        throw in.error(e.getMessage());
      }
    }
  }

  private void declare(JsonInput in) throws IOException {
    long start = in.place();
    Set<String> seen = new HashSet<>();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      if (!MEMBERS.contains(name)) {
        throw in.unknown("a save has no member", MEMBERS);
      } else if (!seen.add(name)) {
        throw in.repeated();
      } else if (name.equals("roots")) {
        in.skipValue();
        continue;
      }
      in.next();
      switch (name) {
        case "schema" -> checkName(in);
        case "version" -> checkVersion(in);
        case "packed" -> graph.setPacked(in.bool());
        case "summary" -> readSummary(in);
        case "thumbnail" -> graph.setThumbnail(in.bytes());
        default -> declareObjects(in);
      }
    }
    for (String required : List.of("schema", "version", "roots")) {
      if (!seen.contains(required)) {
        throw in.error(start, Quoting.value(required) + " is missing");
      }
    }
  }

  private void checkName(JsonInput in) throws IOException {
    if (!in.string("the name of the schema").equals(schema.name())) {
      throw in.error("this is a save of " + in.found() + ", but the schema is " + schema.name());
    }
  }

  private void checkVersion(JsonInput in) throws IOException {
    Object version = JsonNotation.integer(in.numeral("a number"), Type.Scalar.INT32);
    if (in.token() == JsonToken.VALUE_STRING) {
      throw in.expected("a number");
    } else if (!Objects.equals(version, schema.version())) {
      throw in.error(
          "this is version "
              + in.found()
              + ", but the schema is "
              + schema
              + "; make a save with the schema files of that version"
              + (version instanceof Integer older && older < schema.version()
                  ? ", and let your program migrate it"
                  : ""));
    }
  }

  private void readSummary(JsonInput in) throws IOException {
    in.expect(JsonToken.START_OBJECT, "an object of strings");
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      if (graph.summary().containsKey(name)) {
        throw in.repeated();
      }
      in.next();
      String value = in.string("a string");
      if (!UTF_8.newEncoder().canEncode(name + " " + value)) {
        throw in.error("a summary cannot hold half of a surrogate pair");
      }
      graph.summary().put(name, value);
    }
  }

  private void declareObjects(JsonInput in) throws IOException {
    in.expect(JsonToken.START_ARRAY, "an array of objects");
    while (in.nextItem()) {
      in.expect(JsonToken.START_OBJECT, "an object");
      long place = in.place();
      String id = null;
      ClassDef type = null;
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        boolean isId = name.equals(JsonNotation.ID);
        if (!isId && !name.equals(JsonNotation.CLASS)) {
          in.skipValue();
          continue;
        } else if (isId ? id != null : type != null) {
          throw in.repeated();
        }
        in.next();
        if (isId) {
          id = in.string("an ID, which is a string");
        } else {
          type = JsonReferenceReader.readClass(in, schema);
        }
      }
      if (id == null || type == null) {
        throw in.error(
            place, "this object has no " + (id == null ? JsonNotation.ID : JsonNotation.CLASS));
      }
      objects.add(id, graph.schema().classDef(type.name()), place, in);
    }
  }

  private void fill(JsonInput in) throws IOException {
    JsonValueReader values = new JsonValueReader(in, graph, objects);
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      if (name.equals("roots")) {
        in.next();
        objects.startReferences(objects.roots);
        values.readRoots();
        objects.endReferences(objects.roots);
      } else if (name.equals("objects")) {
        in.next();
        for (JsonObjectTable.Entry entry : objects.entries()) {
          in.next();
          objects.startReferences(entry);
          values.readObject(entry);
          objects.endReferences(entry);
          objects.checkKey(entry, in);
        }
        in.next();
        in.expect(JsonToken.END_ARRAY, "the file to stay the same while it is read");
      } else {
        in.skipValue();
      }
    }
    objects.checkWhole(in);
  }
}
