package dev.savegraph.type;

/** A type that a schema declares. */
public sealed interface Declaration extends Named permits Composite, EnumDef, InterfaceDef {
  /** The number that says where a file keeps the table of this type. It is never reused. */
  int number();
}
