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
  /** An {@code extend} block, in which an add-on adds fields to a class of its base. */
  EXTENSION,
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
    return ("aeiou".indexOf(word().charAt(0)) >= 0 ? "an " : "a ") + word();
  }
}
