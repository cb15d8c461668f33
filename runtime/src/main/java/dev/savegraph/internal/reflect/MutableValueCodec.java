package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.extern.ExternCodec;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array or other mutable value in a field of an existing class, which no other may hold. */
final class MutableValueCodec extends Codec {
  private final Codec value;
  private final JavaValueType slot;

  MutableValueCodec(Codec value, JavaValueType slot) {
    this.value = value;
    this.slot = slot;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    int first = out.rows();
    @Nullable Object[] held = Arrays.copyOf(values, count);
    for (int i = 0; slot.javaClass().isArray() && i < count; i++) {
      Object array = held[i];
      if (array == null || !array.getClass().isArray()) {
        continue;
      } else if (slot.isExact() && array.getClass() != slot.javaClass()) {
        throw new CellFault(
            out,
            first + i,
            "is a "
                + array.getClass().getTypeName()
                + ", but would load as a "
                + slot.javaClass().getTypeName()
                + "; declare the field with its real type, or use a list");
      }
      held[i] = Array.getLength(array) == 0 ? null : array;
    }
    AliasCheck.of(context)
        .add(held, out, first, value instanceof ExternCodec extern ? extern : null);
    value.write(values, count, out, context);
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    value.read(in, from, count, values, context);
  }

  @Override
  public Object storedKey(Object key) {
    return value.storedKey(key);
  }
}
