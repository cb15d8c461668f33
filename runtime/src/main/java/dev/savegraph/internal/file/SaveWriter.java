package dev.savegraph.internal.file;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.flat.FlatWriter;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.validate.LongKeyCost;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Turns a valid graph into the bytes of a sealed file, with the steps and add-ons of its schema.
 * The descriptors must leave out the side fields that {@link UsedSideFields} does.
 */
public final class SaveWriter {
  private final ColumnGraph graph;
  private final String descriptors;
  private final HeadTables head;
  private final GraphWriter body;
  private final boolean packs;

  /**
   * What a file shares with every other that has the same classes and descriptors.
   *
   * @param head one without a summary for a plain graph, if the file had that
   */
  record Template(String descriptors, GraphTables tables, @Nullable HeadTables head) {}

  private SaveWriter(
      ColumnGraph graph,
      String descriptors,
      FileSummary summary,
      List<Loss> untold,
      boolean packs,
      @Nullable Template known,
      @Nullable EarlyStrings early) {
    this.graph = graph;
    this.descriptors = descriptors;
    this.packs = packs;
    HeadTables usual = known == null || packs || !summary.isEmpty() ? null : known.head;
    head =
        usual != null ? usual : new HeadTables(graph.schema(), descriptors, summary, untold, packs);
    body = new GraphWriter(graph, known == null ? null : known.tables, early);
  }

  /**
   * Refuses a graph that a load under the same limit of memory would refuse.
   *
   * @param untold the losses that the file lists for a later load to report
   */
  public static byte[] write(
      ColumnGraph graph,
      String descriptors,
      FileSummary summary,
      List<Loss> untold,
      boolean packs,
      long memoryLimit) {
    return new SaveWriter(graph, descriptors, summary, untold, packs, null, null)
        .writeWithin(memoryLimit);
  }

  /** The same for a graph of a cache's schema. Most have the tables of the one before. */
  public static byte[] write(
      ColumnGraph graph,
      @Nullable EarlyStrings early,
      DescriptorCache cache,
      FileSummary summary,
      boolean packs,
      long memoryLimit) {
    Template last = cache.template;
    boolean fits = last != null && last.tables.fit(graph);
    String descriptors =
        last != null && fits && last.tables.decideDescriptors()
            ? last.descriptors
            : cache.describe(graph);
    Template known = last != null && fits && descriptors.equals(last.descriptors) ? last : null;
    SaveWriter writer = new SaveWriter(graph, descriptors, summary, List.of(), packs, known, early);
    HeadTables usual = packs || !summary.isEmpty() ? null : writer.head;
    if (known == null
        || known.tables != writer.body.tables
        || (usual != null && known.head == null)) {
      cache.remember(new Template(descriptors, writer.body.tables, usual));
    }
    return writer.writeWithin(memoryLimit);
  }

  private byte[] writeWithin(long memoryLimit) {
    Budget budget = new Budget(memoryLimit);
    if (body.strings.longest() > LongKeyCost.LONG) {
      LongKeyCost.charge(graph, budget);
    }
    Descriptors.requireRoom(descriptors, budget);
    budget.chargeStrings((long) graph.strings().length + graph.outside().size());
    budget.chargeObjects(graph);
    Packer packer = packs ? new Packer(body) : null;
    int start = Seal.HEADER_BYTES + head.bytes.length;
    long end = packer == null ? body.end(start) : packer.end(start);
    long size = ((end + 7) & ~7L) + Seal.TRAILER_BYTES;
    if (packer == null) {
      SaveFile.chargeColumns(budget, size);
    } else {
      Unpacker.charge(budget, size, packer.length());
    }
    FlatWriter out = new FlatWriter(size, Seal.HEADER_BYTES);
    out.append(head.bytes);
    if (packer == null) {
      body.write(out, start - head.graphGap);
    } else {
      packer.write(out, start - head.graphGap);
    }
    Seal.apply(out.bytes(), start - head.rootTable);
    return out.bytes();
  }

  static int crc(byte[] bytes, int from, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }
}
