package dev.savegraph.internal.column;

import dev.savegraph.error.LimitException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A growable array of primitives. The array may be longer than the column. */
public final class VectorColumn extends Column {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private final Layout.Vector layout;
  private Object array;
  private int capacity;
  private int rows;

  /** Whether the array may hold old values beyond the rows. */
  private boolean isReused;

  /** Whether all rows came from {@link #addZeros}, and the array does not hold them yet. */
  private boolean isBlank;

  public VectorColumn(Layout.Vector layout) {
    this.layout = layout;
    array = layout.element().emptyArray;
  }

  /** Wraps an array of the element's Java type, without a copy. */
  public VectorColumn(Layout.Vector layout, Object array, int rows) {
    this.layout = layout;
    this.array = array;
    this.capacity = Array.getLength(array);
    this.rows = rows;
  }

  static Column join(List<Column> parts) {
    VectorColumn joined = new VectorColumn(((VectorColumn) parts.get(0)).layout);
    long total = 0;
    for (Column part : parts) {
      total += part.rows();
    }
    joined.reserve(total);
    for (Column part : parts) {
      joined.appendRows(part, 0, part.rows());
    }
    return joined;
  }

  @Override
  public Layout.Vector layout() {
    return layout;
  }

  public Element element() {
    return layout.element();
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  long valueCount() {
    return rows;
  }

  /** The array as it is now; growing replaces it. */
  public Object array() {
    if (isBlank) {
      writeZeros();
    }
    return array;
  }

  /** Takes an array of the element's Java type and of this length, without a copy. */
  public void setArray(Object values, int length) {
    array = values;
    capacity = length;
    rows = length;
  }

  public int[] ints() {
    return (int[]) array();
  }

  /** Adds rows of 0 to a column of {@code int}s. While it has no others, they take no memory. */
  public void addZeros(int count) {
    if (isBlank || rows == 0) {
      rows += count;
      isBlank = rows > 0;
    } else {
      grow(count);
    }
  }

  /** Whether all rows are known to be 0 without a look at them. */
  public boolean isBlank() {
    return isBlank;
  }

  private void writeZeros() {
    reserve(rows);
    Arrays.fill((int[]) array, 0, rows, 0);
    isBlank = false;
  }

  /** In the column of a {@code key} field, a row's key as a {@link Long} or a {@link String}. */
  public Object keyAt(int row, String[] strings) {
    return element() == Element.STRING
        ? strings[ints()[row]]
        : (Object) PrimitiveArrays.getLong(array, row);
  }

  /** Makes room for this many rows in all. */
  public void reserve(long total) {
    if (total > capacity) {
      enlarge(total);
    }
  }

  private void enlarge(long total) {
    int most = MAX_BYTES / layout.element().width();
    if (total > most) {
      throw new LimitException("a column of " + total + " values exceeds a save's 2 GiB");
    }
    capacity = (int) Math.min(most, Math.max(total, 2L * capacity));
    Object grown = PrimitiveArrays.create(layout.element().javaType(), capacity);
    if (rows > 0 && !isBlank) {
      System.arraycopy(array, 0, grown, 0, rows);
    }
    array = grown;
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public void reserveRows(int more) {
    reserve((long) rows + more);
  }

  @Override
  public void setRows(int rows) {
    this.rows = rows;
    isBlank &= rows > 0;
    isReused = true;
  }

  @Override
  public long bytesHeld() {
    // Unsigned numbers lie in wider arrays than the file's.
    Class<?> type = layout.element().javaType();
    return (long) capacity
        * (type == long.class ? 8 : type == int.class ? 4 : layout.element().width());
  }

  /** Adds rows for the caller to fill, and returns the first. Rows of {@code int}s start as 0. */
  public int grow(int count) {
    int first = extend(count);
    if (isReused && array instanceof int[] values) {
      Arrays.fill(values, first, rows, 0);
    }
    return first;
  }

  private int extend(int count) {
    if (isBlank) {
      writeZeros();
    }
    int first = rows;
    reserve((long) first + count);
    rows = first + count;
    return first;
  }

  /** Adds a row to a column that is held as {@code int}s. */
  public void add(int value) {
    int row = extend(1);
    ints()[row] = value;
  }

  /** Adds a part of an array of the element's Java type. */
  public void append(Object source, int from, int count) {
    int first = extend(count);
    System.arraycopy(source, from, array, first, count);
  }

  @Override
  public void appendRows(Column source, int from, int to) {
    if (((VectorColumn) source).isBlank) {
      addZeros(to - from);
      return;
    } else if (from == to) {
      return;
    }
    Object rows = ((VectorColumn) source).array;
    int first = extend(to - from);
    // A copy is much faster where the JIT knows the type of the arrays.
    if (rows instanceof int[] values) {
      System.arraycopy(values, from, (int[]) array, first, to - from);
    } else if (rows instanceof float[] values) {
      System.arraycopy(values, from, (float[]) array, first, to - from);
    } else {
      System.arraycopy(rows, from, array, first, to - from);
    }
  }

  /** IDs often leave a list one here and one there, and a copy for each run would be slow. */
  @Override
  public Column without(BitSet dropped) {
    if (isBlank || !(array instanceof int[] cells) || dropped.isEmpty()) {
      return super.without(dropped);
    }
    int[] kept = new int[rows - dropped.get(0, rows).cardinality()];
    for (int row = 0, next = 0; next < kept.length; row++) {
      kept[next] = cells[row];
      next += dropped.get(row) ? 0 : 1;
    }
    return new VectorColumn(layout, kept, kept.length);
  }

  @Override
  public void collect(Element element, List<VectorColumn> found) {
    if (element == layout.element()) {
      found.add(this);
    }
  }
}
