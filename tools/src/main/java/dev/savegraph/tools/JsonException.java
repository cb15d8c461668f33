package dev.savegraph.tools;

import dev.savegraph.tools.internal.json.InvalidJsonException;
import java.io.IOException;

/** A file is not JSON, or not a save of the schema. The message starts with the place. */
public final class JsonException extends IOException {
  private static final long serialVersionUID = 1;

  private final int line;
  private final int column;

  JsonException(String file, InvalidJsonException mistake) {
    super(file + ":" + mistake.line + ":" + mistake.column + ": " + mistake.getMessage());
    line = mistake.line;
    column = mistake.column;
  }

  /** The line, from 1. */
  public int line() {
    return line;
  }

  /** The column in UTF-16 units, from 1. */
  public int column() {
    return column;
  }
}
