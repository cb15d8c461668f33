package dev.savegraph.internal.file;

import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.flat.FlatWriter;
import dev.savegraph.internal.prefetch.Prefetch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings as UTF-8, on their way to being a {@code [string]}. */
final class EncodedStrings extends SharedJobs {
  static final int BATCH = 256;

  /** So many batches of strings are probably still in the cache. */
  private static final int CACHED_BATCHES = 16;

  /** Keeps what {@link Prefetch} returns. */
  long prefetched;

  private final String[] strings;

  /** The strings of each batch as they lie in the file. */
  private final byte[][] batches;

  /** Where each string starts within its batch. */
  private final int[] starts;

  private final boolean[] hasInexact;

  /** That of the caller's thread and that of the second, while they work. */
  private final @Nullable StringEncoder[] encoders = new StringEncoder[2];

  private int longest;
  private long size;
  private @Nullable TableColumn exact;

  private EncodedStrings(String[] strings) {
    this.strings = strings;
    batches = new byte[(strings.length + BATCH - 1) / BATCH][];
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
    for (StringEncoder encoder : encoded.encoders) {
      encoded.longest = Math.max(encoded.longest, encoder == null ? 0 : encoder.longest);
    }
    Arrays.fill(encoded.encoders, null);
    return encoded;
  }

  @Override
  protected void run(int batch, boolean onSecondThread) {
    int thread = onSecondThread ? 1 : 0;
    StringEncoder out = encoders[thread] == null ? new StringEncoder() : encoders[thread];
    encoders[thread] = out;
    out.size = 0;
    int first = batch * BATCH;
    int end = endOf(batch);
    if (batches.length > CACHED_BATCHES) {
      prefetched += Prefetch.characters(strings, first, end);
    }
    for (int i = first; i < end; i++) {
      starts[i] = out.size;
      if (!out.add(strings[i])) {
        hasInexact[batch] = true;
        out.add(ExactStrings.wellFormed(strings[i]));
      }
    }
    batches[batch] = out.toBytes();
  }

  /** The most bytes that any string has. */
  int longest() {
    return longest;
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
