package dev.savegraph.internal.codec;

import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import org.jspecify.annotations.Nullable;

/** Strings, optional or not. */
final class StringCodec extends IndexCodec {
  @Override
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
    VectorColumn vector = (VectorColumn) out;
    int first = vector.grow(count);
    int[] picks = capture.picks;
    int present = 0;
    for (int i = 0; i < count; i++) {
      if (values[i] instanceof String) {
        picks[present++] = i;
      } else {
        checkNullable(out, first + i, values[i]);
      }
    }
    capture.store(this, values, present, vector, first);
  }

  @Override
  @SuppressWarnings("NullAway") // Only strings are picked.
  void store(
      @Nullable Object[] values,
      int[] picks,
      int count,
      VectorColumn out,
      int firstRow,
      Capture capture) {
    int[] indices = out.ints();
    StringPool pool = capture.strings;
    for (int k = 0; k < count; k++) {
      indices[firstRow + picks[k]] = pool.add((String) values[picks[k]]);
    }
  }

  @Override
  void read(Column in, int from, int count, @Nullable Object[] values, Loader loader) {
    int[] indices = ((VectorColumn) in).ints();
    String[] pool = loader.strings;
    for (int i = 0; i < count; i++) {
      int index = indices[from + i];
      values[i] = index == 0 ? null : pool[index];
    }
  }
}
