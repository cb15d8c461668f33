package dev.savegraph.conformance.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.savegraph.cli.Main;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema as adapters get it, and the means to compare graphs of that schema. */
public record SchemaFolder(Path path, Schema schema) {
  static final String LOCK = "savegraph.lock";

  private static final ObjectMapper MAPPER = new ObjectMapper();

  /**
   * Copies a schema into a new folder of {@code work}, without what belongs to one language.
   *
   * @param source a folder with a schema and its lock
   */
  public static SchemaFolder copyOf(Path source, Path work) throws IOException, SchemaException {
    CheckedSchema checked = SchemaCompiler.read(List.of(source));
    // The folder's name is also the package, so the code of all schemas fits into one program.
    int number = 1;
    while (Files.exists(work.resolve("schema" + number))) {
      number++;
    }
    Path folder = Files.createDirectory(work.resolve("schema" + number).toAbsolutePath());
    Files.writeString(folder.resolve("schema.save"), PlainSchema.print(checked, "schema" + number));
    Files.copy(source.resolve(LOCK), folder.resolve(LOCK));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    if (Main.run(printed, printed, "describe", folder.toString()) != 0) {
      throw new IOException("the copy of " + source + " is wrong: " + printed.toString(UTF_8));
    }
    Files.write(folder.resolve("types"), printed.toByteArray());
    return new SchemaFolder(folder, checked.schema());
  }

  /**
   * One spelling for each graph, whatever the IDs and the order of its objects.
   *
   * @throws IOException if the JSON is not a whole graph of this schema
   */
  public String canonical(String json) throws IOException {
    // from-json follows former names and fills in defaults, which would do a reader's work for it.
    JsonNode document = MAPPER.readTree(json);
    Schema whole =
        document.has("descriptors") ? CheckedSave.of(toSave(json, schema)).schema() : schema;
    for (JsonNode object : document.path("objects")) {
      Set<String> given = new TreeSet<>();
      object.fieldNames().forEachRemaining(given::add);
      given.remove("$side");
      String className = object.path("$class").asText();
      if (!given.equals(membersOf(whole, className))) {
        throw new IOException(
            "a "
                + className
                + " has "
                + given
                + ", but should have "
                + membersOf(whole, className));
      }
    }
    return print(CheckedSave.of(toSave(json, schema)));
  }

  /**
   * The same for the graph in a save.
   *
   * @throws IOException if the save is not of this schema in its present state
   */
  public String canonical(byte[] file) throws IOException {
    CheckedSave save = CheckedSave.of(file);
    save.verify();
    for (Declaration stored : save.schema().declarations()) {
      if (isOfAddOn(stored)) {
        continue;
      }
      Declaration now = schema.find(stored.name());
      if (now == null || !now.name().equals(stored.name()) || !fields(now).equals(fields(stored))) {
        throw new IOException("it describes " + stored.name() + " otherwise than the schema");
      }
    }
    return print(CheckedSave.of(toSave(print(save), schema)));
  }

  /** What it takes to keep those parts of a graph that a case's schema does not declare. */
  Set<Feature> featuresToKeep(String json) throws IOException {
    JsonNode graph = MAPPER.readTree(json);
    if (graph.path("steps").size() > schema.steps().size()
        || Stream.of("addOns", "losses").anyMatch(graph::has)) {
      return Set.of(Feature.KEEPING);
    }
    return graph.has("descriptors") ? Set.of(Feature.SIDE_FIELDS) : Set.of();
  }

  /** The JSON form has the descriptors of such types and fields, so they are compared there. */
  private static boolean isOfAddOn(Named named) {
    return named.name().contains(":");
  }

  /** What {@code savegraph from-json} makes, unpacked. */
  public static byte[] toSave(String json, Schema schema) throws IOException {
    var text = new ByteArrayInputStream(json.getBytes(UTF_8));
    DynamicGraph graph = JsonImport.read(text, "JSON", schema);
    graph.setPacked(false);
    return graph.toBytes();
  }

  private static String print(CheckedSave save) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonExport.write(save, out);
    return out.toString(UTF_8);
  }

  private static Set<String> membersOf(Schema schema, String className) throws IOException {
    if (!(schema.find(className) instanceof ClassDef type) || !type.name().equals(className)) {
      throw new IOException("the schema has no class " + className);
    }
    Set<String> names = new TreeSet<>(List.of("$id", "$class"));
    schema.lineage(type).stream()
        .flatMap(level -> level.fields().stream())
        .filter(field -> !field.isSide())
        .forEach(field -> names.add(field.name()));
    return names;
  }

  private static Set<String> fields(Declaration type) {
    List<Field> fields = type instanceof Composite composite ? composite.fields() : List.of();
    return fields.stream()
        .filter(it -> !it.isSide() && !isOfAddOn(it))
        .map(it -> it.name() + ": " + it.type())
        .collect(Collectors.toSet());
  }
}
