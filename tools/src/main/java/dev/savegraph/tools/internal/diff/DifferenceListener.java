package dev.savegraph.tools.internal.diff;

import dev.savegraph.tools.internal.json.JsonOutput;
import org.jspecify.annotations.Nullable;

/** Hears of each difference between two saves. */
public interface DifferenceListener {
  /**
   * The values are JSON. {@code before} is null for what was added, and {@code after} for what was
   * removed.
   */
  void found(String path, @Nullable String before, @Nullable String after);

  /** The same for plain texts, which it writes as JSON strings. */
  default void foundTexts(String path, @Nullable String before, @Nullable String after) {
    found(
        path,
        before == null ? null : JsonOutput.quote(before),
        after == null ? null : JsonOutput.quote(after));
  }
}
