package dev.savegraph.tools.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.VectorColumn;
import java.util.BitSet;

/** Counts the bytes of each string in the pool for the first cell that is asked about it. */
final class StringSizes {
  /** The offset of a string in the pool, its length and its NUL. */
  private static final int OVERHEAD = 9;

  private final String[] strings;
  private final BitSet counted = new BitSet();

  StringSizes(ColumnGraph graph) {
    strings = graph.strings();
  }

  /** The bytes of the string in a cell; 0 if it holds none, or one that was counted. */
  long firstUse(VectorColumn vector, int row) {
    int index = vector.element() == Element.STRING ? vector.ints()[row] : 0;
    if (index == 0 || counted.get(index)) {
      return 0;
    }
    counted.set(index);
    return (long) OVERHEAD + strings[index].getBytes(UTF_8).length;
  }
}
