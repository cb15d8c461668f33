package dev.savegraph.internal.file;

import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.flat.FlatWriter;
import dev.savegraph.internal.prefetch.Prefetch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings as UTF-8, on their way to being a {@code [string]}. */
final class EncodedStrings extends SharedJobs {
  /** So many batches of strings are probably still in the cache. */
  private static final int CACHED_BATCHES = 16;

  /** Keeps what {@link Prefetch} returns. */
  long prefetched;

  private final String[] strings;
  private final StringBatch[] batches;

  /** The batch of job 0. Those before it were encoded early. */
  private final int firstBatch;

  /** That of the caller's thread and that of the second. */
  private final @Nullable StringEncoder[] encoders = new StringEncoder[2];

  private int longest;
  private long size;
  private @Nullable TableColumn exact;

  private EncodedStrings(String[] strings, @Nullable EarlyStrings early) {
    this.strings = strings;
    batches = new StringBatch[StringBatch.countFor(strings.length)];
    firstBatch = early == null ? 0 : early.takeInto(batches);
  }

  /** {@code early} must have been offered the start of the same strings. */
  static EncodedStrings of(String[] strings, @Nullable EarlyStrings early) {
    EncodedStrings encoded = new EncodedStrings(strings, early);
    encoded.encode();
    return encoded;
  }

  private void encode() {
    int jobs = batches.length - firstBatch;
    int first = firstBatch * StringBatch.SIZE;
    long sample = jobs > 1 ? Prefetch.characters(strings, first, endOf(firstBatch)) : 0;
    runAll(jobs, strings.length - first + sample * jobs / 16);
    Arrays.fill(encoders, null);
    for (int i = 0; i < batches.length; i++) {
      size += batches[i].bytes.length;
      longest = Math.max(longest, batches[i].longest);
      if (batches[i].hasInexact) {
        addExact(i);
      }
    }
  }

  @Override
  protected void run(int job, boolean onSecondThread) {
    int thread = onSecondThread ? 1 : 0;
    StringEncoder encoder = encoders[thread] == null ? new StringEncoder() : encoders[thread];
    encoders[thread] = encoder;
    int batch = firstBatch + job;
    if (batches.length > CACHED_BATCHES) {
      prefetched += Prefetch.characters(strings, batch * StringBatch.SIZE, endOf(batch));
    }
    batches[batch] = new StringBatch(strings, batch * StringBatch.SIZE, endOf(batch), encoder);
  }

  /** The most bytes that any string has. */
  int longest() {
    return longest;
  }

  private void addExact(int batch) {
    for (int i = batch * StringBatch.SIZE; i < endOf(batch); i++) {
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

  /** Writes the vector and the strings, and makes a gap lead to them. */
  void write(FlatWriter out, int gap) {
    int entries = out.vector(gap, 4, strings.length);
    int[] offsets = new int[Math.min(strings.length, StringBatch.SIZE)];
    for (StringBatch batch : batches) {
      int distance = out.append(batch.bytes) - batch.bytes.length - entries;
      int[] starts = batch.starts;
      for (int i = 0; i < starts.length; i++) {
        offsets[i] = starts[i] + distance - 4 * i;
      }
      out.numbers.put(offsets, starts.length, entries);
      entries += 4 * starts.length;
    }
  }

  private int endOf(int batch) {
    return Math.min(strings.length, (batch + 1) * StringBatch.SIZE);
  }
}
