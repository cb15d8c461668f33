package dev.savegraph.internal.damage;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.flat.VectorBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.Type;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.IntSupplier;

/**
 * Reads columns that may be cut or damaged. Each gets the number of rows that it must have: those
 * that cannot be read are listed, and hold anything.
 */
final class DamagedColumns {
  /** The rows that could not be read, of a vector or of a collection. */
  final IdentityHashMap<Column, BitSet> unreadable = new IdentityHashMap<>();

  private final FlatReader in;
  private final VectorBytes numbers;
  private final long mostRows;
  private final Budget budget;

  DamagedColumns(FlatReader in, long mostRows, Budget budget) {
    this.in = in;
    numbers = new VectorBytes(in.bytes());
    this.mostRows = mostRows;
    this.budget = budget;
  }

  /** A position or a count, or 0 if the way to it is damaged. */
  static int orZero(IntSupplier read) {
    try {
      return read.getAsInt();
    } catch (DamagedSaveException e) {
      return 0;
    }
  }

  int child(int table, int slot) {
    return table == 0 ? 0 : orZero(() -> in.child(table, slot));
  }

  /** How many rows the column at a position states, or -1. */
  int statedRows(int position, Layout layout) {
    if (layout instanceof Layout.Table table) {
      Layout.Child first = table.children().get(0);
      return statedRows(child(position, first.slot()), first.layout());
    }
    int rows = position == 0 ? -1 : in.statedLength(position);
    return rows < 0 || rows > mostRows ? -1 : rows;
  }

  Column read(int position, Layout layout, int rows) {
    if (layout instanceof Layout.Vector vector) {
      return vector(position, vector, rows);
    }
    Layout.Table table = (Layout.Table) layout;
    Column[] children = new Column[table.children().size()];
    BitSet emptied = new BitSet();
    int count = rows;
    for (int i = 0; i < children.length; i++) {
      Layout.Child child = table.children().get(i);
      children[i] = read(child(position, child.slot()), child.layout(), count);
      if (i == 0 && table.hasEnds()) {
        Layout.Child items = table.children().get(1);
        int stated = statedRows(child(position, items.slot()), items.layout());
        count = mendEnds((VectorColumn) children[0], stated, emptied);
      }
    }
    TableColumn column = new TableColumn(table, children);
    for (int row = 0; table.type() instanceof Type.Maybe && row < rows; row++) {
      if (column.start(row + 1) - column.start(row) > 1) {
        emptied.set(row);
      }
    }
    unreadable.put(column, emptied);
    return column;
  }

  private VectorColumn vector(int position, Layout.Vector layout, int rows) {
    budget.charge(16L * rows, "the columns of the save");
    // A wrong length may as well mean that the offset leads to something else.
    boolean isThere = statedRows(position, layout) == rows;
    int intact = isThere ? Math.min(rows, in.room(position, layout.element().width())) : 0;
    VectorColumn column = isThere ? values(layout, intact, position) : new VectorColumn(layout);
    BitSet lost = new BitSet();
    lost.set(column.grow(rows - column.rows()), rows);
    for (int row = 0; layout.element() == Element.BOOL && row < intact; row++) {
      byte stored = in.bytes()[position + 4 + row];
      ((boolean[]) column.array())[row] = stored == 1;
      if (stored != 0 && stored != 1) {
        lost.set(row);
      }
    }
    unreadable.put(column, lost);
    return column;
  }

  private VectorColumn values(Layout.Vector layout, int rows, int position) {
    // The usual reader refuses a whole vector for one byte that is neither 0 nor 1.
    return layout.element() == Element.BOOL
        ? new VectorColumn(layout, new boolean[rows], rows)
        : new VectorColumn(layout, numbers.get(layout.element(), rows, position + 4), rows);
  }

  /** Makes the ends rise, notes the rows next to a wrong one, and returns the number of items. */
  private int mendEnds(VectorColumn column, int statedItems, BitSet emptied) {
    int[] ends = column.ints();
    int rows = column.rows();
    int intact = rows - Objects.requireNonNull(unreadable.remove(column)).cardinality();
    long most = statedItems < 0 ? mostRows : statedItems;
    int last = 0;
    for (int row = 0; row < rows; row++) {
      boolean standsOut = row + 1 < intact && ends[row + 1] < ends[row] && ends[row + 1] >= last;
      if (row >= intact || ends[row] < last || ends[row] > most || standsOut) {
        ends[row] = last;
        emptied.set(row, Math.min(rows, row + 2));
      }
      last = ends[row];
    }
    if (rows > 0 && last < statedItems) {
      emptied.set(rows - 1);
      ends[rows - 1] = statedItems;
      return statedItems;
    }
    return last;
  }
}
