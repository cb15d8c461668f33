package dev.savegraph.internal.file;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.flat.VectorBytes;
import dev.savegraph.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The part of reading a graph that grows with its size: copying each vector into its column,
 * decoding the strings, and computing the checksum. Two threads may share it.
 */
final class GraphContent extends SharedJobs {
  private final FlatReader in;
  private final VectorBytes numbers;
  private VectorColumn[] vectors = new VectorColumn[32];
  private int[] positions = new int[vectors.length];
  private int count;
  private @Nullable DecodedStrings strings;

  GraphContent(FlatReader in) {
    this.in = in;
    numbers = new VectorBytes(in.bytes());
  }

  /**
   * The column of the vector at a position. It knows its rows, but has no values before {@link
   * #read}.
   */
  VectorColumn locate(Layout.Vector layout, int position) {
    int width = layout.element().width();
    int rows = in.vectorLength(position, width);
    in.claim(4L + (long) rows * width);
    if (count == vectors.length) {
      vectors = Arrays.copyOf(vectors, 4 * count);
      positions = Arrays.copyOf(positions, vectors.length);
    }
    VectorColumn column = new VectorColumn(layout);
    column.setRows(rows);
    vectors[count] = column;
    positions[count++] = position + 4;
    return column;
  }

  /** How many vectors have been located. */
  int count() {
    return count;
  }

  /** The last number of the vector of ends that was located at this count, or 0 if it has none. */
  int lastInt(int vector) {
    int rows = vectors[vector].rows();
    return rows == 0 ? 0 : in.int32(positions[vector] + 4 * (rows - 1));
  }

  /** Fills the columns and the pool. {@code checksSeal} says that the buffer is a sealed file. */
  void read(@Nullable DecodedStrings pool, boolean checksSeal) {
    strings = pool;
    // The second thread starts from the end, and so with the checksum, which is the longest job.
    int jobs = count + (pool == null ? 0 : pool.batches()) + (checksSeal ? 1 : 0);
    runAll(jobs, in.length() / 128 + (pool == null ? 0 : pool.size / 16));
  }

  @Override
  protected void run(int job, boolean onSecondThread) {
    if (job < count) {
      copy(vectors[job], positions[job], onSecondThread ? new VectorBytes(in.bytes()) : numbers);
    } else if (strings != null && job - count < strings.batches()) {
      strings.decode(job - count);
    } else {
      Seal.checkContent(in.bytes());
    }
  }

  private static void copy(VectorColumn column, int position, VectorBytes from) {
    Object values = from.get(column.element(), column.rows(), position);
    if (column.element() == Element.END) {
      checkEnds((int[]) values, column.layout().type());
    }
    column.setArray(values, column.rows());
  }

  private static void checkEnds(int[] ends, Type type) {
    int steps = ends.length == 0 ? 0 : ends[0];
    for (int i = 1; i < ends.length; i++) {
      steps |= (ends[i] - ends[i - 1]) | (ends[i] & Integer.MIN_VALUE);
    }
    if (steps < 0 || (steps > 1 && type instanceof Type.Maybe)) {
      throw FlatReader.damaged("the ends of a column of " + type + " are out of order");
    }
  }
}
