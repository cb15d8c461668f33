package dev.savegraph.internal.schema;

import org.jspecify.annotations.Nullable;

/**
 * The names that are more than one identifier. {@code Magic:Wand} is declared by the add-on Magic.
 * {@code $items} is the side field of the field {@code items}, and {@code $$data} one of the
 * object.
 */
public final class NameSyntax {
  private NameSyntax() {}

  /** Returns an identifier, with or without an add-on's name before it, and throws otherwise. */
  public static String checkQualified(String name) {
    int colon = name.indexOf(':');
    if (colon >= 0) {
      SchemaText.checkName(name.substring(0, colon));
    }
    SchemaText.checkName(name.substring(colon + 1));
    return name;
  }

  /** Returns what can be the name of a field, and throws otherwise. */
  static String checkField(String name) {
    if (name.startsWith("$$")) {
      SchemaText.checkName(name.substring(2));
    } else {
      checkQualified(isSide(name) ? name.substring(1) : name);
    }
    return name;
  }

  /** The add-on that declares a type or field, or the field that a side field belongs to. */
  public static @Nullable String addOnOf(String name) {
    int colon = name.indexOf(':');
    return colon < 0 ? null : name.substring(isSide(name) ? 1 : 0, colon);
  }

  /** A name without the add-on before it. */
  public static String unqualified(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /**
   * What a field of an add-on's class is called once a base class of another schema has its name
   * too, as a class repeats no name of its bases.
   */
  public static String setApart(String field, String addOn) {
    return field + "__" + addOn;
  }

  public static boolean isSide(String field) {
    return field.startsWith("$");
  }

  /** The field that a side field belongs to; null for one of the object, and any other field. */
  public static @Nullable String subjectOf(String field) {
    return isSide(field) && !field.startsWith("$$") ? field.substring(1) : null;
  }

  /** The name of the side field that belongs to a field. */
  public static String sideOf(String field) {
    return "$".concat(field);
  }
}
