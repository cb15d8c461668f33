package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.IndexCodec;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Prefetch;
import dev.savegraph.internal.walk.ClassBucket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A draft of the columns for one block of objects, made on the {@link ReadAhead} thread. It leaves
 * gaps for strings and for objects without an ID. The walk fills those in the order in which it
 * would have met them, so the file is the same whether or not the draft was ready.
 */
final class ReadAheadBlock {
  final ClassBucket bucket;
  final int row;
  private final Object[] objects;
  private final List<Gaps> gaps = new ArrayList<>();
  private WriteContext.@Nullable Notes notes;
  private volatile TableColumn @Nullable [] levels;

  @SuppressWarnings("ArrayRecordComponent")
  private record Gaps(
      IndexCodec codec, @Nullable Object[] values, int[] picks, VectorColumn out, int firstRow) {}

  ReadAheadBlock(ClassBucket bucket, Object[] objects) {
    row = bucket.count - BlockPool.BLOCK;
    this.bucket = bucket;
    this.objects = objects;
  }

  /** Runs on the second thread. */
  void make(Capture reader) {
    // The walk would want its very next block too soon. A stale count only wastes a draft.
    if (row <= bucket.captured || bucket.needsOwnThread) {
      return;
    }
    TableColumn[] drafted = bucket.model.newColumns();
    reader.draft = this;
    try {
      reader.prefetched += Prefetch.objects(objects, BlockPool.BLOCK);
      bucket.model.write(objects, BlockPool.BLOCK, BlockPool.BLOCK, drafted, reader);
      notes = reader.notes;
      levels = drafted;
    } catch (RuntimeException e) {
      // A fault, which the walk will find too, or a table that grew while it was being read.
      reader.scratch.releaseAll();
    } finally {
      reader.notes = null;
    }
  }

  /** Takes the place of {@link IndexCodec#store}. */
  void leave(
      IndexCodec codec,
      @Nullable Object[] values,
      int[] picks,
      int count,
      VectorColumn out,
      int firstRow) {
    @Nullable Object[] kept = Arrays.copyOf(values, picks[count - 1] + 1);
    gaps.add(new Gaps(codec, kept, Arrays.copyOf(picks, count), out, firstRow));
  }

  /** Adds the block to its bucket's columns if it is ready, and tells whether it was. */
  boolean adopt(Capture walk) {
    TableColumn[] drafted = levels;
    if (drafted == null) {
      return false;
    }
    Map<Column, Column> targets = new HashMap<>();
    pair(drafted, bucket.levels, targets);
    for (int level = 0; level < drafted.length; level++) {
      append(drafted[level].children(), bucket.levels[level].children(), bucket.count - row);
    }
    if (notes != null) {
      notes.moveTo(walk, targets);
    }
    for (Gaps open : gaps) {
      VectorColumn out = (VectorColumn) Objects.requireNonNull(targets.get(open.out));
      int firstRow = out.rows() - open.out.rows() + open.firstRow;
      walk.prefetched += Prefetch.objects(open.values, open.picks);
      open.codec.store(open.values, open.picks, open.picks.length, out, firstRow, walk);
    }
    levels = null;
    gaps.clear();
    return true;
  }

  private static void append(Column[] fields, Column[] out, int expected) {
    for (int i = 0; i < out.length; i++) {
      out[i].reserveRows(expected);
      if (out[i] instanceof TableColumn table && table.layout().hasEnds()) {
        table.reserveItems(BlockPool.BLOCK, ((TableColumn) fields[i]).start(BlockPool.BLOCK));
      }
      out[i].appendRows(fields[i], 0, BlockPool.BLOCK);
    }
  }

  private static void pair(Column[] from, Column[] to, Map<Column, Column> targets) {
    for (int i = 0; i < from.length; i++) {
      targets.put(from[i], to[i]);
      if (from[i] instanceof TableColumn table) {
        pair(table.children(), ((TableColumn) to[i]).children(), targets);
      }
    }
  }
}
