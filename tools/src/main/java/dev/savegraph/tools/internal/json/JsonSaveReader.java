package dev.savegraph.tools.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a graph of a schema out of JSON, and refuses whatever it could not keep exactly.
 *
 * <p>Members may come in any order and references may point forwards, so it reads the text twice:
 * first for the ID and class of each object, then for the values.
 */
public final class JsonSaveReader {
  private static final List<String> MEMBERS =
      List.of(
          "schema",
          "version",
          JsonHistory.STEPS,
          JsonHistory.ADD_ONS,
          JsonDescriptors.MEMBER,
          JsonLosses.MEMBER,
          "packed",
          "summary",
          "thumbnail",
          "roots",
          "objects");

  private final Schema schema;

  // What the first pass finds. Only at its end are all types known, and can the graph be made.
  private final JsonHistory history = new JsonHistory();
  private final JsonDescriptors descriptors = new JsonDescriptors();
  private final Map<String, String> summary = new LinkedHashMap<>();
  private final JsonIdIndex ids = new JsonIdIndex();
  private final List<Heading> headings = new ArrayList<>();
  private byte @Nullable [] thumbnail;
  private List<Loss> losses = List.of();
  private boolean isPacked;

  /** The class of an object, with the places of the object and of its class. */
  private record Heading(long place, String type, long typePlace) {}

  private interface Pass<T> {
    T run(JsonInput in) throws IOException;
  }

  private JsonSaveReader(Schema schema) {
    this.schema = schema;
  }

  public static DynamicGraph read(Path file, Schema schema) throws IOException {

    try (InputStream first = Files.newInputStream(file)) {
      if (!Files.isRegularFile(file)) {
        return read(first, schema);
      }
      JsonObjectTable objects = run(new JsonSaveReader(schema)::declare, first);
      return run(json -> fill(json, objects), Files.newInputStream(file));
    }
  }

  /** The schema of the time of a file, by the version and the steps that the file states. */
  public static Schema schemaOf(Path file, SaveFormat format) throws IOException {
    Pass<Schema> head =
        in -> {
          int version = format.schema().version();
          List<String> steps = List.of();
          for (String name = in.nextName(); name != null; name = in.nextName()) {
            if (name.equals("version")) {
              in.next();
              version = JsonHistory.readVersion(in);
            } else if (name.equals(JsonHistory.STEPS)) {
              in.next();
              steps = JsonHistory.readSteps(in);
            } else {
              in.skipValue();
            }
          }
          return format.schemaAt(version, steps);
        };
    return run(head, Files.newInputStream(file));
  }

  /** Reads a stream to its end, and leaves it open. */
  public static DynamicGraph read(InputStream in, Schema schema) throws IOException {
    ReplayableStream recording = new ReplayableStream(in);
    JsonObjectTable objects = run(new JsonSaveReader(schema)::declare, recording);
    return run(json -> fill(json, objects), recording.replay());
  }

  private static <T> T run(Pass<T> pass, InputStream bytes) throws IOException {
    try (bytes;
        JsonInput in = new JsonInput(bytes)) {
      try {
        in.next();
        in.expect(JsonToken.START_OBJECT, "a JSON object with \"roots\" and \"objects\"");
        T result = pass.run(in);
        if (in.next() != null) {
          throw in.expected("the end of the file");
        }
        return result;
      } catch (JsonProcessingException e) {
        throw in.explain(e);
      } catch (SaveException e) {
        throw in.error(e.getMessage());
      }
    }
  }

  private JsonObjectTable declare(JsonInput in) throws IOException {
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
        case JsonHistory.STEPS -> history.steps = JsonHistory.readSteps(in);
        case JsonHistory.ADD_ONS -> history.readAddOns(in);
        case JsonDescriptors.MEMBER -> descriptors.read(in);
        case JsonLosses.MEMBER -> losses = JsonLosses.read(in);
        case "packed" -> isPacked = in.bool();
        case "summary" -> readSummary(in);
        case "thumbnail" -> thumbnail = in.bytes();
        default -> declareObjects(in);
      }
    }
    for (String required : List.of("schema", "version", "roots")) {
      if (!seen.contains(required)) {
        throw in.error(start, Quoting.value(required) + " is missing");
      }
    }
    try {
      history.check(schema);
    } catch (IllegalArgumentException e) {
      throw in.error(start, String.valueOf(e.getMessage()));
    }
    return createObjects(extendedSchema(in, start), in);
  }

  private Schema extendedSchema(JsonInput in, long place) throws InvalidJsonException {
    try {
      return descriptors.extend(schema, history);
    } catch (IllegalArgumentException e) {
      // The number of a line would count those of the schema too.
      String cause = String.valueOf(e.getMessage()).replaceFirst("^line \\d+: ", "");
      throw in.error(place, "the descriptors are wrong: " + cause);
    }
  }

  private JsonObjectTable createObjects(Schema whole, JsonInput in) throws InvalidJsonException {
    DynamicGraph graph = DynamicGraph.empty(whole);
    graph.setPacked(isPacked);
    graph.summary().putAll(summary);
    graph.setThumbnail(thumbnail);
    DynamicAccess.get().setUntoldLosses(graph, losses);
    JsonObjectTable objects = new JsonObjectTable(graph, ids);
    for (Heading each : headings) {
      ClassDef type = JsonReferenceReader.findClass(each.type, each.typePlace, in, graph.schema());
      objects.add(type, each.place);
    }
    ids.finish(in, number -> headings.get(number).place);
    return objects;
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
              + (version instanceof Integer older && older < schema.version()
                  ? JsonHistory.HOW_TO_UPGRADE
                  : "; make a save with the schema files of that version"));
    }
  }

  private void readSummary(JsonInput in) throws IOException {
    in.expect(JsonToken.START_OBJECT, "an object of strings");
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      if (summary.containsKey(name)) {
        throw in.repeated();
      }
      in.next();
      String value = in.string("a string");
      if (!UTF_8.newEncoder().canEncode(name + " " + value)) {
        throw in.error("a summary cannot hold half of a surrogate pair");
      }
      summary.put(name, value);
    }
  }

  private void declareObjects(JsonInput in) throws IOException {
    in.expect(JsonToken.START_ARRAY, "an array of objects");
    // Millions of objects share a few names.
    Map<String, String> classNames = new HashMap<>();
    String lastType = "";
    while (in.nextItem()) {
      in.expect(JsonToken.START_OBJECT, "an object");
      long place = in.place();
      boolean hasId = false;
      String type = null;
      long typePlace = 0;
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        boolean isId = name.equals(JsonNotation.ID);
        if (!isId && !name.equals(JsonNotation.CLASS)) {
          in.skipValue();
          continue;
        } else if (isId ? hasId : type != null) {
          throw in.repeated();
        }
        in.next();
        if (isId) {
          in.expect(JsonToken.VALUE_STRING, "an ID, which is a string");
          ids.add(in);
          hasId = true;
        } else {
          in.expect(JsonToken.VALUE_STRING, "the name of a class");
          type =
              in.isText(lastType) ? lastType : classNames.computeIfAbsent(in.text(), text -> text);
          lastType = type;
          typePlace = in.place();
        }
      }
      if (!hasId || type == null) {
        throw in.error(
            place, "this object has no " + (!hasId ? JsonNotation.ID : JsonNotation.CLASS));
      }
      headings.add(new Heading(place, type, typePlace));
    }
  }

  private static DynamicGraph fill(JsonInput in, JsonObjectTable objects) throws IOException {
    JsonValueReader values = new JsonValueReader(in, objects.graph, objects);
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
    return objects.graph;
  }
}
