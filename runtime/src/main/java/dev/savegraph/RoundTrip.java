package dev.savegraph;

import dev.savegraph.internal.compare.Differences;
import dev.savegraph.internal.compare.GraphComparison;
import java.util.Arrays;
import java.util.HashSet;

/** Checks, in a test of any framework, that a graph comes back from a save as it was. */
public final class RoundTrip {
  private RoundTrip() {}

  /**
   * Saves a graph, loads it, and compares the two by reflection: every field, also those that are
   * not saved, the class and order of every collection, and which objects are shared.
   *
   * @param ignoredFields the fields that may differ, such as {@code "Node.sprite"}
   * @return the loaded root
   * @throws AssertionError with the paths that differ
   */
  @SuppressWarnings("unchecked") // The comparison has checked the class.
  public static <T> T assertExact(SaveFormat format, T root, String... ignoredFields) {
    Object loaded = format.fromBytes(format.toBytes(root), Object.class);
    Differences found =
        GraphComparison.between(root, loaded, new HashSet<>(Arrays.asList(ignoredFields)));
    if (found.lines().isEmpty()) {
      return (T) loaded;
    }
    String message = "the loaded graph differs:\n  " + String.join("\n  ", found.lines());
    if (!found.fields().isEmpty()) {
      message +=
          "\nIf a field is meant to differ, add it to the arguments of assertExact:\n  \""
              + String.join("\", \"", found.fields())
              + '"';
    }
    throw new AssertionError(message);
  }
}
