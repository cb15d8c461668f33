package dev.savegraph.internal.codec;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.keys.DistinctKeys;
import dev.savegraph.internal.keys.HashCollisions;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What codecs can ask of the save that they are writing for. One thread uses each instance. */
public abstract class WriteContext {
  /** What the codecs of a {@link CodecFactory} note about rows, for its check after the walk. */
  public interface Notes {}

  public final ClassModels bindings;
  public final BlockPool scratch = new BlockPool();

  final HashCollisions collisions = new HashCollisions();

  private int @Nullable [] picks;

  public @Nullable Notes notes;

  /** The values of the roots. */
  public Collection<?> rootValues = Collections.emptyList();

  /**
   * The sum of what {@code Prefetch} returns. It is kept only so that the JIT keeps those loops.
   */
  public int prefetched;

  /** Whether keys were told apart by code of the application, which may see more than is saved. */
  protected boolean hasForeignKeys;

  private @Nullable Map<String, Map<Object, Object>> adapted;

  protected WriteContext(ClassModels bindings) {
    this.bindings = bindings;
  }

  /** Room for positions within a block. */
  protected final int[] picks() {
    picks = picks == null ? new int[BlockPool.BLOCK] : picks;
    return picks;
  }

  /** What the values of one extern type have been stored as, by their identity. */
  public final Map<Object, Object> storedFor(String extern) {
    adapted = adapted == null ? new HashMap<>() : adapted;
    return DeferredWork.identityMap(extern, adapted);
  }

  /** The provisional ID of an object, or 0 if the save has not met it. */
  public abstract int find(Object object);

  /**
   * Puts the IDs of most of the objects that the save has met into {@code ids}, from {@code first}.
   *
   * @return how many positions it has put in {@link #picks}, for the objects that it did not find
   */
  protected abstract int findMost(
      @Nullable Object[] objects, int count, int[] ids, int first, boolean allowsNull);

  /** As {@link #findMost}, but it may also let the objects that are new join the save. */
  protected abstract int internMost(
      @Nullable Object[] objects, int count, VectorColumn out, int first, boolean allowsNull);

  /** The provisional ID of an object, which joins the save if it is new. */
  protected abstract int intern(Object object, Column column, int row);

  /** The provisional ID of what an {@code any} holds: an object, or a new box. */
  protected abstract int internAny(Object value, Column column, int row);

  /** The index of a string in the pool of the save, to which it is added if it is new. */
  public abstract int internString(String text);

  /** Has the processor fetch what {@link #internString} will read for the strings among these. */
  protected abstract void prefetchStrings(@Nullable Object[] values, int count);

  /** Notes a reference that only the end of the walk can settle, and returns a placeholder. */
  protected abstract int addPending(Object target, Column column, int row);

  /** Asks for a check of a set or map once the walk has shown which classes are in the save. */
  protected abstract void checkLater(DistinctKeys check);

  /** The objects that the save has met. */
  public abstract List<Object> objects();

  /** An exception whose message is the path of an object, followed by {@code objection}. */
  public abstract InvalidGraphException refusal(int id, String objection);
}
