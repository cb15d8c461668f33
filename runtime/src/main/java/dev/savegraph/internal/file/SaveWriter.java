package dev.savegraph.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.savegraph.error.LimitException;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.validate.LongKeyCost;
import dev.savegraph.type.Schema;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Turns a valid graph into the bytes of a sealed file, with the steps and add-ons of its schema.
 * The descriptors must leave out the side fields that {@link SideColumns} does.
 */
public final class SaveWriter {
  /** Unused room is left in a file, to save copying it, if it is less than this part of it. */
  private static final int WASTE_RATIO = 64;

  private final ColumnGraph graph;
  private final String descriptors;
  private final byte[] summaryBytes;
  private final @Nullable History history;
  private final long headBound;

  private SaveWriter(ColumnGraph graph, String descriptors, FileSummary summary) {
    if (descriptors.length() > Descriptors.MAX_BYTES) {
      throw new LimitException("the descriptors of the types in the save exceed 16 MiB");
    }
    this.graph = graph;
    this.descriptors = descriptors;
    summaryBytes = summary.toBytes();
    Schema schema = graph.schema();
    history = schema.steps().isEmpty() && schema.addOns().isEmpty() ? null : History.of(schema);
    headBound =
        Seal.HEADER_BYTES
            + FlatWriter.tableBound(TableFields.SAVE_PACKED, TableFields.SAVE_PACKED)
            + 3L * FlatWriter.VECTOR_OVERHEAD
            + descriptors.length()
            + schema.name().length()
            + (history == null ? 0 : history.bound())
            + summaryBytes.length;
  }

  /** Refuses a graph that a load under the same limit of memory would refuse. */
  public static byte[] write(
      ColumnGraph graph, String descriptors, FileSummary summary, boolean packs, long memoryLimit) {
    Budget budget = new Budget(memoryLimit);
    LongKeyCost.charge(graph, budget);
    return packs
        ? writePacked(graph, descriptors, summary, budget)
        : write(graph, descriptors, summary, budget);
  }

  /** Charges {@code budget} for the columns and objects, as a load will. */
  public static byte[] write(
      ColumnGraph graph, String descriptors, FileSummary summary, Budget budget) {
    SaveWriter writer = new SaveWriter(graph, descriptors, summary);
    GraphWriter graphWriter = new GraphWriter(graph);
    long bound = writer.headBound + graphWriter.bound() + Seal.TRAILER_BYTES;
    writer.chargeGraph(budget);
    SaveFile.chargeColumns(budget, bound + 8);
    FlatWriter frame = startFile(bound);
    return writer.finish(frame, TableFields.SAVE_GRAPH, graphWriter.write(frame));
  }

  /** The same, with the graph compressed. */
  public static byte[] writePacked(
      ColumnGraph graph, String descriptors, FileSummary summary, Budget budget) {
    SaveWriter writer = new SaveWriter(graph, descriptors, summary);
    writer.chargeGraph(budget);
    Packer packer = new Packer(new GraphWriter(graph));
    long bound = writer.headBound + packer.bound() + Seal.TRAILER_BYTES;
    Unpacker.charge(budget, bound + 8, packer.length());
    FlatWriter frame = startFile(bound);
    return writer.finish(frame, TableFields.SAVE_PACKED, packer.write(frame));
  }

  private void chargeGraph(Budget budget) {
    Descriptors.requireRoom(descriptors, budget);
    budget.chargeStrings((long) graph.strings().length + graph.outside().size());
    budget.chargeObjects(graph);
  }

  private static FlatWriter startFile(long bound) {
    FlatWriter frame = new FlatWriter(bound);
    frame.builder.pad(Seal.TRAILER_BYTES);
    return frame;
  }

  /** Writes all that comes before the graph's table, which goes into the given slot of the root. */
  private byte[] finish(FlatWriter frame, int graphSlot, int graphTable) {
    FlatBufferBuilder builder = frame.builder;
    int spare = (int) (frame.position(builder.offset()) - headBound);
    boolean inPlace = spare < frame.bytes().length / WASTE_RATIO;
    builder.pad(inPlace ? Math.max(0, spare) : 0);

    int descriptorString = string(builder, descriptors);
    int summaryVector = summaryBytes.length == 0 ? 0 : builder.createByteVector(summaryBytes);
    int addOnVector = history == null ? 0 : history.writeAddOns(builder);
    int stepVector = history == null ? 0 : history.writeSteps(builder);
    int nameString = string(builder, graph.schema().name());
    builder.startTable(TableFields.SAVE_ADD_ONS + 1);
    builder.addOffset(TableFields.SAVE_ADD_ONS, addOnVector, 0);
    builder.addOffset(TableFields.SAVE_STEPS, stepVector, 0);
    builder.addOffset(graphSlot, graphTable, 0);
    builder.addInt(TableFields.SAVE_SUMMARY_CRC, crc(summaryBytes, 0, summaryBytes.length), 0);
    builder.addOffset(TableFields.SAVE_SUMMARY, summaryVector, 0);
    builder.addOffset(TableFields.SAVE_DESCRIPTORS, descriptorString, 0);
    builder.addInt(TableFields.SAVE_VERSION, graph.schema().version(), 0);
    builder.addOffset(TableFields.SAVE_SCHEMA, nameString, 0);
    // No other table has a 16-bit field, so the builder cannot reuse a vtable from the far end.
    builder.addShort(TableFields.SAVE_FORMAT, lowestFormat(), 0);
    int root = builder.endTable();

    byte[] file = frame.bytes();
    if (!inPlace) {
      int used = builder.offset();
      file = new byte[Seal.HEADER_BYTES + ((used + 7) & ~7)];
      System.arraycopy(frame.bytes(), frame.position(used), file, file.length - used, used);
    }
    Seal.apply(file, file.length - root);
    return file;
  }

  private short lowestFormat() {
    boolean needs2 =
        (history != null && history.needsFormat2()) || Descriptors.hasAnnex(descriptors);
    return (short) (needs2 ? 2 : 1);
  }

  static int crc(byte[] bytes, int from, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }

  static int string(FlatBufferBuilder builder, String ascii) {
    return builder.createString(ByteBuffer.wrap(ascii.getBytes(US_ASCII)));
  }
}
