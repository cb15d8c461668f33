package dev.savegraph.integration.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** The outer layers of a file, made as docs/format.md says and without any check of the content. */
final class Envelope {
  private static final byte[] MARKER = "SAVGseal".getBytes(US_ASCII);
  private static final byte[] TRAILER = "SAVG.end".getBytes(US_ASCII);
  private static final int SCHEMA = 1;
  private static final int VERSION = 2;
  private static final int DESCRIPTORS = 3;
  private static final int SUMMARY = 4;
  private static final int SUMMARY_CRC = 5;
  private static final int GRAPH = 6;
  private static final int PACKED = 7;

  private Envelope() {}

  static ByteBuffer numbers(byte[] file) {
    return ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A copy whose length, checksums and trailer are right, if it has the marker of a seal. */
  static byte[] resealed(byte[] original) {
    byte[] file = original.clone();
    if (file.length < 32 || !Arrays.equals(file, 8, 16, MARKER, 0, 8)) {
      return file;
    }
    ByteBuffer numbers = numbers(file).putInt(16, file.length).put(file.length - 8, TRAILER);
    resumSummary(file);
    CRC32 crc = new CRC32();
    crc.update(file, 0, 20);
    crc.update(file, 24, file.length - 24);
    numbers.putInt(20, (int) crc.getValue());
    return file;
  }

  private static void resumSummary(byte[] file) {
    try {
      ByteBuffer numbers = numbers(file);
      int root = numbers.getInt(0);
      if (field(file, root, SUMMARY) != root && field(file, root, SUMMARY_CRC) != root) {
        int summary = child(file, root, SUMMARY);
        CRC32 crc = new CRC32();
        crc.update(file, summary + 4, numbers.getInt(summary));
        numbers.putInt(field(file, root, SUMMARY_CRC), (int) crc.getValue());
      }
    } catch (IndexOutOfBoundsException expected) {
      // The file has no summary that a reader could find.
    }
  }

  /** Where a field of a table is; the table itself if it lacks the field. */
  static int field(byte[] file, int table, int slot) {
    ByteBuffer numbers = numbers(file);
    int vtable = table - numbers.getInt(table);
    boolean isListed = 4 + 2 * slot < numbers.getChar(vtable);
    return table + (isListed ? numbers.getChar(vtable + 4 + 2 * slot) : 0);
  }

  static int child(byte[] file, int table, int slot) {
    int field = field(file, table, slot);
    return field + numbers(file).getInt(field);
  }

  /** Where the graph of a plain save is. */
  static int graph(byte[] file) {
    return child(file, numbers(file).getInt(0), GRAPH);
  }

  /** The graph of a plain save, as a FlatBuffer of its own. */
  static byte[] graphBuffer(byte[] file) {
    int start = child(file, numbers(file).getInt(0), DESCRIPTORS);
    start = (start + numbers(file).getInt(start)) & ~7;
    byte[] buffer = Arrays.copyOfRange(file, start, file.length);
    numbers(buffer).putInt(0, graph(file) - start);
    return buffer;
  }

  /** An unsealed file that holds a graph's buffer as it is. */
  static byte[] plain(String schema, int version, String descriptors, byte[] graph) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int table = builder.createByteVector(graph) - 4 - numbers(graph).getInt(0);
    return finish(builder, schema, version, descriptors, GRAPH, table);
  }

  /** An unsealed file with deflated data that is said to inflate to {@code length} bytes. */
  static byte[] packed(String schema, int version, String descriptors, byte[] data, int length) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int vector = builder.createByteVector(data);
    builder.startVector(4, 4, 4);
    for (int number : new int[] {0, 1, 4, 0}) { // Backwards: a run of one integer.
      builder.addInt(number);
    }
    int runs = builder.endVector();
    builder.startTable(3);
    builder.addInt(0, length, 0);
    builder.addOffset(1, runs, 0);
    builder.addOffset(2, vector, 0);
    return finish(builder, schema, version, descriptors, PACKED, builder.endTable());
  }

  /** Raw deflate in blocks that can be repeated, if it is not the {@code last} part of a stream. */
  static byte[] deflate(byte[] bytes, int level, boolean last) {
    Deflater deflater = new Deflater(level, true);
    deflater.setInput(bytes);
    if (last) {
      deflater.finish();
    }
    byte[] out = new byte[2 * bytes.length + 64];
    int length = deflater.deflate(out, 0, out.length, Deflater.FULL_FLUSH);
    deflater.end();
    return Arrays.copyOf(out, length);
  }

  private static byte[] finish(
      FlatBufferBuilder builder,
      String schema,
      int version,
      String descriptors,
      int slot,
      int table) {
    int text = builder.createString(descriptors);
    int name = builder.createString(schema);
    builder.startTable(PACKED + 1);
    builder.addOffset(slot, table, 0);
    builder.addOffset(DESCRIPTORS, text, 0);
    builder.addInt(VERSION, version, 0);
    builder.addOffset(SCHEMA, name, 0);
    builder.addShort(0, (short) 1, 0);
    builder.finish(builder.endTable(), "SAVG");
    return builder.sizedByteArray();
  }
}
