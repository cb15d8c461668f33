package dev.savegraph.integration.harness;

import dev.savegraph.integration.harness.Shape.Builtin;
import java.util.List;
import java.util.Random;

/** Random choices, and plain values that are often extreme. */
public final class Dice {
  /** Among them NUL, both halves of a pair alone, a pair, a BOM and the replacement character. */
  private static final List<String> LETTERS =
      List.of(
          "a",
          "b",
          " ",
          "\0",
          "\"",
          "\u00e9",
          "\u4e16",
          "\ud83d",
          "\ude00",
          "\ud83d\ude00",
          "\ufeff",
          "\ufffd",
          "\uffff");

  private final Random random;

  public Dice(long seed) {
    random = new Random(seed);
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public boolean oneIn(int chances) {
    return below(chances) == 0;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** A value, boxed as Java holds it, of any built-in type but {@code any}. */
  public Object value(Builtin type) {
    return switch (type) {
      case BOOL -> oneIn(2);
      case CHAR -> (char) bits(16);
      case INT8 -> (byte) bits(8);
      case INT16 -> (short) bits(16);
      case INT32 -> (int) bits(32);
      case UINT8 -> (int) bits(8);
      case UINT16 -> (int) bits(16);
      case UINT32 -> bits(32);
      case INT64, UINT64 -> bits(64);
      case FLOAT32 -> Float.intBitsToFloat((int) floatBits(32, 23));
      case FLOAT64 -> Double.longBitsToDouble(floatBits(64, 52));
      case STRING -> string();
      case BYTES -> bytes();
      case ANY -> throw new IllegalArgumentException("any has no values of its own");
    };
  }

  private long bits(int width) {
    long all = -1L >>> (64 - width);
    return switch (below(8)) {
      case 0 -> 0;
      case 1 -> all;
      case 2 -> all >>> 1;
      case 3 -> 1L << (width - 1);
      case 4 -> below(4);
      default -> random.nextLong() & all;
    };
  }

  private long floatBits(int width, int fraction) {
    long infinity = (-1L >>> (65 - width)) >>> fraction << fraction;
    long sign = (long) below(2) << (width - 1);
    return switch (below(6)) {
      case 0 -> sign | infinity;
      // Only quiet NaNs: a processor may change a signalling one just by moving it.
      case 1 -> sign | infinity | (1L << (fraction - 1)) | bits(fraction);
      default -> {
        long bits = bits(width);
        yield (bits & infinity) == infinity ? bits | (1L << (fraction - 1)) : bits;
      }
    };
  }

  private String string() {
    if (oneIn(3)) {
      return "s" + below(100_000);
    }
    StringBuilder text = new StringBuilder();
    for (int left = below(oneIn(50) ? 300 : 4); left > 0; left--) {
      text.append(pick(LETTERS));
    }
    return text.toString();
  }

  private byte[] bytes() {
    byte[] bytes = new byte[below(oneIn(50) ? 600 : 4)];
    random.nextBytes(bytes);
    return bytes;
  }
}
