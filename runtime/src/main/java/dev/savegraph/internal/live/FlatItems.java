package dev.savegraph.internal.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What some collections, arrays or maps hold. The items lie end to end, as an array for each
 * collection would burden the collector.
 */
final class FlatItems implements BiConsumer<@Nullable Object, @Nullable Object> {
  /** The items, or the keys of maps. */
  @Nullable Object[] keys;

  /** The values of maps, at the positions of their keys. It may end with the last of them. */
  @Nullable Object[] values = new Object[0];

  int count;

  private final int[] ends;

  /**
   * Any of the first {@code length} holders that is no collection, array or map counts as empty.
   */
  FlatItems(@Nullable Object[] holders, int length) {
    // Asking for all sizes first also lets the processor fetch the collections at once.
    long total = 0;
    for (int i = 0; i < length; i++) {
      total += usualSize(holders[i]);
    }
    keys = new Object[(int) Math.min(total, Integer.MAX_VALUE)];
    ends = new int[length];
    for (int i = 0; i < length; i++) {
      addAll(holders[i]);
      ends[i] = count;
    }
  }

  int start(int holder) {
    return holder == 0 ? 0 : ends[holder - 1];
  }

  int end(int holder) {
    return ends[holder];
  }

  private static int usualSize(@Nullable Object holder) {
    if (holder instanceof ArrayList<?> list) {
      return list.size();
    } else if (holder instanceof ArrayDeque<?> queue) {
      return queue.size();
    } else if (holder instanceof LinkedHashMap<?, ?> map) {
      return map.size();
    }
    return holder instanceof LinkedHashSet<?> set ? set.size() : 0;
  }

  /** The usual classes come first, since a test for an interface that fails is slow. */
  private void addAll(@Nullable Object holder) {
    if (holder == null) {
      return;
    } else if (holder.getClass() == ArrayList.class) {
      addList((ArrayList<?>) holder);
    } else if (holder instanceof ArrayDeque<?> queue) {
      for (Object item : queue) {
        add(item);
      }
    } else if (holder instanceof LinkedHashMap<?, ?> map) {
      map.forEach(this);
    } else if (holder instanceof Collection<?> items) {
      for (Object item : items) {
        add(item);
      }
    } else if (holder instanceof Map<?, ?> map) {
      map.forEach(this);
    } else if (holder instanceof Object[] items) {
      for (Object item : items) {
        add(item);
      }
    }
  }

  @SuppressWarnings("NonApiType")
  private void addList(ArrayList<?> list) {
    for (int i = 0, size = list.size(); i < size; i++) {
      add(list.get(i));
    }
  }

  private void add(@Nullable Object item) {
    if (count == keys.length) {
      keys = Arrays.copyOf(keys, Math.max(16, 2 * count));
    }
    keys[count++] = item;
  }

  /** Takes an entry from {@code forEach}, which unlike {@code entrySet} adds no view to a map. */
  @Override
  public void accept(@Nullable Object key, @Nullable Object value) {
    add(key);
    if (values.length < keys.length) {
      values = Arrays.copyOf(values, keys.length);
    }
    values[count - 1] = value;
  }
}
