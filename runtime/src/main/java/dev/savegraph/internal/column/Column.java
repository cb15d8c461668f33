package dev.savegraph.internal.column;

import java.util.BitSet;
import java.util.List;

/** The values of one field, or of a part of one, for many rows. Its shape is its layout's. */
public abstract sealed class Column permits VectorColumn, TableColumn {
  Column() {}

  public static Column empty(Layout layout) {
    return layout instanceof Layout.Vector vector
        ? new VectorColumn(vector)
        : new TableColumn((Layout.Table) layout);
  }

  public abstract Layout layout();

  public abstract int rows();

  abstract long valueCount();

  /** A column of the rows of all the parts, which have one layout. It may be the only part. */
  public static Column concat(List<Column> parts) {
    Column first = parts.get(0);
    if (parts.size() == 1) {
      return first;
    }
    return first instanceof VectorColumn ? VectorColumn.join(parts) : TableColumn.join(parts);
  }

  /** How many rows there is room for. */
  public abstract int capacity();

  /**
   * Drops the later rows, or takes in rows that were written straight into the arrays. The items of
   * a collection follow its ends. It keeps the arrays, and allocates nothing.
   */
  public abstract void setRows(int rows);

  /** The memory of the arrays, used or not. */
  public abstract long bytesHeld();

  /** Makes room for so many more rows, though not for their items. */
  public abstract void reserveRows(int more);

  /** Adds the rows {@code from} up to {@code to} of a column of the same shape. */
  public abstract void appendRows(Column source, int from, int to);

  /** A copy that lacks the given rows. */
  public Column without(BitSet dropped) {
    Column kept = empty(layout());
    for (int from = dropped.nextClearBit(0); from < rows(); ) {
      int next = dropped.nextSetBit(from);
      int to = next < 0 ? rows() : next;
      kept.appendRows(this, from, to);
      from = dropped.nextClearBit(to);
    }
    return kept;
  }

  /** Adds every vector of this element in the column to {@code found}. */
  public abstract void collect(Element element, List<VectorColumn> found);
}
