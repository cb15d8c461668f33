package dev.savegraph.binding;

import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link LoopBinding} saves into. A null must not be passed for an ID or a string. */
public abstract class ColumnWriter extends Columns {
  private static final int AHEAD = 64;

  protected ColumnWriter() {}

  /** The row of the first object. The columns have room for all the objects, but not for items. */
  public abstract int firstRow();

  /**
   * Makes room for the items of one row of a collection, which may replace their arrays.
   *
   * @return the row of the first item
   */
  public abstract int reserve(int column, int row, int size);

  /** Copies an array of scalars into one row of a collection. */
  public abstract void append(int column, int row, Object array, int length);

  /** Has the runtime write the field at this position, given its value for each object. */
  public abstract void writeField(int field, @Nullable Object[] values);

  /** What an enum's column holds for each ordinal. */
  public abstract char[] numbers(int column);

  public abstract int string(String text);

  /**
   * Whether the save has met an object, whose ID is then {@link #known}. This stands apart from
   * {@link #add} so that it stays small enough for the JIT to put it into every loop.
   */
  public abstract boolean knows(Object object);

  public abstract int known();

  /** Takes in an object that the save has just been found not to know, and returns its ID. */
  public abstract int add(Object object);

  /** The ID for the value of an {@code any}. */
  public abstract int any(Object value);

  /**
   * Stands for a link, or for a weak or cross reference whose target the save does not know yet.
   */
  public abstract int pending(int column, int row, Object target);

  /** Refuses a set whose items would not load. */
  public abstract void checkKeys(int column, int row, Set<?> set);

  /** Refuses a map whose keys would not load. */
  public abstract void checkKeys(int column, int row, Map<?, ?> map);

  // These only read memory, so that the processor waits for many objects at once.

  public abstract void prefetch(@Nullable String text);

  public abstract void prefetch(List<?> list);

  public abstract void prefetch(Deque<?> queue);

  public abstract void prefetch(Set<?> set);

  public abstract void prefetch(Map<?, ?> map);

  /** Call it for each index of a list of objects in turn. */
  public final void prefetchAhead(List<?> list, int index) {
    if (index % AHEAD == AHEAD - 1) {
      prefetch(list, index + 1, Math.min(list.size(), index + 1 + AHEAD));
    }
  }

  protected abstract void prefetch(List<?> list, int from, int to);
}
