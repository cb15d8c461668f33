package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.keys.HashCollisions;
import dev.savegraph.internal.keys.PendingEntries;
import dev.savegraph.internal.memory.Budget;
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

  /** Null unless the schema has existing classes. */
  public @Nullable ObjectAssembler builder;

  /** What the load may still allocate beyond what its columns tell. Only a builder charges it. */
  public @Nullable Budget budget;

  /** What the load runs, from the last on, if it fails. Only a builder adds to it. */
  public List<Runnable> undoSteps = List.of();

  /** Whether the save has no notes on existing classes, as none of Savegraph 0.1.0 has. */
  public boolean lacksNotes;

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

  /**
   * Replaces the content of a set, or with {@code values} of a map: now, or when keys can be
   * hashed.
   */
  public final void fill(
      Object target,
      @Nullable Object[] keys,
      @Nullable Object @Nullable [] values,
      Column column,
      int row,
      boolean mustWait) {
    fill(new PendingEntries(target, keys, values, column, row, collisions), mustWait);
  }

  final void fill(PendingEntries entries, boolean mustWait) {
    if (mustWait) {
      waiting.add(entries);
    } else {
      entries.fillNow();
    }
  }

  /** The Java value of a {@code link} to the outside object with this ID. */
  public abstract Object link(int id);

  /** Whether any object that a key can hold may be equal to another. */
  protected abstract boolean hasOwnEquality();
}
