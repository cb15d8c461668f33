package dev.savegraph.binding;

import org.jspecify.annotations.Nullable;

/**
 * Ties an add-on to its Java types. Its schema and its other texts have the add-on's own names
 * plain, and those of the schemas that it extends qualified, as in {@code Town:Person}. A class
 * with such a name stands for the fields that the add-on adds to it, and has an {@link
 * ExtensionBinding}.
 */
public abstract class AddOnBinding extends SchemaBinding {
  private final String base;

  protected AddOnBinding(String base, String name, int version, String... text) {
    super(name, version, text);
    this.base = base;
  }

  /** The name of the schema that it extends. */
  public final String base() {
    return base;
  }

  /**
   * What the generated code assumes about the types of its bases. Each line has a type and its
   * kind; then, for an enum, the constants that the code names, and for a struct that the code
   * makes, {@code name=type} for each field.
   */
  public abstract String assumptions();

  /**
   * The class that the code was compiled against for one of those types; null unless it was
   * generated.
   */
  public abstract @Nullable Class<?> assumedClass(String type);
}
