package dev.savegraph.internal.column;

import dev.savegraph.type.Type;

/**
 * What a vector holds: its FlatBuffers type, and the Java array that holds it in memory. For a
 * scalar that array has the type of the Java field, so that bindings convert nothing.
 */
public enum Element {
  BOOL("bool", 1, boolean.class),
  CHAR("ushort", 2, char.class),
  INT8("byte", 1, byte.class),
  INT16("short", 2, short.class),
  INT32("int", 4, int.class),
  INT64("long", 8, long.class),
  UINT8("ubyte", 1, int.class),
  UINT16("ushort", 2, int.class),
  UINT32("uint", 4, long.class),
  UINT64("ulong", 8, long.class),
  FLOAT32("float", 4, float.class),
  FLOAT64("double", 8, double.class),
  /** An item of {@code bytes}. */
  OCTET("ubyte", 1, byte.class),
  /** The number of a constant. */
  ENUM("ushort", 2, char.class),
  /** An index into the string pool; 0 is null. */
  STRING("uint", 4, int.class),
  /** The ID of an object; 0 is null. */
  ID("uint", 4, int.class),
  /** Where a row of a collection ends among its items. */
  END("uint", 4, int.class);

  private static final Element[] ALL = values();

  /** Shared by all columns without rows. */
  @SuppressWarnings("ImmutableEnumChecker")
  final Object emptyArray;

  private final String flatType;
  private final int width;
  private final Class<?> javaType;

  Element(String flatType, int width, Class<?> javaType) {
    this.flatType = flatType;
    this.width = width;
    this.javaType = javaType;
    emptyArray = PrimitiveArrays.create(javaType, 0);
  }

  public static Element of(Type.Scalar scalar) {
    // Not valueOf, which finds values() by its name, and so fails once a shrinker has renamed that.
    for (Element element : ALL) {
      if (element.name().equals(scalar.name())) {
        return element;
      }
    }
    throw new IllegalArgumentException("no element for " + scalar);
  }

  /** The type's name in a {@code .fbs} file. */
  public String flatType() {
    return flatType;
  }

  /** The bytes that one takes in a file. */
  public int width() {
    return width;
  }

  public Class<?> javaType() {
    return javaType;
  }
}
