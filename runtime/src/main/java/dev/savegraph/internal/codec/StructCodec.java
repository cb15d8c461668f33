package dev.savegraph.internal.codec;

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
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value == null || value.getClass() != javaType) {
        throw misfit(out, out.rows() + i, value);
      }
    }
    fields.write(values, count, count, (TableColumn) out, context);
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    // An absent optional would otherwise cost as much as its struct has fields.
    if (count > 0) {
      fields.read(((TableColumn) in).children(), from, count, values, context);
    }
  }
}
