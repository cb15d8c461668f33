package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.keys.DistinctKeys;
import dev.savegraph.internal.keys.MapRoom;
import dev.savegraph.internal.keys.PendingEntries;
import dev.savegraph.internal.prefetch.Prefetch;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Maps, in the order of their iterators. */
final class MapCodec extends CollectionCodec {
  private final Codec key;
  private final Codec value;
  private final KeyTraits traits;

  MapCodec(Codec key, Codec value, KeyTraits traits) {
    this.key = key;
    this.value = value;
    this.traits = traits;
  }

  @Override
  public Object create(int size) {
    return new LinkedHashMap<>(hashCapacity(size));
  }

  @Override
  public void write(@Nullable Object[] maps, int count, Column out, WriteContext context) {
    TableColumn table = (TableColumn) out;
    int first = table.rows();
    int start = table.start(first);
    // Keys are written first, so that the path to a faulty value can show its key.
    ItemWriter values = new ItemWriter(value, table.values(), start, context);
    ItemWriter keys = new ItemWriter(key, table.keys(), start, context);
    EntryWriter entries = new EntryWriter(keys, values);
    // Asking for all sizes first also lets the processor fetch the maps at once.
    long total = 0;
    for (int i = 0; i < count; i++) {
      Object map = maps[i];
      total +=
          map != null && map.getClass() == LinkedHashMap.class
              ? ((LinkedHashMap<?, ?>) map).size()
              : 0;
    }
    table.reserveItems(count, total);
    context.prefetched += Prefetch.entries(maps, count);
    for (int i = 0; i < count; i++) {
      if (!(maps[i] instanceof Map<?, ?> map)) {
        throw misfit(out, first + i, maps[i]);
      }
      map.forEach(entries);
      table.ends().add(keys.count());
      if (traits.needsCheck(map, map.size())) {
        traits.checkSaved(map, map.keySet(), out, first + i, context);
      }
    }
    keys.close();
    values.close();
  }

  @Override
  @SuppressWarnings("unchecked") // The schema, not Java's generics, says what the entries are.
  public void fill(
      Column in, int from, int count, @Nullable Object[] targets, ReadContext context) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    int start = table.start(from);
    int end = table.start(from + count);
    ItemReader keys = new ItemReader(key, table.keys(), start, end, context);
    ItemReader values = new ItemReader(value, table.values(), start, end, context);
    for (int i = 0; i < count; start = ends[from + i], i++) {
      int size = ends[from + i] - start;
      var map = (Map<@Nullable Object, @Nullable Object>) targets[i];
      if (map == null) {
        throw misfit(in, from + i, null);
      } else if (!map.isEmpty()) {
        map.clear();
      }
      if (size >= MapRoom.WORTHWHILE) {
        MapRoom.make(map, size);
      }
      if (size > 0 && !traits.fillsDirectly(map, size, context)) {
        PendingEntries entries =
            new PendingEntries(
                map, keys.take(size), values.take(size), in, from + i, context.collisions);
        context.fill(entries, traits.mustWait(map, context));
        continue;
      }
      for (int k = 0; k < size; k++) {
        map.put(keys.next(), values.next());
      }
      if (map.size() != size) {
        throw DistinctKeys.repeated(in, from + i);
      }
    }
    values.close();
    keys.close();
  }

  /** Takes entries from {@code forEach}, which unlike {@code entrySet} adds no view to a map. */
  private record EntryWriter(ItemWriter keys, ItemWriter values)
      implements BiConsumer<@Nullable Object, @Nullable Object> {
    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
      keys.add(key);
      values.add(value);
    }
  }
}
