package dev.savegraph.internal.loop;

import dev.savegraph.binding.ColumnReader;
import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.KeyTraits;
import dev.savegraph.internal.codec.LoopPlan;
import dev.savegraph.internal.codec.ObjectTable;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.keys.DistinctKeys;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of one class in one load, for its generated loops. Two threads may share it. */
@SuppressWarnings("NullAway") // A loop asks only for what its own columns have.
public final class LoopReader extends ColumnReader {
  /** From this size on, copying a list as an array beats the barrier of a store for each item. */
  private static final int BULK = 24;

  private final LoopPlan plan;
  private final ReadContext context;
  private final ObjectTable objects;
  private final String[] strings;
  private final VectorColumn[] vectors;
  private final TableColumn[] collections;

  private LoopReader(LoopPlan plan, Column[] columns, ReadContext context) {
    this.plan = plan;
    this.context = context;
    objects = context.objects;
    strings = context.strings;
    vectors = new VectorColumn[plan.enums.length];
    collections = new TableColumn[vectors.length];
    LoopPlan.flatten(columns, 0, vectors, collections);
  }

  /**
   * Null if the class has no loops, or has a set or map that cannot take its keys as they are read.
   */
  public static @Nullable LoopReader of(FieldsCodec fields, Column[] columns, ReadContext context) {
    if (fields.loops == null) {
      return null;
    }
    LoopReader reader = new LoopReader(fields.loops, columns, context);
    for (int i = 0; i < reader.vectors.length; i++) {
      KeyTraits traits = fields.loops.keys[i];
      if (traits != null && !traits.fillsAllDirectly(reader.collections[i], context)) {
        return null;
      }
    }
    int rows = columns.length == 0 ? 0 : columns[0].rows();
    for (int i = fields.loops.emptyCallsBefore(rows, false); i > 0; i--) {
      reader.read(new Object[0], 0, 0, 0);
    }
    return reader;
  }

  /** Gives the objects between two positions the rows from {@code firstRow}. */
  public void read(@Nullable Object[] targets, int from, int to, int firstRow) {
    plan.binding.read(targets, from, to, firstRow, this);
  }

  @Override
  protected Object array(int column) {
    return vectors[column].array();
  }

  @Override
  public Object[] constants(int column) {
    return plan.enums[column].byNumber;
  }

  @Override
  public @Nullable String string(int index) {
    return index == 0 ? null : strings[index];
  }

  @Override
  public @Nullable Object object(int id) {
    return objects.known(id);
  }

  @Override
  public @Nullable Object link(int id) {
    return id == 0 ? null : context.link(id);
  }

  @Override
  public void addObjects(List<@Nullable Object> list, int[] ids, int from, int to) {
    int row = from;
    while (to - row >= BULK) {
      @Nullable Object[] items = new Object[Math.min(to - row, BlockPool.BLOCK)];
      objects.gather(ids, row, items.length, items);
      list.addAll(Arrays.asList(items));
      row += items.length;
    }
    for (; row < to; row++) {
      list.add(objects.known(ids[row]));
    }
  }

  @Override
  public Object copyOf(int column, int row) {
    int[] ends = ints(column);
    return PrimitiveArrays.copyOfRange(array(column + 1), start(ends, row), ends[row]);
  }

  @Override
  public void checkSize(int column, int row, int size) {
    int[] ends = ints(column);
    if (size != ends[row] - start(ends, row)) {
      throw DistinctKeys.repeated(collections[column], row);
    }
  }
}
