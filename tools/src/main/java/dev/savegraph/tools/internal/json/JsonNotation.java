package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.savegraph.internal.convert.ExactNumbers;
import dev.savegraph.tools.internal.index.ObjectIndex;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How the JSON form writes its reserved member names and its numbers. The writer and the reader
 * share it.
 */
final class JsonNotation {
  static final String ID = "$id";
  static final String CLASS = "$class";

  /** Holds an object's side fields, since those of {@code id} and {@code class} would clash. */
  static final String SIDE = "$side";

  static final String REF = "$ref";
  static final String KEY = "$key";
  static final String LINK = "$link";

  /** How many characters a number may have. The longest exact float64 has about 1,100. */
  static final int MAX_NUMBER = 2_000;

  /** The highest integer that JavaScript tells from its neighbours. */
  private static final long MAX_SAFE = (1L << 53) - 1;

  private static final int PLAIN_NAN_32 = 0x7fc00000;
  private static final long PLAIN_NAN_64 = 0x7ff8000000000000L;
  private static final String NAN_WITH_BITS = "NaN:";
  private static final String NEGATIVE_ZERO = "-0.0";
  private static final int LONGEST_INTEGER = 20;

  private JsonNotation() {}

  static void writeInteger(long value, Type type, JsonGenerator out) throws IOException {
    if (value <= MAX_SAFE && value >= (type == Type.Scalar.UINT64 ? 0 : -MAX_SAFE)) {
      out.writeNumber(value);
    } else {
      out.writeString(ObjectIndex.decimal(value, type));
    }
  }

  static void writeFloat(float value, JsonGenerator out) throws IOException {
    int bits = Float.floatToRawIntBits(value);
    if (Float.isNaN(value) && bits != PLAIN_NAN_32) {
      out.writeString(NAN_WITH_BITS + Integer.toHexString(bits));
    } else if (!Float.isFinite(value) || bits == Integer.MIN_VALUE) {
      out.writeString(Float.toString(value));
    } else {
      out.writeNumber(shortest(value, true));
    }
  }

  static void writeDouble(double value, JsonGenerator out) throws IOException {
    long bits = Double.doubleToRawLongBits(value);
    if (Double.isNaN(value) && bits != PLAIN_NAN_64) {
      out.writeString(NAN_WITH_BITS + Long.toHexString(bits));
    } else if (!Double.isFinite(value) || bits == Long.MIN_VALUE) {
      out.writeString(Double.toString(value));
    } else {
      out.writeNumber(shortest(value, false));
    }
  }

  /** The JDK's own digits differ between versions. */
  private static String shortest(double value, boolean isSingle) {
    return isSingle
        ? NumberOutput.toString((float) value, true)
        : NumberOutput.toString(value, true);
  }

  static boolean mayBeQuoted(Type.Scalar type) {
    return type == Type.Scalar.INT64 || type == Type.Scalar.UINT64;
  }

  /** A decimal number as the Java value of an integer type; null if that cannot hold it. */
  static @Nullable Object integer(String text, Type.Scalar type) {
    if (text.length() > MAX_NUMBER) {
      return null;
    }
    if (isSmallNatural(text)) {
      return ExactNumbers.exactly(Long.parseLong(text), type, false);
    }
    BigInteger value;
    try {
      BigDecimal number = new BigDecimal(text).stripTrailingZeros();
      // Before 1e999999999 is spelled out.
      if (number.scale() > 0 || (long) number.precision() - number.scale() > LONGEST_INTEGER) {
        return null;
      }
      value = number.toBigInteger();
    } catch (NumberFormatException | ArithmeticException e) {
      return null;
    }
    return ExactNumbers.exactly(value, type, false);
  }

  private static boolean isSmallNatural(String text) {
    boolean isSmall = !text.isEmpty() && text.length() < LONGEST_INTEGER - 1;
    for (int i = 0; isSmall && i < text.length(); i++) {
      isSmall = text.charAt(i) >= '0' && text.charAt(i) <= '9';
    }
    return isSmall;
  }

  /**
   * The nearest float of a type to a JSON number, or null if that would lose one of the digits that
   * are written. So 0.1 is a float32, and 16777217 is none.
   */
  static @Nullable Object floating(String text, boolean isSingle) {
    double value = nearest(text, isSingle);
    if (Double.isInfinite(value)) {
      return null;
    }
    if (!text.equals(shortest(value, isSingle)) && !keepsDigits(text, value)) {
      return null;
    }
    return isSingle ? (Object) (float) value : (Object) value;
  }

  /** What to write in place of a number that is no {@link #floating}; null if it is too large. */
  static @Nullable String nearestFloat(String text, boolean isSingle) {
    double value = nearest(text, isSingle);
    return Double.isInfinite(value) ? null : shortest(value, isSingle);
  }

  private static double nearest(String text, boolean isSingle) {
    return isSingle ? NumberInput.parseFloat(text, true) : NumberInput.parseDouble(text, true);
  }

  private static boolean keepsDigits(String text, double value) {
    try {
      BigDecimal written = new BigDecimal(text).stripTrailingZeros();
      return value == 0
          ? written.signum() == 0
          : written.subtract(new BigDecimal(value)).abs().compareTo(written.ulp()) < 0;
    } catch (NumberFormatException | ArithmeticException e) {
      return false;
    }
  }

  /** The float that a string spells; null if it spells none. */
  static @Nullable Object specialFloat(String text, boolean isSingle) {
    if (text.startsWith(NAN_WITH_BITS)) {
      String hex = text.substring(NAN_WITH_BITS.length());
      if (hex.length() != (isSingle ? 8 : 16) || !hex.chars().allMatch(HexFormat::isHexDigit)) {
        return null;
      }
      long bits = HexFormat.fromHexDigitsToLong(hex);
      Number value =
          isSingle
              ? (Number) Float.intBitsToFloat((int) bits)
              : (Number) Double.longBitsToDouble(bits);
      return Double.isNaN(value.doubleValue()) ? value : null;
    }
    return switch (text) {
      case "NaN", "Infinity", "-Infinity", NEGATIVE_ZERO ->
          isSingle ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
      default -> null;
    };
  }
}
