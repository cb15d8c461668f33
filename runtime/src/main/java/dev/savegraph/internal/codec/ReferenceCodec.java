package dev.savegraph.internal.codec;

import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/** References of every kind, and {@code any}, optional or not. */
final class ReferenceCodec extends IndexCodec {
  /** Null for {@code any}. */
  private final Type.Reference.@Nullable Kind kind;

  private final boolean allowsNull;

  ReferenceCodec(Type.Reference.@Nullable Kind kind, boolean allowsNull) {
    this.kind = kind;
    this.allowsNull = allowsNull;
  }

  @Override
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
    VectorColumn vector = (VectorColumn) out;
    int first = vector.grow(count);
    int[] picks = capture.picks;
    int missing = 0;
    if (kind != null && kind != Type.Reference.Kind.LINK && count > 1) {
      missing = capture.ids.findMost(values, count, vector.ints(), first, allowsNull, picks);
    } else {
      for (; missing < count; missing++) {
        picks[missing] = missing;
      }
    }
    capture.store(this, values, missing, vector, first);
  }

  @Override
  void store(
      @Nullable Object[] values,
      int[] picks,
      int count,
      VectorColumn out,
      int firstRow,
      Capture capture) {
    int[] ids = out.ints();
    for (int k = 0; k < count; k++) {
      Object value = values[picks[k]];
      int row = firstRow + picks[k];
      if (value == null) {
        checkNull(out, row);
      } else {
        ids[row] = idOf(value, out, row, capture);
      }
    }
  }

  private int idOf(Object value, Column out, int row, Capture capture) {
    if (kind == Type.Reference.Kind.STRONG) {
      return capture.intern(value, out, row);
    } else if (kind == null) {
      return capture.internAny(value, out, row);
    }
    int id = kind == Type.Reference.Kind.LINK ? 0 : capture.ids.find(value);
    return id > 0 ? id : capture.loose.add(value, out, row);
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
  void read(Column in, int from, int count, @Nullable Object[] values, Loader loader) {
    int[] ids = ((VectorColumn) in).ints();
    if (kind == Type.Reference.Kind.LINK) {
      for (int i = 0; i < count; i++) {
        values[i] = ids[from + i] == 0 ? null : loader.link(ids[from + i]);
      }
    } else {
      loader.objects.gather(ids, from, count, values);
    }
  }
}
