package dev.savegraph.internal.codec;

import java.util.Arrays;

/**
 * Lends the temporary arrays in which codecs pass a block of values. They must be returned in the
 * reverse order of their loans. Each thread of a save or load has its own pool.
 */
public final class BlockPool {
  public static final int BLOCK_BITS = 8;

  /** The most values that a codec gets at once. A few such arrays fit the processor's cache. */
  public static final int BLOCK = 1 << BLOCK_BITS;

  private static final int LOANS_BEFORE_RENEWAL = 1024;

  private static final int FEW = 16;

  private Object[][] arrays = new Object[0][];
  private int lent;
  private int loans;

  public Object[] borrow() {
    makeRoom();
    // Storing into an array is several times slower once the collector has made it old.
    if (lent == 0 && loans > LOANS_BEFORE_RENEWAL) {
      arrays = new Object[arrays.length][];
      loans = 0;
    }
    if (arrays[lent] == null) {
      arrays[lent] = new Object[BLOCK];
    }
    loans++;
    return arrays[lent++];
  }

  /** A loan for at most so many values, which spares a small save most of its allocation. */
  public Object[] borrow(int count) {
    if (count > FEW || (lent < arrays.length && arrays[lent] != null)) {
      return borrow();
    }
    makeRoom();
    lent++;
    return new Object[count];
  }

  private void makeRoom() {
    if (lent == arrays.length) {
      arrays = Arrays.copyOf(arrays, Math.max(FEW, 2 * lent));
    }
  }

  /** How many arrays are on loan. */
  public int lent() {
    return lent;
  }

  /** Takes back the arrays that were lent last. */
  public void release(int count) {
    lent -= count;
  }
}
