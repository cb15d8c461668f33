package dev.savegraph.tools;

import dev.savegraph.internal.text.Quoting;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two saves.
 *
 * @param path where it is, from a root or from an object with a key: {@code Person:17.bag[2]}
 * @param before the old value as JSON; null if it was added
 * @param after the new value as JSON; null if it was removed
 */
public record Difference(String path, @Nullable String before, @Nullable String after) {
  private static final int LONGEST_VALUE = 300;
  private static final int CONTEXT = 40;

  /** One line, in which long values are cut. */
  @Override
  public String toString() {
    if (before == null || after == null) {
      String value = Objects.requireNonNullElse(before == null ? after : before, "");
      return (before == null ? "+ " : "- ") + path + ": " + cut(value, 0);
    }
    int first = Arrays.mismatch(before.toCharArray(), after.toCharArray());
    int from = first > LONGEST_VALUE - CONTEXT ? first - CONTEXT : 0;
    return "~ " + path + ": " + cut(before, from) + " -> " + cut(after, from);
  }

  private static String cut(String value, int from) {
    int to = Math.min(value.length(), from + LONGEST_VALUE);
    return (from > 0 ? "..." : "")
        + value.substring(Quoting.boundary(value, from), Quoting.boundary(value, to))
        + (to < value.length() ? "..." : "");
  }
}
