package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import org.jspecify.annotations.Nullable;

/** Gathers the items of many collections into full blocks for their codec. */
final class ItemWriter {
  private final Codec codec;
  private final Column out;
  private final WriteContext context;
  private final @Nullable Object[] block;
  private int written;
  private int held;

  /** Borrows a block until {@link #close}. {@code start} is the number of items so far. */
  ItemWriter(Codec codec, Column out, int start, WriteContext context) {
    this.codec = codec;
    this.out = out;
    this.context = context;
    block = context.scratch.borrow();
    written = start;
  }

  void add(@Nullable Object item) {
    block[held++] = item;
    if (held == BlockPool.BLOCK) {
      flush();
    }
  }

  void addAll(@Nullable Object[] items) {
    for (int from = 0, count; from < items.length; from += count) {
      count = Math.min(items.length - from, BlockPool.BLOCK - held);
      System.arraycopy(items, from, block, held, count);
      held += count;
      if (held == BlockPool.BLOCK) {
        flush();
      }
    }
  }

  /** The number of items in the column, those still held here included. */
  int count() {
    return written + held;
  }

  void close() {
    if (held > 0) {
      flush();
    }
    context.scratch.release(1);
  }

  private void flush() {
    codec.write(block, held, out, context);
    written += held;
    held = 0;
  }
}
