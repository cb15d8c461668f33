package dev.savegraph.dynamic;

/** A constant of an enum. A graph has one instance of each, so {@code ==} compares them. */
public final class DynamicConstant {
  final TypeShape shape;
  private final String name;

  DynamicConstant(TypeShape shape, String name) {
    this.shape = shape;
    this.name = name;
  }

  /** The latest name of the enum. */
  public String typeName() {
    return shape.name;
  }

  /** Its latest name. In a migration use {@link #is}, which outlasts a later rename. */
  public String name() {
    return name;
  }

  /** Whether this is the constant that has or had this name, which the enum must know. */
  public boolean is(String constant) {
    return shape.constant(constant) == this;
  }

  @Override
  public String toString() {
    return name;
  }
}
