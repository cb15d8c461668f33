package dev.savegraph.internal.loop;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.LoopPlan;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;

/**
 * The columns that the generated loops of one class write. The loops store into the arrays and
 * count no rows, so the columns know their lengths only after {@link #settle}.
 */
public final class LoopColumns {
  public final LoopPlan plan;

  /** The rows that have been written whole. */
  public int rows;

  final VectorColumn[] vectors;
  final TableColumn[] collections;

  /** The array of each vector, as it was when the columns last grew. */
  final Object[] arrays;

  /** For how many items each collection has room. */
  final int[] itemRoom;

  final FieldsCodec fields;
  final TableColumn table;
  private int rowRoom;

  public LoopColumns(FieldsCodec fields, LoopPlan plan, TableColumn table) {
    this.fields = fields;
    this.plan = plan;
    this.table = table;
    vectors = new VectorColumn[plan.enums.length];
    collections = new TableColumn[vectors.length];
    itemRoom = new int[vectors.length];
    LoopPlan.flatten(table.children(), 0, vectors, collections);
    arrays = new Object[vectors.length];
    noteArrays();
  }

  private void noteArrays() {
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = vectors[i].array();
    }
  }

  /** Tells the columns how many rows they have, and so drops any that was begun. */
  public void settle() {
    table.setRows(rows);
  }

  /** Makes room for so many more rows, and if that takes new arrays, for all that are expected. */
  void reserveRows(int count, int expected) {
    if (count > rowRoom - rows) {
      settle();
      table.reserveRows(expected);
      rowRoom = room(table.children(), 0);
      noteArrays();
    }
  }

  /** Makes room for the items of a row, after those of the rows before it. */
  void reserveItems(int column, int row, int size) {
    TableColumn collection = collections[column];
    collection.setRows(row);
    // The first few rows say too little about the rest to guess from.
    if (row >= BlockPool.BLOCK) {
      collection.reserveItems(1, size);
    }
    Column[] children = collection.children();
    for (int i = 1; i < children.length; i++) {
      children[i].reserveRows(size);
    }
    itemRoom[column] = room(children, 1);
    noteArrays();
  }

  private static int room(Column[] columns, int from) {
    int room = Integer.MAX_VALUE;
    for (int i = from; i < columns.length; i++) {
      boolean isStruct = columns[i] instanceof TableColumn table && !table.layout().hasEnds();
      room =
          Math.min(
              room,
              isStruct ? room(((TableColumn) columns[i]).children(), 0) : columns[i].capacity());
    }
    return room;
  }
}
