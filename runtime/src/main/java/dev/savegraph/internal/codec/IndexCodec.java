package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.VectorColumn;
import org.jspecify.annotations.Nullable;

/**
 * Values that a column holds as their index in a table of the whole save: objects and strings. Only
 * the caller's thread may add to such a table.
 */
public abstract class IndexCodec extends Codec {
  /** Stores each of {@code values} that {@code picks} names, in that row from {@code firstRow}. */
  public abstract void store(
      @Nullable Object[] values,
      int[] picks,
      int count,
      VectorColumn out,
      int firstRow,
      WriteContext context);
}
