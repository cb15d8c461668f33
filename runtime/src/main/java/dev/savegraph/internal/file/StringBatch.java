package dev.savegraph.internal.file;

/** A run of a pool's strings as they lie in a file. Any thread may encode one. */
final class StringBatch {
  static final int SIZE = 256;

  final byte[] bytes;

  /** Where each string starts. */
  final int[] starts;

  /** The most bytes that any string has. */
  final int longest;

  /** Whether any string has half a surrogate pair, and so lies here in an inexact form. */
  boolean hasInexact;

  StringBatch(String[] pool, int from, int to, StringEncoder out) {
    out.clear();
    starts = new int[to - from];
    for (int i = from; i < to; i++) {
      starts[i - from] = out.size;
      if (!out.add(pool[i])) {
        hasInexact = true;
        out.add(ExactStrings.wellFormed(pool[i]));
      }
    }
    bytes = out.toBytes();
    longest = out.longest;
  }

  /** How many batches so many strings make. */
  static int countFor(int strings) {
    return (strings + SIZE - 1) / SIZE;
  }
}
