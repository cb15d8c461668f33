package dev.savegraph.internal.reflect;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import java.util.Objects;

/** A binding could not load one value of a block. Its codec knows the place. */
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
