package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.savegraph.internal.schema.HistoryCheck;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The members {@code steps} and {@code addOns} of a JSON document. */
final class JsonHistory {
  static final String STEPS = "steps";
  static final String ADD_ONS = "addOns";
  static final String HOW_TO_UPGRADE = "; run its migrations with `savegraph upgrade`";
  private static final String NAME = "name";
  private static final String VERSION = "version";
  private static final String BASE = "base";

  List<String> steps = List.of();
  final List<AddOnDef> addOns = new ArrayList<>();

  static void write(Schema schema, JsonGenerator out) throws IOException {
    writeSteps(schema.steps(), out);
    if (schema.addOns().isEmpty()) {
      return;
    }
    out.writeArrayFieldStart(ADD_ONS);
    for (AddOnDef addOn : schema.addOns()) {
      out.writeStartObject();
      out.writeStringField(NAME, addOn.name());
      out.writeNumberField(VERSION, addOn.version());
      if (addOn.base() != null) {
        out.writeStringField(BASE, addOn.base());
      }
      writeSteps(addOn.steps(), out);
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  private static void writeSteps(List<String> steps, JsonGenerator out) throws IOException {
    if (!steps.isEmpty()) {
      out.writeFieldName(STEPS);
      out.writeArray(steps.toArray(new String[0]), 0, steps.size());
    }
  }

  static List<String> readSteps(JsonInput in) throws IOException {
    in.expect(JsonToken.START_ARRAY, "an array of steps");
    List<String> steps = new ArrayList<>();
    while (in.nextItem()) {
      steps.add(in.string("a step, which is a string"));
    }
    return steps;
  }

  void readAddOns(JsonInput in) throws IOException {
    in.expect(JsonToken.START_ARRAY, "an array of add-ons");
    while (in.nextItem()) {
      addOns.add(readAddOn(in));
    }
  }

  private static AddOnDef readAddOn(JsonInput in) throws IOException {
    in.expect(JsonToken.START_OBJECT, "an add-on, which is an object");
    long start = in.place();
    List<String> members = List.of(NAME, VERSION, BASE, STEPS);
    Set<String> seen = new HashSet<>();
    String name = null;
    Integer version = null;
    String base = null;
    List<String> steps = List.of();
    for (String member = in.nextName(); member != null; member = in.nextName()) {
      if (!members.contains(member)) {
        throw in.unknown("an add-on has no member", members);
      } else if (!seen.add(member)) {
        throw in.repeated();
      }
      in.next();
      switch (member) {
        case NAME -> name = in.string("the name of the add-on");
        case VERSION -> version = readVersion(in);
        case BASE -> base = in.string("the name of a schema or an add-on");
        default -> steps = readSteps(in);
      }
    }
    if (name == null || version == null) {
      throw in.error(start, "this add-on has no " + (name == null ? NAME : VERSION));
    }
    return new AddOnDef(name, version, steps, base);
  }

  static int readVersion(JsonInput in) throws IOException {
    if (in.token() == JsonToken.VALUE_STRING
        || !(JsonNotation.integer(in.numeral("a version"), Type.Scalar.INT32)
            instanceof Integer version)) {
      throw in.expected("a version");
    }
    return version;
  }

  /**
   * Throws an {@link IllegalArgumentException} if the lists break the format's rules, or if the
   * JSON is older than the schema, whose defaults would then stand in for a migration's results.
   */
  void check(Schema schema) {
    HistoryCheck.check(schema.name(), schema.version(), steps, addOns);
    requireNamedSteps(schema.name(), schema.steps(), steps);
    for (AddOnDef wanted : schema.addOns()) {
      AddOnDef found =
          addOns.stream()
              .filter(it -> it.name().equals(wanted.name()) && it.version() == wanted.version())
              .findFirst()
              .orElseThrow(
                  () -> new IllegalArgumentException("this lacks the schema's add-on " + wanted));
      requireNamedSteps(wanted.name(), wanted.steps(), found.steps());
    }
  }

  private static void requireNamedSteps(String owner, List<String> wanted, List<String> found) {
    Set<String> had = new HashSet<>(found);
    for (String step : wanted) {
      if (HistoryCheck.isNamed(step) && !had.contains(step)) {
        throw new IllegalArgumentException(
            "this has not had the step " + step + " of " + owner + HOW_TO_UPGRADE);
      }
    }
  }
}
