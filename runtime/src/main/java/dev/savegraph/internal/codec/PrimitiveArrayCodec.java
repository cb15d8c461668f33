package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** {@code bytes} and arrays of scalars, each moved with one copy. */
final class PrimitiveArrayCodec extends Codec {
  private final Class<?> component;

  PrimitiveArrayCodec(Class<?> component) {
    this.component = component;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    TableColumn table = (TableColumn) out;
    VectorColumn items = (VectorColumn) table.items();
    long total = 0;
    for (int i = 0; i < count; i++) {
      Object array = values[i];
      if (array == null || array.getClass().getComponentType() != component) {
        throw misfit(out, table.rows() + i, array);
      }
      total += Array.getLength(array);
    }
    table.reserveItems(count, total);
    for (int i = 0; i < count; i++) {
      Object array = values[i];
      if (array != null) {
        items.append(array, 0, Array.getLength(array));
        table.ends().add(items.rows());
      }
    }
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    TableColumn table = (TableColumn) in;
    Object items = ((VectorColumn) table.items()).array();
    int[] ends = table.ends().ints();
    for (int i = 0, start = table.start(from); i < count; start = ends[from + i], i++) {
      int length = ends[from + i] - start;
      Object array = PrimitiveArrays.create(component, length);
      System.arraycopy(items, start, array, 0, length);
      values[i] = array;
    }
  }
}
