package dev.savegraph.internal.file;

import dev.savegraph.internal.flat.FlatReader;

/** Reads a {@code [string]}: first where its strings lie, and then their text, in batches. */
final class DecodedStrings {
  private final FlatReader in;
  private final int[] positions;
  final String[] strings;

  /** The most bytes that any string has. */
  int longest;

  /** The bytes of all the strings together. */
  long size;

  DecodedStrings(FlatReader in, int vector) {
    this.in = in;
    positions = new int[in.vectorLength(vector, 4)];
    strings = new String[positions.length];
    for (int first = 0; first < positions.length; first += StringBatch.SIZE) {
      locate(vector + 4, first, Math.min(positions.length, first + StringBatch.SIZE));
    }
    in.claim(size);
  }

  private void locate(int entries, int from, int to) {
    for (int i = from; i < to; i++) {
      positions[i] = in.follow(entries + 4 * i);
      int length = in.vectorLength(positions[i], 1);
      size += 4L + length;
      longest = Math.max(longest, length);
    }
  }

  int batches() {
    return StringBatch.countFor(strings.length);
  }

  /** Any thread may call this. */
  void decode(int batch) {
    int first = batch * StringBatch.SIZE;
    String[] texts = new String[Math.min(StringBatch.SIZE, strings.length - first)];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = in.string(positions[first + i]);
    }
    // A large array is old from the start, and then one copy is cheaper than many stores.
    System.arraycopy(texts, 0, strings, first, texts.length);
  }

  String[] decodeAll() {
    for (int batch = 0; batch < batches(); batch++) {
      decode(batch);
    }
    return strings;
  }
}
