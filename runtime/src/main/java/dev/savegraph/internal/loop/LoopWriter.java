package dev.savegraph.internal.loop;

import dev.savegraph.binding.ColumnWriter;
import dev.savegraph.internal.codec.KeyTraits;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs generated loops for one save. A subclass answers their calls for IDs and strings. */
@SuppressWarnings("NullAway") // A loop asks only for what its own columns have.
public abstract class LoopWriter extends ColumnWriter {
  private final WriteContext context;
  private LoopColumns columns;
  private Object[] arrays;

  protected LoopWriter(WriteContext context) {
    this.context = context;
  }

  /**
   * Adds a row for each object between two positions, and tells whether all fit their types. If
   * not, it adds none, and the codecs can find the fault.
   *
   * @param expected how many rows, these included, are known to be coming
   */
  public final boolean write(LoopColumns out, Object[] objects, int from, int to, int expected) {
    columns = out;
    arrays = out.arrays;
    out.reserveRows(to - from, expected);
    try {
      for (int i = out.plan.emptyCallsBefore(out.rows + expected, true); i > 0; i--) {
        out.plan.binding.write(objects, from, from, this);
      }
      out.plan.binding.write(objects, from, to, this);
    } catch (NullPointerException | ClassCastException | IndexOutOfBoundsException | CellFault e) {
      return false;
    }
    out.rows += to - from;
    return true;
  }

  protected final VectorColumn vector(int column) {
    return columns.vectors[column];
  }

  @Override
  protected final Object array(int column) {
    return arrays[column];
  }

  @Override
  public final int firstRow() {
    return columns.rows;
  }

  @Override
  public final int reserve(int column, int row, int size) {
    int start = row == 0 ? 0 : ints(column)[row - 1];
    if (size > columns.itemRoom[column] - start) {
      columns.reserveItems(column, row, size);
    }
    return start;
  }

  @Override
  public final void append(int column, int row, Object array, int length) {
    int start = reserve(column, row, length);
    System.arraycopy(array, 0, array(column + 1), start, length);
    ints(column)[row] = start + length;
  }

  @Override
  public final void writeField(int field, @Nullable Object[] values) {
    Column column = columns.table.children()[field];
    column.setRows(columns.rows);
    columns.fields.codec(field).write(values, values.length, column, context);
  }

  @Override
  public final char[] numbers(int column) {
    return columns.plan.enums[column].numberAtPosition;
  }

  @Override
  public final void checkKeys(int column, int row, Set<?> set) {
    KeyTraits traits = columns.plan.keys[column];
    if (traits.needsCheck(set, set.size())) {
      traits.checkSaved(set, set, columns.collections[column], row, context);
    }
  }

  @Override
  public final void checkKeys(int column, int row, Map<?, ?> map) {
    KeyTraits traits = columns.plan.keys[column];
    if (traits.needsCheck(map, map.size())) {
      traits.checkSaved(map, map.keySet(), columns.collections[column], row, context);
    }
  }
}
