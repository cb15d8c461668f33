package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import org.jspecify.annotations.Nullable;

/** Strings, optional or not. */
final class StringCodec extends IndexCodec {
  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    VectorColumn vector = (VectorColumn) out;
    int first = vector.grow(count);
    int[] picks = context.picks;
    int present = 0;
    for (int i = 0; i < count; i++) {
      if (values[i] instanceof String) {
        picks[present++] = i;
      } else {
        checkNullable(out, first + i, values[i]);
      }
    }
    context.store(this, values, present, vector, first);
  }

  @Override
  @SuppressWarnings("NullAway") // Only strings are picked.
  public void store(
      @Nullable Object[] values,
      int[] picks,
      int count,
      VectorColumn out,
      int firstRow,
      WriteContext context) {
    int[] indices = out.ints();

    for (int k = 0; k < count; k++) {
      indices[firstRow + picks[k]] = context.internString((String) values[picks[k]]);
    }
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    int[] indices = ((VectorColumn) in).ints();
    String[] pool = context.strings;
    for (int i = 0; i < count; i++) {
      int index = indices[from + i];
      values[i] = index == 0 ? null : pool[index];
    }
  }
}
