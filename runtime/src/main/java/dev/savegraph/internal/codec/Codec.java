package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.validate.Validator;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Moves Java values of one type to and from a column, at most {@link BlockPool#BLOCK} at a time. A
 * codec has no state, and calls only the codecs of its parts: an object that it meets is queued.
 */
public abstract class Codec {
  /** Adds a row to {@code out} for each of the first {@code count} values. */
  public abstract void write(
      @Nullable Object[] values, int count, Column out, WriteContext context);

  /** Puts {@code count} rows of a valid column into {@code values}, from index 0. */
  public abstract void read(
      Column in, int from, int count, @Nullable Object[] values, ReadContext context);

  /** The value of a {@code key} field as it is stored. */
  public Object storedKey(Object value) {
    return value;
  }

  /** Refuses keys of a set or map that differ in Java but would not in the file. */
  public void checkDistinct(Collection<?> keys, Column out, int row) {}

  /** The fault of a value that is null, or of a class that the type does not allow. */
  public static CellFault misfit(Column out, int row, @Nullable Object value) {
    return value == null
        ? Validator.unexpectedNull(out, row)
        : new CellFault(
            out, row, "is a " + value.getClass().getTypeName() + ", not a " + typeOf(out));
  }

  /** Refuses null, unless the column is of a type that has a null of its own. */
  static void checkNullable(Column out, int row, @Nullable Object value) {
    if (value != null || !out.layout().type().isNullable()) {
      throw misfit(out, row, value);
    }
  }

  private static String typeOf(Column column) {
    return column.layout().type().toString();
  }
}
