package dev.savegraph.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.flat.FlatTables;
import dev.savegraph.type.Schema;
import java.nio.ByteBuffer;
import java.util.List;

/** The root table of a file and all that it leads to, with a gap for the graph. */
final class HeadTables {
  final byte[] bytes;
  final int rootTable;
  final int graphGap;

  HeadTables(
      Schema schema, String descriptors, FileSummary summary, List<Loss> untold, boolean isPacked) {
    if (descriptors.length() > Descriptors.MAX_BYTES) {
      throw new LimitException("the descriptors of the types in the save exceed 16 MiB");
    }
    SavedHistory history =
        schema.steps().isEmpty() && schema.addOns().isEmpty() ? null : SavedHistory.of(schema);
    byte[] summaryBytes = summary.toBytes();
    FlatTables tables = new FlatTables();
    FlatBufferBuilder builder = tables.builder;
    int lossString = untold.isEmpty() ? 0 : string(builder, UnreportedLosses.print(untold));
    int descriptorString = string(builder, descriptors);
    int summaryVector = summaryBytes.length == 0 ? 0 : builder.createByteVector(summaryBytes);
    int addOnVector = history == null ? 0 : history.writeAddOns(builder);
    int stepVector = history == null ? 0 : history.writeSteps(builder);
    int nameString = string(builder, schema.name());
    builder.startTable(TableFields.SAVE_LOSSES + 1);
    builder.addOffset(TableFields.SAVE_LOSSES, lossString, 0);
    builder.addOffset(TableFields.SAVE_ADD_ONS, addOnVector, 0);
    builder.addOffset(TableFields.SAVE_STEPS, stepVector, 0);
    graphGap = tables.gap(isPacked ? TableFields.SAVE_PACKED : TableFields.SAVE_GRAPH);
    builder.addInt(
        TableFields.SAVE_SUMMARY_CRC, SaveWriter.crc(summaryBytes, 0, summaryBytes.length), 0);
    builder.addOffset(TableFields.SAVE_SUMMARY, summaryVector, 0);
    builder.addOffset(TableFields.SAVE_DESCRIPTORS, descriptorString, 0);
    builder.addInt(TableFields.SAVE_VERSION, schema.version(), 0);
    builder.addOffset(TableFields.SAVE_SCHEMA, nameString, 0);
    boolean needsFormat2 =
        (history != null && history.needsFormat2()) || Descriptors.hasAnnex(descriptors);
    builder.addShort(TableFields.SAVE_FORMAT, (short) (needsFormat2 ? 2 : 1), 0);
    rootTable = builder.endTable();
    bytes = tables.toBytes();
  }

  static int string(FlatBufferBuilder builder, String ascii) {
    return builder.createString(ByteBuffer.wrap(ascii.getBytes(US_ASCII)));
  }
}
