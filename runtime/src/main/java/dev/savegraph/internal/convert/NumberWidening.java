package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.Type;

/** Widens numbers where the wider type has every value of the narrower one. */
final class NumberWidening {
  private NumberWidening() {}

  static boolean widens(Type.Scalar from, Type.Scalar to) {
    return digits(from) > 0
        && digits(to) > digits(from)
        && (isUnsigned(from) || !isUnsigned(to))
        && (from.isInteger() || !to.isInteger());
  }

  /** The values of a column, as an array of the wider element's Java type. */
  static Object widen(VectorColumn from, Element to) {
    Object source = from.array();
    if (from.element().javaType() == to.javaType()) {
      return source;
    }
    int rows = from.rows();
    Object wide = PrimitiveArrays.create(to.javaType(), rows);
    if (source instanceof float[] floats) {
      double[] values = (double[]) wide;
      for (int row = 0; row < rows; row++) {
        values[row] = floats[row];
      }
    } else if (source instanceof int[] ints && wide instanceof long[] values) {
      for (int row = 0; row < rows; row++) {
        values[row] = ints[row];
      }
    } else {
      for (int row = 0; row < rows; row++) {
        store(wide, row, PrimitiveArrays.getLong(source, row));
      }
    }
    return wide;
  }

  /** Stores an integer in an array of numbers or characters that can hold it. */
  static void store(Object array, int index, long value) {
    if (array instanceof int[] values) {
      values[index] = (int) value;
    } else if (array instanceof long[] values) {
      values[index] = value;
    } else if (array instanceof float[] values) {
      values[index] = (float) value;
    } else if (array instanceof double[] values) {
      values[index] = (double) value;
    } else if (array instanceof short[] values) {
      values[index] = (short) value;
    } else if (array instanceof char[] values) {
      values[index] = (char) value;
    } else {
      ((byte[]) array)[index] = (byte) value;
    }
  }

  /** The binary digits that a type keeps exactly, without the sign; 0 if it is no number. */
  private static int digits(Type.Scalar type) {
    return switch (type) {
      case BOOL, CHAR -> 0;
      case FLOAT32 -> 24;
      case FLOAT64 -> 53;
      default -> 8 * Element.of(type).width() - (isUnsigned(type) ? 0 : 1);
    };
  }

  private static boolean isUnsigned(Type.Scalar type) {
    return switch (type) {
      case UINT8, UINT16, UINT32, UINT64 -> true;
      default -> false;
    };
  }
}
