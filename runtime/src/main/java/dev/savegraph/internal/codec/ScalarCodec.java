package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import org.jspecify.annotations.Nullable;

/** Boxed scalars, as collections hold them. Scalar fields and arrays need no codec. */
final class ScalarCodec extends Codec {
  private final Class<?> boxClass;

  ScalarCodec(Class<?> boxClass) {
    this.boxClass = boxClass;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    VectorColumn vector = (VectorColumn) out;
    int first = vector.grow(count);
    Object array = vector.array();
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value == null || value.getClass() != boxClass) {
        throw misfit(out, first + i, value);
      }
      PrimitiveArrays.set(array, first + i, value);
    }
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    Object array = ((VectorColumn) in).array();
    for (int i = 0; i < count; i++) {
      values[i] = PrimitiveArrays.get(array, from + i);
    }
  }
}
