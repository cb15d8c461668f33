package dev.savegraph.internal.column;

import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/** One value in the columns of a load, seen through its optional and its box. */
public final class ColumnCell implements ItemSource {
  public final Column column;
  public final int row;

  /** The object or box that an ID names; 0 for a value of another type. */
  public final int id;

  public final boolean isNull;
  private final ColumnGraph graph;

  public ColumnCell(ColumnGraph graph, Column outer, int outerRow) {
    this.graph = graph;
    Column found = outer;
    int at = outerRow;
    boolean absent = false;
    int target = 0;
    if (outer instanceof TableColumn table && table.layout().type() instanceof Type.Maybe) {
      absent = table.start(at) == table.start(at + 1);
      found = absent ? outer : table.items();
      at = absent ? at : table.start(at);
    } else if (outer instanceof VectorColumn vector
        && (vector.element() == Element.ID || vector.element() == Element.STRING)) {
      absent = vector.ints()[at] == 0;
      target = vector.element() == Element.ID ? vector.ints()[at] : 0;
      boolean isAny = vector.layout().type().withoutMaybe() == Type.Builtin.ANY;
      ClassRange range = isAny && target > 0 ? graph.rangeOf(target) : null;
      if (range != null && Boxes.isBox(range.type())) {
        found = range.columns()[0];
        at = target - range.firstId();
      }
    }
    column = found;
    row = at;
    id = target;
    isNull = absent;
  }

  /** Whether it is a list, queue, set, array or map. */
  public boolean isContainer() {
    Type type = column.layout().type();
    return type instanceof Type.Sequence || type instanceof Type.Mapping;
  }

  @Override
  public boolean isMap() {
    return column.layout().type() instanceof Type.Mapping;
  }

  @Override
  public int size() {
    return !isNull && column instanceof TableColumn table && table.layout().hasEnds()
        ? table.start(row + 1) - table.start(row)
        : 0;
  }

  @Override
  public int partCount() {
    return isMap() ? 2 * size() : isContainer() ? size() : 0;
  }

  /** The first row of its items, keys and values. */
  public int start() {
    return ((TableColumn) column).start(row);
  }

  /** The column of its items or keys for 0, and of its values for 1. */
  public Column parts(int side) {
    return side == 0 ? ((TableColumn) column).items() : ((TableColumn) column).values();
  }

  @Override
  public ColumnCell part(int position) {
    int stride = isMap() ? 2 : 1;
    return new ColumnCell(graph, parts(position % stride), start() + position / stride);
  }

  @Override
  public @Nullable String text() {
    return !isNull && column instanceof VectorColumn vector && vector.element() == Element.STRING
        ? graph.strings()[vector.ints()[row]]
        : null;
  }

  /** {@code problem} continues a sentence that starts with the path to the value. */
  public CellFault fault(String problem) {
    return new CellFault(column, row, problem);
  }
}
