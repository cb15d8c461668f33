package dev.savegraph.internal.codec;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What codecs can ask of the load that they are reading for. One thread uses each instance. */
public abstract class ReadContext {
  public final BlockPool scratch = new BlockPool();
  public final ObjectTable objects;
  public final String[] strings;
  final HashCollisions collisions = new HashCollisions();

  /** The sets and maps that cannot be filled until the objects in their keys have their fields. */
  public final List<PendingEntries> waiting = new ArrayList<>();

  /**
   * The sum of what {@code Prefetch} returns. It is kept only so that the JIT keeps those loops.
   */
  public int prefetched;

  /** Null until a codec has deferred anything, which those of generated classes never do. */
  protected @Nullable DeferredWork deferred;

  protected ReadContext(ObjectTable objects, String[] strings) {
    this.objects = objects;
    this.strings = strings;
  }

  public final DeferredWork deferred() {
    if (deferred == null) {
      deferred = new DeferredWork();
    }
    return deferred;
  }

  final void fill(PendingEntries entries, boolean mustWait) {
    if (mustWait) {
      waiting.add(entries);
    } else {
      entries.fillNow();
    }
  }

  /** The Java value of a {@code link} to the outside object with this ID. */
  protected abstract Object link(int id);

  /** Whether any object that a key can hold may be equal to another. */
  protected abstract boolean hasOwnEquality();
}
