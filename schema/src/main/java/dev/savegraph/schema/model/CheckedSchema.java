package dev.savegraph.schema.model;

import dev.savegraph.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A schema without errors. Beside the types that saves know, it has what only a compiler needs:
 * places, doc comments and annotations.
 */
public final class CheckedSchema {
  private final Schema schema;
  private final Origin schemaLine;
  private final List<ExternDef> externs;
  private final List<MigrationDef> migrations;
  private final String history;

  /** By {@code Type} or {@code Type.member}. */
  private final Map<String, Origin> origins;

  /** Only generating code needs them, so a mere check does not make them. */
  private final Supplier<List<String>> texts;

  private final @Nullable AddOnBase base;

  public CheckedSchema(
      Schema schema,
      Origin schemaLine,
      List<ExternDef> externs,
      List<MigrationDef> migrations,
      Map<String, Origin> origins,
      Supplier<List<String>> texts,
      @Nullable AddOnBase base) {
    this.schema = schema;
    this.schemaLine = schemaLine;
    this.externs = List.copyOf(externs);
    this.migrations = List.copyOf(migrations);
    this.origins = Map.copyOf(origins);
    this.texts = texts;
    this.base = base;
    history = "";
  }

  private CheckedSchema(
      CheckedSchema other, Schema schema, Map<String, Origin> origins, String history) {
    this.schema = schema;
    this.origins = origins;
    this.history = history;
    schemaLine = other.schemaLine;
    externs = other.externs;
    migrations = other.migrations;
    texts = other.texts;
    base = other.base;
  }

  /** What the schema extends, if it is an add-on. {@link #schema} then has only its own part. */
  public @Nullable AddOnBase base() {
    return base;
  }

  /** Its files without their comments, in sorted order. Add-ons are compiled against these. */
  public List<String> texts() {
    return texts.get();
  }

  /** The same schema with further origins, for types that a back end makes up. */
  public CheckedSchema withOrigins(Map<String, Origin> further) {
    Map<String, Origin> all = new HashMap<>(origins);
    all.putAll(further);
    return new CheckedSchema(this, schema, all, history);
  }

  /** The type model, numbered in the order of declaration until a lock renumbers it. */
  public Schema schema() {
    return schema;
  }

  /** The same sources with another numbering of the same types. */
  public CheckedSchema withSchema(Schema renumbered) {
    return new CheckedSchema(this, renumbered, origins, history);
  }

  /** The same schema with the lines of a {@link #history}. */
  public CheckedSchema withHistory(String lines) {
    return new CheckedSchema(this, schema, origins, lines);
  }

  /** The lock's lines about steps and differences; empty if it has none, or until it is applied. */
  public String history() {
    return history;
  }

  /** The {@code migration} lines, in order. */
  public List<MigrationDef> migrations() {
    return migrations;
  }

  /** The line {@code schema Name version N;}. */
  public Origin schemaLine() {
    return schemaLine;
  }

  /** The {@code extern} declarations, in order. */
  public List<ExternDef> externs() {
    return externs;
  }

  /** The type, extern or top-level {@code removed} line of this present name, which must exist. */
  public Origin origin(String type) {
    Origin found = origins.get(type);
    if (found == null) {
      throw new IllegalArgumentException("schema " + schema.name() + " does not declare " + type);
    }
    return found;
  }

  /** The field, constant or {@code removed} line that this type declares itself. */
  public Origin origin(String type, String member) {
    return origin(memberKey(type, member));
  }

  public static String memberKey(String type, String member) {
    return type + "." + member;
  }
}
