package dev.savegraph.internal.file;

import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.flat.FlatReader;

/** Reads a {@code [string]}. */
final class DecodedStrings extends SharedJobs {
  private final FlatReader in;
  private final int[] positions;
  final String[] strings;

  /** The most bytes that any string has. */
  int longest;

  private DecodedStrings(FlatReader in, int count) {
    this.in = in;
    positions = new int[count];
    strings = new String[count];
  }

  static DecodedStrings of(FlatReader in, int vector) {
    DecodedStrings decoded = new DecodedStrings(in, in.vectorLength(vector, 4));
    long bytes = 0;
    for (int i = 0; i < decoded.positions.length; i++) {
      decoded.positions[i] = in.follow(vector + 4 + 4 * i);
      int length = in.vectorLength(decoded.positions[i], 1);
      bytes += 4L + length;
      decoded.longest = Math.max(decoded.longest, length);
    }
    in.claim(bytes);
    decoded.runAll(EncodedStrings.batches(decoded.strings.length), bytes / 16);
    return decoded;
  }

  @Override
  protected void run(int batch, boolean onHelper) {
    int first = batch * EncodedStrings.BATCH;
    String[] texts = new String[Math.min(EncodedStrings.BATCH, strings.length - first)];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = in.string(positions[first + i]);
    }
    // A large array is old from the start, and then one copy is cheaper than many stores.
    System.arraycopy(texts, 0, strings, first, texts.length);
  }
}
