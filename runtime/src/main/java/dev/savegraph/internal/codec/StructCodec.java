package dev.savegraph.internal.codec;

import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import org.jspecify.annotations.Nullable;

/** The values of one struct. */
final class StructCodec extends Codec {
  private final FieldsCodec fields;
  private final Class<?> javaType;

  StructCodec(FieldsCodec fields, Class<?> javaType) {
    this.fields = fields;
    this.javaType = javaType;
  }

  @Override
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value == null || value.getClass() != javaType) {
        throw misfit(out, out.rows() + i, value);
      }
    }
    fields.write(values, count, count, (TableColumn) out, capture);
  }

  @Override
  void read(Column in, int from, int count, @Nullable Object[] values, Loader loader) {
    // An absent optional would otherwise cost as much as its struct has fields.
    if (count > 0) {
      fields.read(((TableColumn) in).children(), from, count, values, loader);
    }
  }
}
