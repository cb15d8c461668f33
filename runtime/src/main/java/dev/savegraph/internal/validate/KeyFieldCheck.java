package dev.savegraph.internal.validate;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.text.Quoting;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Refuses two objects that have the same value in a {@code key} field. */
final class KeyFieldCheck {
  private KeyFieldCheck() {}

  static void check(VectorColumn keys, String[] strings) {
    if (keys.element() != Element.STRING && areDistinctIntegers(keys)) {
      return;
    }
    Set<Object> seen = new HashSet<>(2 * keys.rows());
    for (int row = 0; row < keys.rows(); row++) {
      Object key = keys.keyAt(row, strings);
      if (!seen.add(key)) {
        int first = 0;
        while (!keys.keyAt(first, strings).equals(key)) {
          first++;
        }
        throw new CellFault(keys, row, "repeats the key " + Quoting.value(key) + " of", first);
      }
    }
  }

  private static boolean areDistinctIntegers(VectorColumn keys) {
    Object array = keys.array();
    int rows = keys.rows();
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int row = 0; row < rows; row++) {
      long key = PrimitiveArrays.getLong(array, row);
      least = Math.min(least, key);
      most = Math.max(most, key);
    }
    // Keys mostly come from a counter, and then a bit for each possible key beats sorting.
    long words = (most - least) >>> 6;
    if (words > rows) {
      return areDistinctSorted(array, rows);
    }
    long[] seen = new long[(int) words + 1];
    long repeats = 0;
    for (int row = 0; row < rows; row++) {
      long offset = PrimitiveArrays.getLong(array, row) - least;
      repeats |= seen[(int) (offset >>> 6)] & (1L << offset);
      seen[(int) (offset >>> 6)] |= 1L << offset;
    }
    return repeats == 0;
  }

  private static boolean areDistinctSorted(Object array, int rows) {
    long[] sorted = new long[rows];
    for (int row = 0; row < rows; row++) {
      sorted[row] = PrimitiveArrays.getLong(array, row);
    }
    Arrays.sort(sorted);
    for (int row = 1; row < rows; row++) {
      if (sorted[row] == sorted[row - 1]) {
        return false;
      }
    }
    return true;
  }
}
