package dev.savegraph.internal.reflect.field;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import java.util.Objects;

/**
 * Thrown by a binding that cannot load one value of a block. A binding knows only positions in the
 * block, so its codec turns this into a {@link CellFault}.
 */
public final class RowFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int field;
  private final int index;

  RowFailure(int field, int index, String problem, Throwable cause) {
    super(problem, cause, false, false);
    this.field = field;
    this.index = index;
  }

  /** The fault, for a block that starts at this row of these columns. */
  public CellFault at(Column[] columns, int firstRow) {
    return new CellFault(
        columns[field],
        firstRow + index,
        Objects.requireNonNull(getMessage()),
        Objects.requireNonNull(getCause()));
  }
}
