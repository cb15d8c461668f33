package dev.savegraph.internal.column;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The classes that hold a value in an {@code any}. Each has one field, {@code value}, and a name
 * that starts with {@code $}. No schema lists them.
 */
public final class Boxes {
  /** How many boxes may lie inside each other. */
  public static final int MAX_NESTING = 100;

  private static final Type ANYTHING = new Type.Maybe(Type.Builtin.ANY);

  /** The boxes of built-in types. Each one's number is its position. */
  public static final List<ClassDef> BUILT_IN =
      List.of(
          box("bool", 0, Type.Scalar.BOOL),
          box("char", 1, Type.Scalar.CHAR),
          box("int8", 2, Type.Scalar.INT8),
          box("int16", 3, Type.Scalar.INT16),
          box("int32", 4, Type.Scalar.INT32),
          box("int64", 5, Type.Scalar.INT64),
          box("float32", 6, Type.Scalar.FLOAT32),
          box("float64", 7, Type.Scalar.FLOAT64),
          box("string", 8, Type.Builtin.STRING),
          box("bytes", 9, Type.Builtin.BYTES),
          box("list", 10, new Type.Sequence(Type.Sequence.Kind.LIST, ANYTHING)),
          box("map", 11, new Type.Mapping(ANYTHING, ANYTHING)));

  private Boxes() {}

  /**
   * The class whose table stands at this type's number: a class itself, the box of a struct or an
   * enum, and none for an interface.
   */
  public static @Nullable ClassDef classFor(Declaration type) {
    if (type instanceof StructDef) {
      return box(type.name(), type.number(), new Type.Struct(type.name()));
    } else if (type instanceof EnumDef) {
      return box(type.name(), type.number(), new Type.Enumeration(type.name()));
    }
    return type instanceof ClassDef itself ? itself : null;
  }

  public static boolean isBox(ClassDef type) {
    return type.name().charAt(0) == '$';
  }

  /** What messages and losses call a class, or the values that a box class holds. */
  public static String nameOf(ClassDef type) {
    return isBox(type) ? type.name().substring(1) + " in any" : type.name();
  }

  /** The same for a field. */
  public static String nameOf(Composite owner, Field field) {
    return owner instanceof ClassDef type && isBox(type)
        ? nameOf(type)
        : owner.name() + "." + field.name();
  }

  private static ClassDef box(String name, int number, Type type) {
    Field value = new Field("value", SchemaLimits.FIRST_SLOT, List.of(), type, false, null);
    return new ClassDef(
        "$" + name, number, List.of(), false, null, List.of(), List.of(value), List.of());
  }
}
