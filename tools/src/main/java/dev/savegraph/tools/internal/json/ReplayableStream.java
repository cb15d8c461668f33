package dev.savegraph.tools.internal.json;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Enumeration;

/**
 * Keeps what it reads from a stream, so that a pipe can be read twice. It never closes that stream.
 */
final class ReplayableStream extends InputStream {
  private final InputStream source;
  private final Deque<byte[]> chunks = new ArrayDeque<>();

  ReplayableStream(InputStream source) {
    this.source = source;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int from, int length) throws IOException {
    int count = source.read(buffer, from, length);
    if (count > 0) {
      chunks.add(Arrays.copyOfRange(buffer, from, from + count));
    }
    return count;
  }

  /** What was read, once more. It frees each part that has been read. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
  InputStream replay() {
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          @Override
          public boolean hasMoreElements() {
            return !chunks.isEmpty();
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(chunks.remove());
          }
        });
  }
}
