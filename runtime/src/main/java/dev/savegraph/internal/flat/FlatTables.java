package dev.savegraph.internal.flat;

import com.google.flatbuffers.FlatBufferBuilder;
import java.util.Arrays;

/**
 * Tables from the stock builder, with gaps for what differs from one file to the next. A place in
 * them is known by its distance from their end, as the builder counts.
 */
public final class FlatTables {
  public final FlatBufferBuilder builder = new FlatBufferBuilder(512);

  /** Adds a field of four bytes to the open table, and returns its place. */
  public int gap(int slot) {
    builder.addInt(slot, 1, 0);
    return builder.offset();
  }

  /** Writes a table that has these offsets as its fields. At least one is not 0. */
  public int table(int[] offsets) {
    start(offsets);
    return builder.endTable();
  }

  /** The same, but leaves the table open. */
  public void start(int[] offsets) {
    int slots = offsets.length;
    while (offsets[slots - 1] == 0) {
      slots--;
    }
    builder.startTable(slots);
    for (int slot = slots - 1; slot >= 0; slot--) {
      builder.addOffset(slot, offsets[slot], 0);
    }
  }

  /** All that has been built. Its length is a multiple of four. */
  public byte[] toBytes() {
    builder.finish(builder.offset());
    byte[] finished = builder.sizedByteArray();
    // The builder gives its bytes only behind the offset of a root, which these do not need.
    return Arrays.copyOfRange(finished, 4, finished.length);
  }
}
