package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.file.UsedSideFields;
import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The member {@code descriptors} of a JSON document. It has the lines of the side fields and of all
 * that add-ons declare, since the schema files that turn the JSON back into a save have neither.
 */
final class JsonDescriptors {
  static final String MEMBER = "descriptors";

  /** A line whose second word has the colon of a qualified name or the mark of a side field. */
  private static final Pattern BEYOND_SCHEMA =
      Pattern.compile("(class|struct|enum|field|constant) [\\w.]*+[:$][\\w.:$]*+ [ -~]*+");

  private final List<String> lines = new ArrayList<>();

  static void write(ColumnGraph graph, JsonGenerator out) throws IOException {
    String[] found =
        UsedSideFields.of(graph)
            .describe(graph.schema().declarations())
            .lines()
            .filter(BEYOND_SCHEMA.asMatchPredicate())
            .toArray(String[]::new);
    if (found.length > 0) {
      out.writeFieldName(MEMBER);
      out.writeArray(found, 0, found.length);
    }
  }

  void read(JsonInput in) throws IOException {
    in.expect(JsonToken.START_ARRAY, "an array of descriptor lines");
    while (in.nextItem()) {
      String line = in.string("a descriptor line");
      if (!BEYOND_SCHEMA.matcher(line).matches()) {
        throw in.expected("the descriptor of a side field, or of what an add-on declares");
      }
      lines.add(line);
    }
  }

  /**
   * The schema with this history, and with the lines for whatever it does not declare itself.
   *
   * @throws IllegalArgumentException if the result breaks a rule of the format
   */
  Schema extend(Schema schema, JsonHistory history) {
    String name = schema.name();
    if (lines.isEmpty()) {
      return SchemaAccess.create(
          name,
          schema.version(),
          schema.declarations(),
          schema.removed(),
          history.steps,
          history.addOns);
    }
    String own = SchemaText.print(schema);
    Set<String> declared = own.lines().map(JsonDescriptors::subject).collect(Collectors.toSet());
    StringBuilder text = new StringBuilder(own);
    for (String line : lines) {
      if (!declared.contains(subject(line))) {
        text.append(line).append('\n');
      }
    }
    Schema extended =
        SchemaText.parse(name, schema.version(), history.steps, history.addOns, text.toString());
    SchemaInvariants.check(extended);
    return extended;
  }

  /** The name of the type or member that a line declares. */
  private static String subject(String line) {
    return line.split(" ", 3)[1];
  }
}
