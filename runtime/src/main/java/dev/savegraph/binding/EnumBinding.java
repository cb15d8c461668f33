package dev.savegraph.binding;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.schema.SchemaText;

/** The binding of an enum. */
public class EnumBinding extends TypeBinding {
  private final Enum<?>[] constants;

  /** Binds a Java enum, given its {@code values()}. */
  public EnumBinding(Class<?> javaType, Enum<?>... constants) {
    super(javaType);
    this.constants = constants.clone();
  }

  /** A hash of the names of the Java constants, in their order. */
  @Override
  public final long fingerprint() {
    StringBuilder names = new StringBuilder();
    for (Enum<?> constant : constants) {
      names.append(constant.name()).append('\n');
    }
    return SchemaText.hash(names.toString());
  }

  /**
   * The value for a constant of the schema.
   *
   * @param position where the schema lists it
   */
  public Object constant(String name, int position) {
    // Generated enums are in the schema's order, and their names may be escaped.
    if (position >= constants.length) {
      throw new BindingException(javaType().getName() + " has no constant " + name);
    }
    return constants[position];
  }
}
