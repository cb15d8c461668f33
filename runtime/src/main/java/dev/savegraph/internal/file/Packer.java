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
  private final List<PackedRun> runs = new ArrayList<>();
  private final int[] filters;
  private final RunDeflater data;
  private final long dataLength;

  Packer(GraphWriter graph) {
    FlatWriter frame = new FlatWriter(graph.bound() + 16);
    List<PackedRun> vectors = frame.listVectors();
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
    try (RunDeflater deflation = new RunDeflater(buffer)) {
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
    long runBytes = 4L * PackedRun.FIELDS * runs.size();
    return FlatWriter.tableBound(3, 3) + 2 * FlatWriter.VECTOR_OVERHEAD + runBytes + dataLength;
  }

  int write(FlatWriter frame) {
    FlatBufferBuilder builder = frame.builder;
    data.writeTo(builder.createUnintializedVector(1, (int) dataLength, 1));
    int dataVector = builder.endVector();
    ByteBuffer out = builder.createUnintializedVector(4, PackedRun.FIELDS * runs.size(), 4);
    for (int i = 0; i < filters.length; i++) {
      PackedRun run = runs.get(i);
      out.putInt(run.offset - start).putInt(run.width).putInt(run.count).putInt(filters[i]);
    }
    int runVector = builder.endVector();
    builder.startTable(TableFields.PACKED_DATA + 1);
    builder.addOffset(TableFields.PACKED_DATA, dataVector, 0);
    builder.addOffset(TableFields.PACKED_RUNS, runVector, 0);
    builder.addInt(TableFields.PACKED_LENGTH, length(), 0);
    return builder.endTable();
  }

  private void filterInto(RunDeflater deflation) {
    ByteBuffer integers = Seal.littleEndian(buffer);
    FilterChooser chooser = new FilterChooser();
    int at = start;
    for (int i = 0; i < filters.length; i++) {
      PackedRun run = runs.get(i);
      filters[i] = chooser.choose(run, integers);
      if (filters[i] == PackedRun.FILTER_DELTA) {
        run.subtract(integers);
      }
      deflation.add(new PackedRun(at, 1, run.offset - at));
      deflation.add(run);
      at = run.end();
    }
    deflation.add(new PackedRun(at, 1, buffer.length - at));
  }
}
