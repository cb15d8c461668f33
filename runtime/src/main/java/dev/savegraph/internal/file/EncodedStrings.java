package dev.savegraph.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.memory.Prefetch;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Strings as UTF-8, on their way to being a {@code [string]}. */
final class EncodedStrings extends SharedJobs {
  static final int BATCH = 256;

  /** Keeps what {@link Prefetch} returns. */
  long prefetched;

  private final String[] strings;

  /** The strings of each batch as they lie in the file. */
  private final byte[][] batches;

  /** Where each string starts within its batch. */
  private final int[] starts;

  private final boolean[] hasInexact;
  private long size;
  private @Nullable TableColumn exact;

  private EncodedStrings(String[] strings) {
    this.strings = strings;
    batches = new byte[batches(strings.length)][];
    starts = new int[strings.length];
    hasInexact = new boolean[batches.length];
  }

  static EncodedStrings of(String[] strings) {
    EncodedStrings encoded = new EncodedStrings(strings);
    int count = encoded.batches.length;
    long sample = count > 1 ? Prefetch.characters(strings, 0, BATCH) : 0;
    encoded.runAll(count, strings.length + sample * count / 16);
    for (int batch = 0; batch < count; batch++) {
      encoded.size += encoded.batches[batch].length;
      if (encoded.hasInexact[batch]) {
        encoded.addExact(batch);
      }
    }
    return encoded;
  }

  static int batches(int strings) {
    return (strings + BATCH - 1) / BATCH;
  }

  @Override
  protected void run(int batch, boolean onHelper) {
    int first = batch * BATCH;
    byte[][] encoded = new byte[end(batch) - first][];
    prefetched += Prefetch.characters(strings, first, end(batch));
    long total = 0;
    for (int i = 0; i < encoded.length; i++) {
      String text = strings[first + i];
      encoded[i] = text.getBytes(UTF_8);
      if (hasQuestionMark(encoded[i]) && ExactStrings.hasLoneSurrogate(text)) {
        hasInexact[batch] = true;
        encoded[i] = ExactStrings.wellFormed(text).getBytes(UTF_8);
      }
      starts[first + i] = (int) total;
      // The length, the bytes, a NUL, and zeros up to a multiple of four.
      total += (encoded[i].length + 8L) & ~3L;
    }
    byte[] bytes = new byte[FlatWriter.checkedSize(total)];
    ByteBuffer out = Seal.littleEndian(bytes);
    for (int i = 0; i < encoded.length; i++) {
      out.putInt(starts[first + i], encoded[i].length);
      System.arraycopy(encoded[i], 0, bytes, starts[first + i] + 4, encoded[i].length);
    }
    batches[batch] = bytes;
  }

  /** The encoder writes one for a lone surrogate, and the JVM finds it many bytes at a time. */
  private static boolean hasQuestionMark(byte[] bytes) {
    return new String(bytes, ISO_8859_1).indexOf('?') >= 0;
  }

  private void addExact(int batch) {
    for (int i = batch * BATCH; i < end(batch); i++) {
      if (ExactStrings.hasLoneSurrogate(strings[i])) {
        exact = ExactStrings.add(exact, i, strings[i]);
      }
    }
  }

  /** The strings that UTF-8 cannot hold, if there are any. */
  @Nullable TableColumn exact() {
    return exact;
  }

  long bound() {
    return 2 * FlatWriter.VECTOR_OVERHEAD + size + 4L * strings.length;
  }

  /**
   * Writes the strings and their vector. The builder takes more time for each string than for its
   * bytes, so they all go into one stretch that it reserves.
   */
  int write(FlatWriter frame) {
    frame.builder.createUnintializedVector(1, (int) size, 4);
    int at = frame.position(frame.builder.endVector()) + 4;
    frame.builder.createUnintializedVector(4, strings.length, 4);
    int vector = frame.endVector(4, strings.length);
    int entry = frame.position(vector) + 4;
    ByteBuffer out = Seal.littleEndian(frame.bytes());
    for (int batch = 0; batch < batches.length; at += batches[batch++].length) {
      System.arraycopy(batches[batch], 0, frame.bytes(), at, batches[batch].length);
      for (int i = batch * BATCH, end = end(batch); i < end; i++, entry += 4) {
        out.putInt(entry, at + starts[i] - entry);
      }
    }
    return vector;
  }

  private int end(int batch) {
    return Math.min(strings.length, (batch + 1) * BATCH);
  }
}
