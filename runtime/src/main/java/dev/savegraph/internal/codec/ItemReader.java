package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out the items of many collections, which their codec reads in full blocks. */
final class ItemReader {
  private final Codec codec;
  private final Column in;
  private final ReadContext context;
  private final @Nullable Object[] block;

  /** The column of references, which are looked up one by one: a block would be one more copy. */
  private final int @Nullable [] ids;

  private final ObjectTable objects;
  private final int end;
  private int row;
  private int position = BlockPool.BLOCK;

  /** Borrows a block until {@link #close}, to read the rows from {@code start} to {@code end}. */
  ItemReader(Codec codec, Column in, int start, int end, ReadContext context) {
    this.codec = codec;
    this.in = in;
    this.context = context;
    this.end = end;
    block = context.scratch.borrow(end - start);
    row = start;
    objects = context.objects;
    boolean isDirect = codec instanceof ReferenceCodec references && references.readsObjects();
    ids = isDirect ? ((VectorColumn) in).ints() : null;
  }

  @Nullable Object next() {
    if (ids != null) {
      return objects.known(ids[row++]);
    } else if (position == BlockPool.BLOCK) {
      refill();
    }
    return block[position++];
  }

  /** Adds so many items to a list, in a few copies. */
  void addTo(List<@Nullable Object> list, int count) {
    for (int left = count, part; left > 0; left -= part) {
      part = advance(left);
      list.addAll(
          Arrays.asList(
              part == BlockPool.BLOCK
                  ? block
                  : Arrays.copyOfRange(block, position - part, position)));
    }
  }

  /** Passes at most so many items, which then lie before {@link #position}, and tells how many. */
  private int advance(int most) {
    if (ids != null) {
      position = Math.min(most, BlockPool.BLOCK);
      objects.gather(ids, row, position, block);
      row += position;
      return position;
    } else if (position == BlockPool.BLOCK) {
      refill();
    }
    int part = Math.min(most, BlockPool.BLOCK - position);
    position += part;
    return part;
  }

  @Nullable Object[] take(int count) {
    @Nullable Object[] items = new Object[count];
    // A large array starts life as old, and then one copy costs less than its stores would.
    for (int done = 0, part; done < count; done += part) {
      part = advance(count - done);
      System.arraycopy(block, position - part, items, done, part);
    }
    return items;
  }

  void close() {
    context.scratch.release(1);
  }

  private void refill() {
    int count = Math.min(BlockPool.BLOCK, end - row);
    codec.read(in, row, count, block, context);
    row += count;
    position = 0;
  }
}
