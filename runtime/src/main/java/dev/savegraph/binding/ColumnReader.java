package dev.savegraph.binding;

import dev.savegraph.internal.keys.MapRoom;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The valid columns that a {@link LoopBinding} loads from. */
@SuppressWarnings("unchecked") // The columns have been checked, so no item needs a cast.
public abstract class ColumnReader extends Columns {
  protected ColumnReader() {}

  /** What each number in an enum's column stands for. */
  public abstract Object[] constants(int column);

  public abstract @Nullable String string(int index);

  public abstract @Nullable Object object(int id);

  public abstract @Nullable Object link(int id);

  /** Adds the objects whose IDs lie between two rows of a column to a list. */
  public abstract void addObjects(List<@Nullable Object> list, int[] ids, int from, int to);

  /** A new array with one row of a collection of scalars. */
  public abstract Object copyOf(int column, int row);

  /** Refuses one row of a set or map if it has this size because two of its keys were equal. */
  public abstract void checkSize(int column, int row, int size);

  /** The first item of a row of a collection. */
  public final int start(int[] ends, int row) {
    return row == 0 ? 0 : ends[row - 1];
  }

  /** The capacity at which a hash table takes so many keys without growing. */
  public final int capacity(int size) {
    return size + size / 3 + 1;
  }

  /** Empties a list, and makes room for its items. */
  public final List<@Nullable Object> emptied(List<?> list, int size) {
    if (!list.isEmpty()) {
      list.clear();
    }
    if (list instanceof ArrayList<?> growing) {
      growing.ensureCapacity(size);
    }
    return (List<@Nullable Object>) list;
  }

  // Each kind of collection has a method of its own, so that the JIT sees one class at each call.

  public final Deque<@Nullable Object> emptied(Deque<?> queue) {
    if (!queue.isEmpty()) {
      queue.clear();
    }
    return (Deque<@Nullable Object>) queue;
  }

  public final Set<@Nullable Object> emptied(Set<?> set) {
    if (!set.isEmpty()) {
      set.clear();
    }
    return (Set<@Nullable Object>) set;
  }

  public final Map<@Nullable Object, @Nullable Object> emptied(Map<?, ?> map, int size) {
    if (!map.isEmpty()) {
      map.clear();
    }
    if (size >= MapRoom.WORTHWHILE) {
      MapRoom.make(map, size);
    }
    return (Map<@Nullable Object, @Nullable Object>) map;
  }
}
