package dev.savegraph.tools.internal.json;

import java.io.IOException;

/**
 * A mistake at a place in the JSON. The API adds the name of the file, and throws it as its own
 * exception.
 */
public final class InvalidJsonException extends IOException {
  private static final long serialVersionUID = 1;

  public final int line;
  public final int column;

  InvalidJsonException(int line, int column, String problem) {
    super(problem);
    this.line = line;
    this.column = column;
  }
}
