package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/** References of every kind, and {@code any}, optional or not. */
final class ReferenceCodec extends Codec {
  /** Null for {@code any}. */
  private final Type.Reference.@Nullable Kind kind;

  private final boolean allowsNull;

  ReferenceCodec(Type.Reference.@Nullable Kind kind, boolean allowsNull) {
    this.kind = kind;
    this.allowsNull = allowsNull;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    VectorColumn vector = (VectorColumn) out;
    int first = vector.grow(count);
    int[] picks = context.picks();
    int missing = 0;
    if (kind == Type.Reference.Kind.STRONG && count > 1) {
      missing = context.internMost(values, count, vector, first, allowsNull);
    } else if (kind != null && kind != Type.Reference.Kind.LINK && count > 1) {
      missing = context.findMost(values, count, vector.ints(), first, allowsNull);
    } else {
      for (; missing < count; missing++) {
        picks[missing] = missing;
      }
    }
    store(values, picks, missing, vector, first, context);
  }

  private void store(
      @Nullable Object[] values,
      int[] picks,
      int count,
      VectorColumn out,
      int firstRow,
      WriteContext context) {
    int[] ids = out.ints();
    for (int k = 0; k < count; k++) {
      Object value = values[picks[k]];
      int row = firstRow + picks[k];
      if (value == null) {
        checkNull(out, row);
      } else {
        ids[row] = idOf(value, out, row, context);
      }
    }
  }

  private int idOf(Object value, Column out, int row, WriteContext context) {
    if (kind == Type.Reference.Kind.STRONG) {
      return context.intern(value, out, row);
    } else if (kind == null) {
      return context.internAny(value, out, row);
    }
    int id = kind == Type.Reference.Kind.LINK ? 0 : context.find(value);
    return id > 0 ? id : context.addPending(value, out, row);
  }

  private void checkNull(Column out, int row) {
    if (!allowsNull) {
      throw Validator.unexpectedNull(out, row);
    }
  }

  /** Whether {@link #read} only looks the IDs up. */
  boolean readsObjects() {
    return kind != Type.Reference.Kind.LINK;
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    int[] ids = ((VectorColumn) in).ints();
    if (kind == Type.Reference.Kind.LINK) {
      for (int i = 0; i < count; i++) {
        values[i] = ids[from + i] == 0 ? null : context.link(ids[from + i]);
      }
    } else {
      context.objects.gather(ids, from, count, values);
    }
  }
}
