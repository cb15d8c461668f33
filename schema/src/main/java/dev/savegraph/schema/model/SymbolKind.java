package dev.savegraph.schema.model;

import java.util.Locale;

/** What a name is declared as. */
public enum SymbolKind {
  SCHEMA,
  MIGRATION,
  CLASS,
  STRUCT,
  ENUM,
  INTERFACE,
  EXTERN,
  /** A type parameter of an extern. */
  PARAMETER,
  FIELD,
  CONSTANT,
  REMOVED;

  /** The kind as messages call it. */
  public String word() {
    return this == REMOVED ? "`removed` line" : name().toLowerCase(Locale.ROOT);
  }

  public String withArticle() {
    return (this == ENUM || this == INTERFACE || this == EXTERN ? "an " : "a ") + word();
  }
}
