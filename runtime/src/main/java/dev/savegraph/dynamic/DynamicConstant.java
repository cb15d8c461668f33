package dev.savegraph.dynamic;

import dev.savegraph.internal.shape.TypeShape;

/** A constant of an enum. A graph has one instance of each, so {@code ==} compares them. */
public final class DynamicConstant {
  final TypeShape shape;
  private final String name;

  private DynamicConstant(TypeShape shape, String name) {
    this.shape = shape;
    this.name = name;
  }

  /** The one instance of the constant that has or had this name. */
  static DynamicConstant of(TypeShape shape, String name) {
    Object known = shape.constantInstances.get(name);
    if (known == null) {
      known =
          shape.constantInstances.computeIfAbsent(
              shape.constant(name), present -> new DynamicConstant(shape, present));
    }
    return (DynamicConstant) known;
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
    return of(shape, constant) == this;
  }

  @Override
  public String toString() {
    return name;
  }
}
