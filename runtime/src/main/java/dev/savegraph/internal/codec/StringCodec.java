package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import org.jspecify.annotations.Nullable;

/** Strings, optional or not. */
final class StringCodec extends Codec {
  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    VectorColumn vector = (VectorColumn) out;
    int first = vector.grow(count);
    int[] indices = vector.ints();
    context.prefetchStrings(values, count);
    for (int i = 0; i < count; i++) {
      if (values[i] instanceof String text) {
        indices[first + i] = context.internString(text);
      } else {
        checkNullable(out, first + i, values[i]);
      }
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
