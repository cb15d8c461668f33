package dev.savegraph.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.internal.flat.FlatWriter;
import dev.savegraph.internal.flat.VectorBytes;
import dev.savegraph.internal.io.FileBytes;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;

/**
 * Lays strings end to end as FlatBuffers stores them. Unlike {@code String.getBytes}, the JDK's
 * encoder leaves no garbage, and tells of half a surrogate pair. One thread uses each instance.
 */
final class StringEncoder {
  /** A longer string is encoded in parts. */
  private static final int MOST_CHARS = 1 << 13;

  /** Before the bytes comes their number, and after them a NUL and zeros up to a multiple of 4. */
  private static final int AROUND = 8;

  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private CharBuffer in = CharBuffer.allocate(32);
  private ByteBuffer out = ByteBuffer.allocate(256);

  /** Where the next string starts. */
  int size;

  /** The most bytes that any string has had. */
  int longest;

  void clear() {
    size = 0;
    longest = 0;
  }

  /** Adds a string, unless it has half a surrogate pair. */
  boolean add(String text) {
    int length = text.length();
    int end = size + 4;
    int from = 0;
    do {
      int count = Math.min(length - from, MOST_CHARS);
      if (count > in.capacity() || 3 * count + AROUND > out.capacity() - end) {
        grow(count, end);
      }
      text.getChars(from, from + count, in.array(), 0);
      // Android has these methods only on Buffer.
      ((Buffer) in).limit(count).position(0);
      ((Buffer) out).position(end);
      // A part that is not the last may end inside a pair, and then its last char stays unread.
      if (encoder.reset().encode(in, out, from + count == length).isError()) {
        return false;
      }
      from += in.position();
      end = out.position();
    } while (from < length);
    byte[] bytes = out.array();
    VectorBytes.putInt(bytes, size, end - size - 4);
    VectorBytes.putInt(bytes, end, 0);
    longest = Math.max(longest, end - size - 4);
    size = (end + 4) & ~3;
    return true;
  }

  private void grow(int chars, int used) {
    if (chars > in.capacity()) {
      in = CharBuffer.allocate(Math.min(MOST_CHARS, 2 * chars));
    }
    int needed = FlatWriter.checkedSize(used + 3L * chars + AROUND);
    if (needed > out.capacity()) {
      long ample = (needed < 1 << 16 ? 4L : 2L) * needed;
      out = ByteBuffer.wrap(Arrays.copyOf(out.array(), (int) Math.min(FileBytes.MAX_BYTES, ample)));
    }
  }

  /** The strings so far, as they lie in a file. */
  byte[] toBytes() {
    return Arrays.copyOf(out.array(), size);
  }
}
