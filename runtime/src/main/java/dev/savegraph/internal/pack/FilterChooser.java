package dev.savegraph.internal.pack;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Chooses the filter of a run from a sample, so that a long run costs no more than a short one. */
public final class FilterChooser {
  private static final int WINDOWS = 16;
  private static final int WINDOW = 32;

  /** Stands for a byte that repeats the one before it in its plane, which costs deflate little. */
  private static final int REPEAT = 256;

  /** Strict, so that every platform chooses the same filters. That of 0 is never needed. */
  private static final double[] LOGARITHMS = new double[WINDOWS * WINDOW + 1];

  static {
    for (int i = 1; i < LOGARITHMS.length; i++) {
      LOGARITHMS[i] = StrictMath.log(i);
    }
  }

  private final long[] values = new long[WINDOWS * WINDOW];
  private final long[] deltas = new long[WINDOWS * WINDOW];
  private final int[] histogram = new int[REPEAT + 1];

  public int choose(PackedRun run, ByteBuffer buffer) {
    int size = Math.min(values.length, run.count - 1);
    long gap = (run.count - 1L - size) / WINDOWS;
    for (int i = 0; i < size; i++) {
      int index = (int) (1 + i + i / WINDOW * gap);
      values[i] = run.get(buffer, index);
      deltas[i] = values[i] - run.get(buffer, index - 1);
    }
    // The margin keeps chance from filtering noise, which takes time and gains nothing.
    return cost(deltas, size, run.width) < 0.97 * cost(values, size, run.width)
        ? PackedRun.FILTER_DELTA
        : PackedRun.FILTER_NONE;
  }

  /** The entropy of the planes of a sample. */
  private double cost(long[] sample, int size, int width) {
    // Most high planes are all zero, and cost nothing.
    long used = 0;
    for (int i = 0; i < size; i++) {
      used |= sample[i];
    }
    double cost = 0;
    for (int shift = 0; shift < 8 * width; shift += 8) {
      if ((used >>> shift & 0xFF) == 0) {
        continue;
      }
      Arrays.fill(histogram, 0);
      int previous = 0;
      for (int i = 0; i < size; i++) {
        int symbol = (int) (sample[i] >>> shift) & 0xFF;
        histogram[symbol == previous ? REPEAT : symbol]++;
        previous = symbol;
      }
      for (int count : histogram) {
        cost += count * (LOGARITHMS[size] - LOGARITHMS[count]);
      }
    }
    return cost;
  }
}
