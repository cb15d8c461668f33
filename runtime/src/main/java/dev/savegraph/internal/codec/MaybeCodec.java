package dev.savegraph.internal.codec;

import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import org.jspecify.annotations.Nullable;

/** An optional whose value has no null of its own: a row with one item or none. */
final class MaybeCodec extends Codec {
  final Codec value;

  MaybeCodec(Codec value) {
    this.value = value;
  }

  @Override
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
    TableColumn table = (TableColumn) out;
    int start = table.start(table.rows());
    int first = table.ends().grow(count);
    int[] ends = table.ends().ints();
    @Nullable Object[] present = capture.scratch.borrow();
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (values[i] != null) {
        present[found++] = values[i];
      }
      ends[first + i] = start + found;
    }
    value.write(present, found, table.items(), capture);
    capture.scratch.release(1);
  }

  @Override
  void read(Column in, int from, int count, @Nullable Object[] values, Loader loader) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    int start = table.start(from);
    Object[] present = loader.scratch.borrow();
    value.read(table.items(), start, table.start(from + count) - start, present, loader);
    for (int i = 0, next = 0; i < count; i++) {
      values[i] = ends[from + i] > start + next ? present[next++] : null;
    }
    loader.scratch.release(1);
  }
}
