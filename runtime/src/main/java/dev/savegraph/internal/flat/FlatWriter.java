package dev.savegraph.internal.flat;

import dev.savegraph.error.LimitException;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.pack.PackedRun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills a FlatBuffer of a known size from its start: with {@link FlatTables}, and with the vectors
 * that their gaps lead to. A position is an index into the array.
 */
public final class FlatWriter {
  public final VectorBytes numbers;
  private final byte[] bytes;
  private int at;
  private @Nullable List<PackedRun> vectors;

  /** Leaves the bytes before {@code start} to the caller. */
  public FlatWriter(long size, int start) {
    bytes = new byte[checkedSize(size)];
    numbers = new VectorBytes(bytes);
    at = start;
  }

  public static int checkedSize(long size) {
    if (size > FileBytes.MAX_BYTES) {
      throw new LimitException("the save would have " + size + " bytes; the limit is 2 GiB");
    }
    return (int) size;
  }

  /** Where the next part may start, after a vector that is written from this position. */
  public static long afterVector(long position, int width, long count) {
    return (startOfVector(position, width) + 4 + count * width + 3) & ~3L;
  }

  /** Elements of eight bytes are aligned, and the length comes just before them. */
  private static long startOfVector(long position, int width) {
    return width == 8 ? position | 4 : position;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** A list to which the vectors that are written from now on are added, for packing. */
  public List<PackedRun> listVectors() {
    vectors = new ArrayList<>();
    return vectors;
  }

  /** Copies bytes whose length is a multiple of four, and returns the position of their end. */
  public int append(byte[] part) {
    System.arraycopy(part, 0, bytes, at, part.length);
    at += part.length;
    return at;
  }

  public void put(int position, int value) {
    VectorBytes.putInt(bytes, position, value);
  }

  /** Fills a gap with the offset to a later position. */
  public void link(int gap, int target) {
    put(gap, target - gap);
  }

  /** Makes a gap lead to a new vector, and returns where the caller is to put the elements. */
  public int vector(int gap, int width, int count) {
    int start = (int) startOfVector(at, width);
    at = (int) afterVector(at, width, count);
    link(gap, start);
    put(start, count);
    if (vectors != null) {
      vectors.add(new PackedRun(start + 4, width, count));
    }
    return start + 4;
  }

  public void write(int gap, VectorColumn column) {
    numbers.put(column, vector(gap, column.element().width(), column.rows()));
  }
}
