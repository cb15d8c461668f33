package dev.savegraph.internal.pack;

import java.nio.ByteBuffer;

/**
 * Integers of one width in a packed graph. They are stored in planes: the lowest byte of each, then
 * the second byte of each, and so on, which puts similar bytes side by side for deflate.
 */
public final class PackedRun {
  public static final int FILTER_NONE = 0;
  public static final int FILTER_DELTA = 1;

  /** The numbers that describe one run in a file: offset, width, count and filter. */
  public static final int FIELDS = 4;

  /** Bytes for one call of zlib, during which the JVM may be unable to collect garbage. */
  public static final int CHUNK = 1 << 16;

  public final int offset;
  public final int width;
  public final int count;

  public PackedRun(int offset, int width, int count) {
    this.offset = offset;
    this.width = width;
    this.count = count;
  }

  public int end() {
    return offset + width * count;
  }

  /** Copies one byte of each of {@code n} integers, from integer {@code first} on, to a chunk. */
  void gather(byte[] buffer, int plane, int first, byte[] chunk, int to, int n) {
    int step = width;
    int at = offset + first * step + plane;
    for (int i = 0; i < n; i++) {
      chunk[to + i] = buffer[at + i * step];
    }
  }

  /** The reverse of {@link #gather}. */
  public void scatter(byte[] buffer, int plane, int first, byte[] chunk, int n) {
    int step = width;
    int at = offset + first * step + plane;
    for (int i = 0; i < n; i++) {
      buffer[at + i * step] = chunk[i];
    }
  }

  /** Replaces each integer by its difference from the one before. */
  public void subtract(ByteBuffer buffer) {
    long previous = 0;
    for (int i = 0; i < count; i++) {
      long value = get(buffer, i);
      put(buffer, i, value - previous);
      previous = value;
    }
  }

  /** The reverse of {@link #subtract}. */
  public void accumulate(ByteBuffer buffer) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += get(buffer, i);
      put(buffer, i, sum);
    }
  }

  long get(ByteBuffer buffer, int index) {
    return switch (width) {
      case 1 -> buffer.get(offset + index);
      case 2 -> buffer.getShort(offset + 2 * index);
      case 4 -> buffer.getInt(offset + 4 * index);
      default -> buffer.getLong(offset + 8 * index);
    };
  }

  private void put(ByteBuffer buffer, int index, long value) {
    switch (width) {
      case 1 -> buffer.put(offset + index, (byte) value);
      case 2 -> buffer.putShort(offset + 2 * index, (short) value);
      case 4 -> buffer.putInt(offset + 4 * index, (int) value);
      default -> buffer.putLong(offset + 8 * index, value);
    }
  }
}
