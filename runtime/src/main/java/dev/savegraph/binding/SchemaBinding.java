package dev.savegraph.binding;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ties a schema to the Java types of its declarations. */
public abstract class SchemaBinding {
  /** Rises with each release whose runtime needs other code than the compiler before it wrote. */
  public static final int CONTRACT = 2;

  private static final String STEP = "step ";

  private final Schema schema;

  /** For generated code: {@code text}, joined, has a line for each step, type and member. */
  protected SchemaBinding(String name, int version, String... text) {
    this(parse(name, version, String.join("", text)));
  }

  /** For the runtime, which joins the schemas of a game and its add-ons. */
  protected SchemaBinding(Schema schema) {
    this.schema = schema;
  }

  private static Schema parse(String name, int version, String text) {
    List<String> steps = new ArrayList<>();
    int start = 0;
    while (text.startsWith(STEP, start)) {
      int end = text.indexOf('\n', start);
      steps.add(text.substring(start + STEP.length(), end));
      start = end + 1;
    }
    return SchemaText.parse(name, version, steps, List.of(), text.substring(start));
  }

  /** The {@link #CONTRACT} that this was generated for. The first release did not state it. */
  public int contract() {
    return 1;
  }

  public final Schema schema() {
    return schema;
  }

  /**
   * The binding of the declaration with this number. The runtime asks only for those that it meets,
   * so that the classes of the others are never loaded.
   */
  public abstract TypeBinding bind(int number);

  /**
   * For generated code: returns a {@link TypeBinding} if it was generated from the declaration that
   * the schema has. Bindings know fields and constants by position, so any other would mix them up.
   *
   * @throws BindingException if the class path has given a stale class, or another schema's
   */
  public static Object checked(Object binding, long fingerprint) {
    TypeBinding found = (TypeBinding) binding;
    if (!hasFingerprint(found, fingerprint)) {
      throw new BindingException(
          "the class path has a "
              + found.javaType().getName()
              + ", or a binding of it, that was generated from another declaration than this"
              + " schema has. Generate the code again and rebuild. If two schemas generate this"
              + " class, give them the same declaration or different packages");
    }
    return binding;
  }

  private static boolean hasFingerprint(TypeBinding binding, long fingerprint) {
    try {
      return binding.fingerprint() == fingerprint;
    } catch (NoSuchMethodError e) {
      return false; // The binding of a struct asks its record, which may not be a generated one.
    }
  }

  /** The class loader that finds the existing class of a type or an extern. */
  public @Nullable ClassLoader loaderOf(String type) {
    return getClass().getClassLoader();
  }

  /** The Java class of the extern type with this name. */
  public Class<?> externClass(String name) {
    throw new IllegalArgumentException("schema " + schema.name() + " has no extern " + name);
  }

  /**
   * What the schema says of existing types and externs, which {@link #bind} does not know. Each
   * line has a subject ({@code Type} or {@code Type.member}), an annotation and its arguments. It
   * is empty if all types are generated.
   */
  public String annotations() {
    return "";
  }

  /**
   * The lines of the lock about steps and about the schema as it was. The runtime asks only when a
   * save has other steps or another version than the schema.
   */
  public String history() {
    return "";
  }
}
