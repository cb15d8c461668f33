package dev.savegraph.binding;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link LoopBinding} saves into. A null must not be passed for an ID or a string. */
public abstract class ColumnWriter extends Columns {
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

  /** The ID of an object, which joins the save. */
  public abstract int id(Object object);

  /** The same for the value of an {@code any}. */
  public abstract int any(Object value);

  /** The ID for a weak or cross reference, whose target does not join the save. */
  public abstract int looseId(int column, int row, Object target);

  public abstract int link(int column, int row, Object link);

  /** Refuses a set whose items would not load. */
  public abstract void checkKeys(int column, int row, Set<?> set);

  /** Refuses a map whose keys would not load. */
  public abstract void checkKeys(int column, int row, Map<?, ?> map);
}
