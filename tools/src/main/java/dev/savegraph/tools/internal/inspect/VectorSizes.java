package dev.savegraph.tools.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.VectorColumn;
import java.util.BitSet;

/**
 * Counts the bytes of vectors. A string of the pool counts for the first cell that is asked about.
 */
final class VectorSizes {
  /** The offset of a string in the pool, its length and its NUL. */
  private static final int OVERHEAD = 9;

  private final String[] strings;
  private final BitSet counted = new BitSet();

  VectorSizes(ColumnGraph graph) {
    strings = graph.strings();
  }

  /** The bytes of the rows from {@code from} up to {@code to}, and of the strings that are new. */
  long bytesOf(VectorColumn vector, int from, int to) {
    long bytes = (long) (to - from) * vector.element().width();
    for (int row = from; vector.element() == Element.STRING && row < to; row++) {
      int index = vector.ints()[row];
      if (index != 0 && !counted.get(index)) {
        counted.set(index);
        bytes += (long) OVERHEAD + strings[index].getBytes(UTF_8).length;
      }
    }
    return bytes;
  }
}
