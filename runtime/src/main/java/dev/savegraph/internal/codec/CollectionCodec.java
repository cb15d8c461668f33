package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import org.jspecify.annotations.Nullable;

/** A list, queue, set or map, which can also be loaded into one that exists. */
public abstract class CollectionCodec extends Codec {
  /** An empty collection with room for so many items. */
  public abstract Object create(int size);

  /** Replaces the content of the first {@code count} collections with rows of the column. */
  public abstract void fill(
      Column in, int from, int count, @Nullable Object[] targets, ReadContext context);

  @Override
  public final void read(
      Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    for (int i = 0, start = table.start(from); i < count; start = ends[from + i], i++) {
      values[i] = create(ends[from + i] - start);
    }
    fill(in, from, count, values, context);
  }

  /** The capacity at which a hash table takes so many keys without growing. */
  static int hashCapacity(int size) {
    return size + size / 3 + 1;
  }
}
