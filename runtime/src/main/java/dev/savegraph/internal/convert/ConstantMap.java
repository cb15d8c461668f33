package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.EnumDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The current numbers of the constants of one stored enum. */
final class ConstantMap {
  private static final int UNKNOWN = -1;
  private static final int REPLACED = 1 << Character.SIZE;

  /** A table is indexed by number unless it would have more than this many gaps a constant. */
  private static final int MAX_GAPS = 64;

  private final String enumName;

  /** The stored constants in the order of their numbers, and those numbers. */
  private final List<EnumDef.Constant> constants;

  private final int[] oldNumbers;

  /** For each of them its current number, which may be marked as a replacement. */
  private final int[] newNumbers;

  /** Those of them that a {@code removed} line replaces. */
  private final BitSet removed = new BitSet(0);

  private final int @Nullable [] indexByNumber;
  private final boolean changesNothing;

  ConstantMap(EnumDef old, EnumDef now, NameResolver names) {
    enumName = old.name();
    Map<Integer, EnumDef.Constant> byNumber = new TreeMap<>();
    for (EnumDef.Constant constant : old.constants()) {
      byNumber.put(constant.number(), constant);
    }
    constants = new ArrayList<>(byNumber.values());
    oldNumbers = new int[constants.size()];
    newNumbers = new int[constants.size()];
    int highest = constants.get(constants.size() - 1).number();
    indexByNumber = highest / MAX_GAPS <= constants.size() ? new int[highest + 1] : null;
    BitSet taken = new BitSet();
    for (int i = 0; i < oldNumbers.length; i++) {
      String name = constants.get(i).name();
      EnumDef.Constant found = names.constant(now, name);
      oldNumbers[i] = constants.get(i).number();
      if (found == null) {
        newNumbers[i] = UNKNOWN;
      } else if (found.answersTo(name) && !taken.get(found.number())) {
        newNumbers[i] = found.number();
        taken.set(found.number());
      } else {
        // Of two stored constants that are both former names of one, the second counts as replaced.
        newNumbers[i] = found.number() | REPLACED;
        removed.set(i, !found.answersTo(name));
      }
      if (indexByNumber != null) {
        indexByNumber[oldNumbers[i]] = i;
      }
    }
    changesNothing = Arrays.equals(oldNumbers, newNumbers);
  }

  /**
   * Converts a column in place, and notes the rows of unknown constants in {@code lost}.
   *
   * @return whether it had a constant that another replaces
   */
  boolean apply(VectorColumn column, BitSet lost, ConversionReport report) {
    if (changesNothing) {
      return false;
    }
    char[] numbers = (char[]) column.array();
    int marks = 0;
    int[] counts = new int[removed.length()];
    for (int row = 0, rows = column.rows(); row < rows; row++) {
      int index = indexOf(numbers[row]);
      int number = newNumbers[index];
      if (number == UNKNOWN) {
        lost.set(row);
        report.unknown(nameAt(index), 1);
      } else {
        numbers[row] = (char) number;
        marks |= number;
        if (index < counts.length) {
          counts[index]++;
        }
      }
    }
    for (int index = removed.nextSetBit(0); index >= 0; index = removed.nextSetBit(index + 1)) {
      report.removed(nameAt(index), counts[index]);
    }
    return (marks & REPLACED) != 0;
  }

  /** Reports and returns the rows of a stored column that hold unknown constants. */
  BitSet unknownRows(VectorColumn column, ConversionReport report) {
    BitSet unknown = new BitSet(0);
    char[] numbers = (char[]) column.array();
    for (int row = 0; !changesNothing && row < column.rows(); row++) {
      int index = indexOf(numbers[row]);
      if (newNumbers[index] == UNKNOWN) {
        unknown.set(row);
        report.unknown(nameAt(index), 1);
      }
    }
    return unknown;
  }

  private int indexOf(char oldNumber) {
    return indexByNumber != null
        ? indexByNumber[oldNumber]
        : Arrays.binarySearch(oldNumbers, oldNumber);
  }

  private String nameAt(int index) {
    return enumName + "." + constants.get(index).name();
  }
}
