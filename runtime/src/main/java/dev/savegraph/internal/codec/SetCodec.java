package dev.savegraph.internal.codec;

import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import java.util.Collection;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/** Sets, in the order of their iterators. */
final class SetCodec extends CollectionCodec {
  private final Codec item;
  private final KeyTraits traits;

  SetCodec(Codec item, KeyTraits traits) {
    this.item = item;
    this.traits = traits;
  }

  @Override
  Object create(int size) {
    return new LinkedHashSet<>(hashCapacity(size));
  }

  @Override
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
    int first = out.rows();
    ListCodec.writeItems(item, values, count, (TableColumn) out, capture);
    for (int i = 0; i < count; i++) {
      if (values[i] instanceof Collection<?> set && traits.needsCheck(set, set.size())) {
        traits.checkSaved(set, set, out, first + i, capture);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The schema, not Java's generics, says what the items are.
  void fill(Column in, int from, int count, @Nullable Object[] targets, Loader loader) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    int start = table.start(from);
    ItemReader items =
        new ItemReader(item, table.items(), start, table.start(from + count), loader);
    for (int i = 0; i < count; start = ends[from + i], i++) {
      int size = ends[from + i] - start;
      Collection<@Nullable Object> set = (Collection<@Nullable Object>) targets[i];
      if (set == null) {
        throw misfit(in, from + i, null);
      } else if (!set.isEmpty()) {
        set.clear();
      }
      if (size > 0 && !traits.fillsDirectly(set, size, loader)) {
        PendingEntries entries = new PendingEntries(set, items.take(size), null, in, from + i, loader.collisions);
        loader.fill(entries, traits.mustWait(set, loader));
        continue;
      }
      for (int k = 0; k < size; k++) {
        if (!set.add(items.next())) {
          throw DistinctKeys.repeated(in, from + i);
        }
      }
    }
    items.close();
  }
}
