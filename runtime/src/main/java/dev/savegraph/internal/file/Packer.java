package dev.savegraph.internal.file;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Compresses a graph, and writes it as the {@code Packed} table. */
final class Packer {
  /** A shorter vector does not repay the 16 bytes that describe a run. */
  private static final int MIN_RUN = 32;

  private final byte[] buffer;
  private final int start;
  private final List<Run> runs = new ArrayList<>();
  private final int[] filters;
  private final Deflation data;
  private final long dataLength;

  Packer(GraphWriter graph) {
    Frame frame = new Frame(graph.bound() + 16);
    List<Run> vectors = frame.listVectors();
    frame.builder.finish(graph.write(frame));
    buffer = frame.bytes();
    start = frame.position(frame.builder.offset());
    // The builder works from the end, so it has listed the vectors in descending order.
    for (int i = vectors.size() - 1; i >= 0; i--) {
      if (vectors.get(i).count >= MIN_RUN) {
        runs.add(vectors.get(i));
      }
    }
    filters = new int[runs.size()];
    try (Deflation deflation = new Deflation(buffer)) {
      filterInto(deflation);
      dataLength = deflation.deflate();
      data = deflation;
    }
  }

  /** The size of the graph's buffer, once inflated. */
  int length() {
    return buffer.length - start;
  }

  long bound() {
    long runBytes = 4L * Run.FIELDS * runs.size();
    return Frame.tableBound(3, 3) + 2 * Frame.VECTOR_OVERHEAD + runBytes + dataLength;
  }

  int write(Frame frame) {
    FlatBufferBuilder builder = frame.builder;
    data.writeTo(builder.createUnintializedVector(1, (int) dataLength, 1));
    int dataVector = builder.endVector();
    ByteBuffer out = builder.createUnintializedVector(4, Run.FIELDS * runs.size(), 4);
    for (int i = 0; i < filters.length; i++) {
      Run run = runs.get(i);
      out.putInt(run.offset - start).putInt(run.width).putInt(run.count).putInt(filters[i]);
    }
    int runVector = builder.endVector();
    builder.startTable(Slots.PACKED_DATA + 1);
    builder.addOffset(Slots.PACKED_DATA, dataVector, 0);
    builder.addOffset(Slots.PACKED_RUNS, runVector, 0);
    builder.addInt(Slots.PACKED_LENGTH, length(), 0);
    return builder.endTable();
  }

  private void filterInto(Deflation deflation) {
    ByteBuffer integers = Seal.littleEndian(buffer);
    Filters chooser = new Filters();
    int at = start;
    for (int i = 0; i < filters.length; i++) {
      Run run = runs.get(i);
      filters[i] = chooser.choose(run, integers);
      if (filters[i] == Run.FILTER_DELTA) {
        run.subtract(integers);
      }
      deflation.add(new Run(at, 1, run.offset - at));
      deflation.add(run);
      at = run.end();
    }
    deflation.add(new Run(at, 1, buffer.length - at));
  }
}
