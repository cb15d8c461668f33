package dev.savegraph.internal.file;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.savegraph.error.LimitException;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.io.FileBytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stock builder over an array that is large enough from the start, so that it never grows. Each
 * {@code bound} is the most that the method of the same subject can write.
 */
final class FlatWriter {

  /** A vector's length and the padding that aligns it. */
  static final int VECTOR_OVERHEAD = 12;

  final FlatBufferBuilder builder;
  private final byte[] bytes;
  private @Nullable List<PackedRun> vectors;

  FlatWriter(long bound) {
    bytes = new byte[checkedSize((bound + 7) & ~7L)];
    builder = new FlatBufferBuilder(Seal.littleEndian(bytes));
  }

  static int checkedSize(long size) {
    if (size > FileBytes.MAX_BYTES) {
      throw new LimitException("the save would have " + size + " bytes; the limit is 2 GiB");
    }
    return (int) size;
  }

  /** The whole array. The builder fills it from the end. */
  byte[] bytes() {
    return bytes;
  }

  /** The index in {@link #bytes} of what the builder knows by this offset. */
  int position(int offset) {
    return bytes.length - offset;
  }

  /** A list to which the vectors that are written from now on are added, for packing. */
  List<PackedRun> listVectors() {
    vectors = new ArrayList<>();
    return vectors;
  }

  /** Ends a vector of numbers. */
  int endVector(int width, int count) {
    int vector = builder.endVector();
    if (vectors != null) {
      vectors.add(new PackedRun(position(vector) + 4, width, count));
    }
    return vector;
  }

  static long tableBound(int fields, int highestSlot) {
    return 14L + 4L * fields + 2L * highestSlot;
  }

  static long bound(Column column) {
    if (column instanceof VectorColumn vector) {
      return VECTOR_OVERHEAD + (long) vector.rows() * vector.element().width();
    }
    TableColumn table = (TableColumn) column;
    return bound(table.layout(), table.children());
  }

  static long bound(Layout.Table layout, Column[] children) {
    long bound = tableBound(children.length, highestSlot(layout));
    for (Column child : children) {
      bound += bound(child);
    }
    return bound;
  }

  int write(Column column) {
    if (column instanceof VectorColumn vector) {
      int width = vector.element().width();
      VectorBytes.put(vector, builder.createUnintializedVector(width, vector.rows(), width));
      return endVector(width, vector.rows());
    }
    TableColumn table = (TableColumn) column;
    startTable(table.layout(), table.children());
    return builder.endTable();
  }

  /** Writes the children and leaves their table open, with slots 0 and 1 at least. */
  void startTable(Layout.Table layout, Column[] children) {
    int[] offsets = new int[children.length];
    for (int i = offsets.length - 1; i >= 0; i--) {
      offsets[i] = write(children[i]);
    }
    List<Layout.Child> fields = layout.children();
    builder.startTable(highestSlot(layout) + 1);
    for (int i = offsets.length - 1; i >= 0; i--) {
      builder.addOffset(fields.get(i).slot(), offsets[i], 0);
    }
  }

  /** Writes a table that has these offsets as its fields. At least one is not 0. */
  static int table(FlatBufferBuilder builder, int[] offsets) {
    int slots = offsets.length;
    while (offsets[slots - 1] == 0) {
      slots--;
    }
    builder.startTable(slots);
    for (int slot = slots - 1; slot >= 0; slot--) {
      builder.addOffset(slot, offsets[slot], 0);
    }
    return builder.endTable();
  }

  private static int highestSlot(Layout.Table layout) {
    int highest = 1;
    for (int i = 0; i < layout.children().size(); i++) {
      highest = Math.max(highest, layout.children().get(i).slot());
    }
    return highest;
  }
}
