package dev.savegraph.internal.memory;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Memory that is set aside for work which must not fail, and is let go just before that work. */
public final class MemoryReserve {
  /** Small enough that no collector needs a run of free regions for it. */
  private static final int CHUNK = 1 << 16;

  private static final long LEAST_REGION = 1 << 20;
  private static final long LARGEST_REGION = 32 << 20;

  /** The margin of the last reserve, as making one would take longer than a small load does. */
  private static @Nullable SoftReference<byte[]> idleMargin;

  private final List<byte[]> chunks = new ArrayList<>();

  /**
   * G1 allocates only in wholly free regions, so letting go of less than one may not help at all. A
   * region is at most a 1,024th of the heap, within the bounds above.
   */
  private byte @Nullable [] margin;

  /** Made in advance, so that {@link #release} allocates nothing. */
  private final SoftReference<byte[]> softMargin;

  /** Sets aside so many bytes, of which the margin covers the first chunk. */
  public MemoryReserve(long bytes) {
    SoftReference<byte[]> idle = exchangeIdleMargin(null);
    margin = idle == null ? null : idle.get();
    if (margin == null) {
      long region = Runtime.getRuntime().maxMemory() / 1024;
      margin = new byte[(int) Math.min(LARGEST_REGION, Math.max(LEAST_REGION, region))];
    }
    softMargin = new SoftReference<>(margin);
    for (long held = CHUNK; held < bytes; held += CHUNK) {
      chunks.add(new byte[CHUNK]);
    }
  }

  /** Leaves the memory to the collector, which clears soft references before the heap runs out. */
  public void release() {
    chunks.clear();
    if (margin != null) {
      margin = null;
      exchangeIdleMargin(softMargin);
    }
  }

  private static synchronized @Nullable SoftReference<byte[]> exchangeIdleMargin(
      @Nullable SoftReference<byte[]> next) {
    SoftReference<byte[]> last = idleMargin;
    idleMargin = next;
    return last;
  }
}
