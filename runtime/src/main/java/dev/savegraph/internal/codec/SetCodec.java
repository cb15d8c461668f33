package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.keys.DistinctKeys;
import dev.savegraph.internal.keys.PendingEntries;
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
  public Object create(int size) {
    return new LinkedHashSet<>(hashCapacity(size));
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    int first = out.rows();
    ListCodec.writeItems(item, values, count, (TableColumn) out, context);
    for (int i = 0; i < count; i++) {
      if (values[i] instanceof Collection<?> set && traits.needsCheck(set, set.size())) {
        traits.checkSaved(set, set, out, first + i, context);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The schema, not Java's generics, says what the items are.
  public void fill(
      Column in, int from, int count, @Nullable Object[] targets, ReadContext context) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    int start = table.start(from);
    ItemReader items =
        new ItemReader(item, table.items(), start, table.start(from + count), context);
    for (int i = 0; i < count; start = ends[from + i], i++) {
      int size = ends[from + i] - start;
      Collection<@Nullable Object> set = (Collection<@Nullable Object>) targets[i];
      if (set == null) {
        throw misfit(in, from + i, null);
      } else if (!set.isEmpty()) {
        set.clear();
      }
      if (size > 0 && !traits.fillsDirectly(set, size, context)) {
        PendingEntries entries =
            new PendingEntries(set, items.take(size), null, in, from + i, context.collisions);
        context.fill(entries, traits.mustWait(set, context));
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
