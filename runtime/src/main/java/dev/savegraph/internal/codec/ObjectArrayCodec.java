package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Arrays of anything but scalars. */
final class ObjectArrayCodec extends Codec {
  private final Codec item;
  private final Class<?> component;

  ObjectArrayCodec(Codec item, Class<?> component) {
    this.item = item;
    this.component = component;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    TableColumn table = (TableColumn) out;
    ItemWriter items = new ItemWriter(item, table.items(), table.start(table.rows()), context);
    for (int i = 0; i < count; i++) {
      if (!(values[i] instanceof Object[] array)) {
        throw misfit(out, table.rows(), values[i]);
      }
      items.addAll(array);
      table.ends().add(items.count());
    }
    items.close();
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    int start = table.start(from);
    ItemReader items =
        new ItemReader(item, table.items(), start, table.start(from + count), context);
    for (int i = 0; i < count; start = ends[from + i], i++) {
      @Nullable Object[] array = (Object[]) Array.newInstance(component, ends[from + i] - start);
      for (int k = 0; k < array.length; k++) {
        array[k] = items.next();
      }
      values[i] = array;
    }
    items.close();
  }
}
