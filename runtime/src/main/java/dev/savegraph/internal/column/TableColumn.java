package dev.savegraph.internal.column;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The columns of a struct's fields, or the ends and the items of a collection. */
public final class TableColumn extends Column {
  private static final int MOST_GUESSED_GROWTH = 16;
  private static final int MOST_GUESSED_ITEMS = 1 << 24;

  private final Layout.Table layout;
  private final Column[] children;
  private final boolean hasEnds;

  /** An empty column. */
  public TableColumn(Layout.Table layout) {
    this(layout, new Column[layout.children().size()]);
    for (int i = 0; i < children.length; i++) {
      children[i] = Column.empty(layout.children().get(i).layout());
    }
  }

  /** Wraps a column for each child of the layout. */
  public TableColumn(Layout.Table layout, Column[] children) {
    this.layout = layout;
    this.children = children;
    hasEnds = layout.hasEnds();
  }

  static Column join(List<Column> parts) {
    Layout.Table layout = ((TableColumn) parts.get(0)).layout;
    Column[] joined = new Column[layout.children().size()];
    for (int i = 0; i < joined.length; i++) {
      List<Column> childParts = new ArrayList<>(parts.size());
      for (Column part : parts) {
        childParts.add(((TableColumn) part).children[i]);
      }
      joined[i] = Column.concat(childParts);
    }
    TableColumn table = new TableColumn(layout, joined);
    if (layout.hasEnds()) {
      int row = 0;
      int items = 0;
      for (Column part : parts) {
        table.shiftEnds(row, row + part.rows(), items);
        row += part.rows();
        items += ((TableColumn) part).start(part.rows());
      }
    }
    return table;
  }

  @Override
  public Layout.Table layout() {
    return layout;
  }

  @Override
  public int rows() {
    return children[0].rows();
  }

  @Override
  long valueCount() {
    long count = 0;
    for (Column child : children) {
      count += child.valueCount();
    }
    return count;
  }

  /** The children themselves, in the order of the layout. */
  public Column[] children() {
    return children;
  }

  public VectorColumn ends() {
    return (VectorColumn) children[0];
  }

  /** The items of a list, queue, set, array or optional. */
  public Column items() {
    return children[1];
  }

  /** The keys of a map, or the items of a set. */
  public Column keys() {
    return children[1];
  }

  /** The values of a map. */
  public Column values() {
    return children[2];
  }

  /** In a collection, the position of a row's first item. One past the last row is allowed. */
  public int start(int row) {
    return row == 0 || ends().isBlank() ? 0 : ends().ints()[row - 1];
  }

  /** In a collection, the row that holds an item; past the last end, the row being written. */
  public int rowOf(int item) {
    int[] ends = ends().ints();
    int low = 0;
    int high = rows();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ends[middle] > item) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Takes items, or entries, out of the rows of this collection. */
  public void dropItems(BitSet dropped) {
    // The copies come first, so that nothing has changed if memory runs out.
    Column[] kept = children.clone();
    for (int i = 1; i < kept.length; i++) {
      kept[i] = children[i].without(dropped);
    }
    int[] ends = ends().ints();
    int gone = 0;
    int next = dropped.nextSetBit(0);
    for (int row = 0, rows = rows(); row < rows; row++) {
      for (; next >= 0 && next < ends[row]; next = dropped.nextSetBit(next + 1)) {
        gone++;
      }
      ends[row] -= gone;
    }
    System.arraycopy(kept, 0, children, 0, kept.length);
  }

  @Override
  public void reserveRows(int more) {
    for (int i = 0; i < (hasEnds ? 1 : children.length); i++) {
      children[i].reserveRows(more);
    }
  }

  @Override
  public int capacity() {
    return children[0].capacity();
  }

  /**
   * In a collection, makes room for the items of the next rows. If the items must grow for that,
   * they grow for all the rows that have room, guessing that those will be like the ones so far.
   */
  public void reserveItems(int moreRows, long moreItems) {
    long needed = items().rows() + moreItems;
    if (needed > items().capacity()) {
      double growth = Math.min(MOST_GUESSED_GROWTH, 1.05 * capacity() / (rows() + moreRows));
      boolean guesses = capacity() > rows() + moreRows && needed < MOST_GUESSED_ITEMS / growth;
      long more = (guesses ? (long) (needed * growth) : needed) - items().rows();
      for (int i = 1; i < children.length; i++) {
        children[i].reserveRows((int) Math.min(more, Integer.MAX_VALUE));
      }
    }
  }

  @Override
  public void appendRows(Column source, int from, int to) {
    TableColumn table = (TableColumn) source;
    if (!hasEnds) {
      for (int i = 0; i < children.length; i++) {
        children[i].appendRows(table.children[i], from, to);
      }
      return;
    }
    int first = rows();
    int shift = start(first) - table.start(from);
    ends().appendRows(table.ends(), from, to);
    shiftEnds(first, rows(), shift);
    for (int i = 1; i < children.length; i++) {
      children[i].appendRows(table.children[i], table.start(from), table.start(to));
    }
  }

  @Override
  public void collect(Element element, List<VectorColumn> found) {
    for (Column child : children) {
      child.collect(element, found);
    }
  }

  @Override
  public void setRows(int rows) {
    int childRows = hasEnds ? start(rows) : rows;
    for (int i = 0; i < children.length; i++) {
      children[i].setRows(i == 0 ? rows : childRows);
    }
  }

  @Override
  public long bytesHeld() {
    long bytes = 0;
    for (Column child : children) {
      bytes += child.bytesHeld();
    }
    return bytes;
  }

  private void shiftEnds(int from, int to, int shift) {
    if (shift == 0) {
      return;
    }
    int[] ends = ends().ints();
    for (int row = from; row < to; row++) {
      ends[row] += shift;
    }
  }
}
