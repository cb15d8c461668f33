package dev.savegraph.internal.file;

import dev.savegraph.internal.flat.FlatTables;
import dev.savegraph.internal.flat.FlatWriter;
import dev.savegraph.internal.pack.FilterChooser;
import dev.savegraph.internal.pack.PackedRun;
import dev.savegraph.internal.pack.RunDeflater;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Compresses a graph, and writes it as the {@code Packed} table. */
final class Packer {
  /** A shorter vector does not repay the 16 bytes that describe a run. */
  private static final int MIN_RUN = 32;

  private final byte[] buffer;
  private final byte[] tableBytes;
  private final int packedTable;
  private final int runsGap;
  private final int dataGap;
  private final List<PackedRun> runs = new ArrayList<>();
  private final int[] filters;
  private final RunDeflater data;
  private final long dataLength;

  Packer(GraphWriter graph) {
    FlatWriter out = new FlatWriter((graph.end(4) + 7) & ~7L, 4);
    List<PackedRun> vectors = out.listVectors();
    graph.write(out, 0);
    buffer = out.bytes();
    for (PackedRun vector : vectors) {
      if (vector.count >= MIN_RUN) {
        runs.add(vector);
      }
    }
    FlatTables tables = new FlatTables();
    tables.builder.startTable(TableFields.PACKED_DATA + 1);
    dataGap = tables.gap(TableFields.PACKED_DATA);
    runsGap = tables.gap(TableFields.PACKED_RUNS);
    tables.builder.addInt(TableFields.PACKED_LENGTH, buffer.length, 0);
    packedTable = tables.builder.endTable();
    tableBytes = tables.toBytes();
    filters = new int[runs.size()];
    try (RunDeflater deflation = new RunDeflater(buffer)) {
      filterInto(deflation);
      dataLength = deflation.deflate();
      data = deflation;
    }
  }

  /** The size of the graph's buffer, once inflated. */
  int length() {
    return buffer.length;
  }

  /** Where the packed graph ends if it is written from this position. */
  long end(long start) {
    long afterRuns =
        FlatWriter.afterVector(start + tableBytes.length, 4, (long) PackedRun.FIELDS * runs.size());
    return FlatWriter.afterVector(afterRuns, 1, dataLength);
  }

  /** Writes the packed graph, and makes a gap lead to it. */
  void write(FlatWriter out, int gap) {
    int end = out.append(tableBytes);
    out.link(gap, end - packedTable);
    ByteBuffer numbers =
        out.numbers.from(out.vector(end - runsGap, 4, PackedRun.FIELDS * runs.size()));
    for (int i = 0; i < filters.length; i++) {
      PackedRun run = runs.get(i);
      numbers.putInt(run.offset).putInt(run.width).putInt(run.count).putInt(filters[i]);
    }
    data.writeTo(out.numbers.from(out.vector(end - dataGap, 1, (int) dataLength)));
  }

  private void filterInto(RunDeflater deflation) {
    ByteBuffer integers = Seal.littleEndian(buffer);
    FilterChooser chooser = new FilterChooser();
    int at = 0;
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
