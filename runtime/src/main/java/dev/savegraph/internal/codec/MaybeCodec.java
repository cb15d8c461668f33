package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import org.jspecify.annotations.Nullable;

/** An optional whose value has no null of its own: a row with one item or none. */
public final class MaybeCodec extends Codec {
  public final Codec value;

  MaybeCodec(Codec value) {
    this.value = value;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    TableColumn table = (TableColumn) out;
    int start = table.start(table.rows());
    int first = table.ends().grow(count);
    int[] ends = table.ends().ints();
    @Nullable Object[] present = context.scratch.borrow();
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (values[i] != null) {
        present[found++] = values[i];
      }
      ends[first + i] = start + found;
    }
    value.write(present, found, table.items(), context);
    context.scratch.release(1);
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    int start = table.start(from);
    Object[] present = context.scratch.borrow();
    value.read(table.items(), start, table.start(from + count) - start, present, context);
    for (int i = 0, next = 0; i < count; i++) {
      values[i] = ends[from + i] > start + next ? present[next++] : null;
    }
    context.scratch.release(1);
  }
}
