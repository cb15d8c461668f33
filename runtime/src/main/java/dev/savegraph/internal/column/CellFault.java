package dev.savegraph.internal.column;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.SaveException;
import org.jspecify.annotations.Nullable;

/**
 * Something is wrong with one cell, which is one row of a column. The code that finds this seldom
 * knows the path to the cell. A caller that has the whole graph catches it, asks {@code PathFinder}
 * for the path, and throws a public exception.
 */
public final class CellFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final transient Column column;
  public final int row;

  /** The row of a cell that clashes with this one, or -1. */
  public final int otherRow;

  public transient Column otherColumn;

  /** What follows the path of the other cell. */
  public String ending = "";

  private boolean overLimit;

  /** {@code problem} continues a sentence that starts with the path, as in "is null". */
  public CellFault(Column column, int row, String problem) {
    this(column, row, -1, problem, null);
  }

  public CellFault(Column column, int row, String problem, Throwable cause) {
    this(column, row, -1, problem, cause);
  }

  /** A clash: the path of {@code otherRow} ends the sentence. */
  public CellFault(Column column, int row, String problem, int otherRow) {
    this(column, row, otherRow, problem, null);
  }

  /** A clash with a cell of any column: its path stands between the two texts. */
  public CellFault(
      Column column, int row, String problem, Column otherColumn, int otherRow, String ending) {
    this(column, row, otherRow, problem, null);
    this.otherColumn = otherColumn;
    this.ending = ending;
  }

  private CellFault(
      Column column, int row, int otherRow, String problem, @Nullable Throwable cause) {
    super(problem, cause, false, false);
    this.column = column;
    this.otherColumn = column;
    this.row = row;
    this.otherRow = otherRow;
  }

  /** A cell that is sound, but beyond a stated limit. */
  public static CellFault overLimit(Column column, int row, String problem) {
    CellFault fault = new CellFault(column, row, problem);
    fault.overLimit = true;
    return fault;
  }

  /** The exception for objects that have this fault, given the sentence from {@code PathFinder}. */
  public SaveException toException(String sentence) {
    return overLimit
        ? new LimitException(sentence)
        : new InvalidGraphException(sentence, getCause());
  }
}
