package dev.savegraph.binding;

/** Ties a declared type to a Java type. An interface needs no more than this. */
public class TypeBinding {
  private final Class<?> javaType;

  public TypeBinding(Class<?> javaType) {
    this.javaType = javaType;
    BindingInternals.install();
  }

  public final Class<?> javaType() {
    return javaType;
  }

  /** A hash of the declaration that this was generated from, for {@link SchemaBinding#checked}. */
  public long fingerprint() {
    return 0;
  }
}
