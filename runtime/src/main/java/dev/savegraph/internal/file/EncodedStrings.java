package dev.savegraph.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.flat.FlatWriter;
import dev.savegraph.internal.prefetch.Prefetch;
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

  /** For each batch, the bits that are set in any of its lengths. */
  private final int[] lengthBits;

  private long size;
  private @Nullable TableColumn exact;

  private EncodedStrings(String[] strings) {
    this.strings = strings;
    batches = new byte[batches(strings.length)][];
    starts = new int[strings.length];
    hasInexact = new boolean[batches.length];
    lengthBits = new int[batches.length];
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
  protected void run(int batch, boolean onSecondThread) {
    int first = batch * BATCH;
    byte[][] encoded = new byte[endOf(batch) - first][];
    if (batch > 0) {
      prefetched += Prefetch.characters(strings, first, endOf(batch));
    }
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = strings[first + i].getBytes(UTF_8);
    }
    byte[] bytes = join(encoded, first);
    // The encoder writes a question mark for a lone surrogate. Counting those beats a search.
    int marks = questionMarks(new String(bytes, ISO_8859_1));
    for (int i = 0; marks > 0 && i < encoded.length; i++) {
      marks -= questionMarks(strings[first + i]);
    }
    if (marks > 0) {
      hasInexact[batch] = true;
      for (int i = 0; i < encoded.length; i++) {
        encoded[i] = ExactStrings.wellFormed(strings[first + i]).getBytes(UTF_8);
      }
      bytes = join(encoded, first);
    }
    int bits = 0;
    for (int i = 0; i < encoded.length; i++) {
      FlatWriter.put(bytes, starts[first + i], encoded[i].length);
      bits |= encoded[i].length;
    }
    lengthBits[batch] = bits;
    batches[batch] = bytes;
  }

  /** Lays strings out as in the file, but for their lengths. */
  private byte[] join(byte[][] encoded, int first) {
    long total = 0;
    for (int i = 0; i < encoded.length; i++) {
      starts[first + i] = (int) total;
      // The length, the bytes, a NUL, and zeros up to a multiple of four.
      total += (encoded[i].length + 8L) & ~3L;
    }
    byte[] bytes = new byte[FlatWriter.checkedSize(total)];
    for (int i = 0; i < encoded.length; i++) {
      System.arraycopy(encoded[i], 0, bytes, starts[first + i] + 4, encoded[i].length);
    }
    return bytes;
  }

  private static int questionMarks(String text) {
    int count = 0;
    for (int at = text.indexOf('?'); at >= 0; at = text.indexOf('?', at + 1)) {
      count++;
    }
    return count;
  }

  /** No string has more bytes than this. */
  int lengthBound() {
    int bits = 0;
    for (int each : lengthBits) {
      bits |= each;
    }
    return bits;
  }

  private void addExact(int batch) {
    for (int i = batch * BATCH; i < endOf(batch); i++) {
      if (ExactStrings.hasLoneSurrogate(strings[i])) {
        exact = ExactStrings.add(exact, i, strings[i]);
      }
    }
  }

  /** The strings that UTF-8 cannot hold, if there are any. */
  @Nullable TableColumn exact() {
    return exact;
  }

  /** Where the strings end if they are written from this position. */
  long end(long start) {
    return FlatWriter.afterVector(start, 4, strings.length) + size;
  }

  /** Writes the vector and the strings, once, and makes a gap lead to them. */
  void write(FlatWriter out, int gap) {
    int entries = out.vector(gap, 4, strings.length);
    for (int batch = 0; batch < batches.length; batch++) {
      int distance = out.append(batches[batch]) - batches[batch].length - entries;
      for (int i = batch * BATCH, end = endOf(batch); i < end; i++) {
        starts[i] += distance - 4 * i;
      }
    }
    out.numbers.put(starts, entries);
  }

  private int endOf(int batch) {
    return Math.min(strings.length, (batch + 1) * BATCH);
  }
}
