package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A collection in a field marked {@code @unmodifiable}. It loads as a view, since {@code List.of}
 * could not wait for items that are filled later.
 */
final class UnmodifiableCodec extends Codec {
  private final Codec plain;
  private final CollectionRule rule;

  UnmodifiableCodec(Codec plain, CollectionRule rule) {
    this.plain = plain;
    this.rule = rule;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value != null && !(CollectionRule.isUnmodifiable(value) && rule.isCopiable(value))) {
        throw new CellFault(
            out,
            out.rows() + i,
            "is a "
                + value.getClass().getName()
                + ", but would load as a plain unmodifiable collection. If the field holds both"
                + " kinds, mark it `@copied` in place of `@unmodifiable`");
      }
    }
    plain.write(values, count, out, context);
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    plain.read(in, from, count, values, context);
    for (int i = 0; i < count; i++) {
      values[i] = CollectionRule.seal(Objects.requireNonNull(values[i]));
    }
  }
}
