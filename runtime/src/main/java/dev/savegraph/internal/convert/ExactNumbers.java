package dev.savegraph.internal.convert;

import dev.savegraph.type.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Turns a number into the Java type of a scalar, if that keeps its value. */
public final class ExactNumbers {
  private ExactNumbers() {}

  /**
   * The value as the boxed Java type of {@code type}, or null if that cannot hold it.
   *
   * @param signIsUnsure whether a negative {@link Long} may be the bits of a large {@code uint64}
   *     in one place and a negative number in the other
   */
  public static @Nullable Object exactly(
      @Nullable Object value, Type.Scalar type, boolean signIsUnsure) {
    if (type == Type.Scalar.BOOL || type == Type.Scalar.CHAR) {
      return (type == Type.Scalar.BOOL ? value instanceof Boolean : value instanceof Character)
          ? value
          : null;
    } else if (value instanceof Long bits && bits < 0) {
      return signIsUnsure ? null : type == Type.Scalar.UINT64 ? bits : integer(bits, type);
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return integer(((Number) value).longValue(), type);
    } else if (value instanceof BigInteger big) {
      if (big.bitLength() < Long.SIZE) {
        return integer(big.longValue(), type);
      }
      boolean fits = type == Type.Scalar.UINT64 && big.signum() > 0 && big.bitLength() == Long.SIZE;
      return fits ? (Object) big.longValue() : null;
    } else if (value instanceof Float || value instanceof Double) {
      return floating((Number) value, type);
    }
    return null;
  }

  private static @Nullable Object floating(Number value, Type.Scalar type) {
    double wide = value.doubleValue();
    if (type == Type.Scalar.FLOAT64) {
      return value instanceof Double ? value : (Object) wide;
    } else if (type == Type.Scalar.FLOAT32) {
      // A float is passed on untouched, which keeps the payload of a NaN.
      boolean fits = (float) wide == wide || Double.isNaN(wide);
      return value instanceof Float ? value : fits ? (Object) (float) wide : null;
    }
    return isExactly(wide, (long) wide) ? integer((long) wide, type) : null;
  }

  private static @Nullable Object integer(long value, Type.Scalar type) {
    return switch (type) {
      case INT8 -> (byte) value == value ? (Object) (byte) value : null;
      case INT16 -> (short) value == value ? (Object) (short) value : null;
      case INT32 -> (int) value == value ? (Object) (int) value : null;
      case INT64 -> (Object) value;
      case UINT8 -> value >>> 8 == 0 ? (Object) (int) value : null;
      case UINT16 -> value >>> 16 == 0 ? (Object) (int) value : null;
      case UINT32 -> value >>> 32 == 0 ? (Object) value : null;
      case UINT64 -> value >= 0 ? (Object) value : null;
      case FLOAT32 -> isExactly((float) value, value) ? (Object) (float) value : null;
      case FLOAT64 -> isExactly((double) value, value) ? (Object) (double) value : null;
      case BOOL, CHAR -> null;
    };
  }

  /** The highest long rounds to 2^63, which a cast turns back into it. */
  private static boolean isExactly(double floating, long integer) {
    return floating < 0x1p63 && (long) floating == integer && floating == (double) integer;
  }
}
