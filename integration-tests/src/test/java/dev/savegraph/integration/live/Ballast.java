package dev.savegraph.integration.live;

/** Fills the heap of a JVM that a test has started, up to a chosen amount of free memory. */
public final class Ballast {
  /** With its header, each chunk takes a kilobyte. */
  private static final int CHUNK_BYTES = 1024 - 16;

  private final byte[][] chunks = new byte[(int) (Runtime.getRuntime().maxMemory() >> 10)][];
  private int count;
  private Object[] crumbs;

  /** Leaves about so many kilobytes, and for 0 not even room for an exception. */
  public void fill(int freeKilobytes) {
    try {
      while (count < chunks.length) {
        chunks[count] = new byte[CHUNK_BYTES];
        count++;
      }
    } catch (OutOfMemoryError full) {
      for (int i = 0; i < freeKilobytes && count > 0; i++) {
        chunks[--count] = null;
      }
    }
    try {
      while (freeKilobytes == 0) {
        crumbs = new Object[] {crumbs};
      }
    } catch (OutOfMemoryError full) {
      // That was the aim.
    }
  }

  /** Frees enough of the heap for a test's checks. Keeping the rest makes the next fill quick. */
  public void release(int kilobytes) {
    crumbs = null;
    for (int i = 0; i < kilobytes && count > 0; i++) {
      chunks[--count] = null;
    }
  }
}
