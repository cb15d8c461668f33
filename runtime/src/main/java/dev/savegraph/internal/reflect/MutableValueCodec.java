package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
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
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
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
    capture.holders().add(held, out, first, value instanceof ExternCodec extern ? extern : null);
    value.write(values, count, out, capture);
  }

  @Override
  void read(Column in, int from, int count, @Nullable Object[] values, Loader loader) {
    value.read(in, from, count, values, loader);
  }

  @Override
  Object storedKey(Object key) {
    return value.storedKey(key);
  }
}
