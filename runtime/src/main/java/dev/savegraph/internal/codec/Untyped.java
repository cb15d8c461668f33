package dev.savegraph.internal.codec;

/** An object, struct or constant that says its own type, as its Java class serves many. */
public interface Untyped {
  /** The name of the class, struct or enum. */
  String typeName();
}
