package dev.savegraph.schema.model;

import dev.savegraph.type.Schema;
import java.util.List;
import java.util.Map;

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

  public CheckedSchema(
      Schema schema,
      Origin schemaLine,
      List<ExternDef> externs,
      List<MigrationDef> migrations,
      Map<String, Origin> origins) {
    this(schema, schemaLine, externs, migrations, origins, "");
  }

  private CheckedSchema(
      Schema schema,
      Origin schemaLine,
      List<ExternDef> externs,
      List<MigrationDef> migrations,
      Map<String, Origin> origins,
      String history) {
    this.migrations = List.copyOf(migrations);
    this.history = history;
    this.schema = schema;
    this.schemaLine = schemaLine;
    this.externs = List.copyOf(externs);
    this.origins = Map.copyOf(origins);
  }

  /** The type model, numbered in the order of declaration until a lock renumbers it. */
  public Schema schema() {
    return schema;
  }

  /** The same sources with another numbering of the same types. */
  public CheckedSchema withSchema(Schema renumbered) {
    return new CheckedSchema(renumbered, schemaLine, externs, migrations, origins, history);
  }

  /** The same schema with the lines of a {@link #history}. */
  public CheckedSchema withHistory(String lines) {
    return new CheckedSchema(schema, schemaLine, externs, migrations, origins, lines);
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
