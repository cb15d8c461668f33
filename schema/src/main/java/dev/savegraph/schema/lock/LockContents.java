package dev.savegraph.schema.lock;

import dev.savegraph.internal.history.Timeline;
import dev.savegraph.type.Schema;
import java.util.List;

/**
 * What a lock holds: the schema as it was last compiled, the numbers that are out of use, and the
 * history.
 *
 * @param hasDefaults false for a lock of the first format, which has neither defaults nor steps
 */
record LockContents(Schema schema, List<Retired> retired, Timeline history, boolean hasDefaults) {
  /**
   * A number or slot that is never given out again.
   *
   * @param owner the type whose slot or constant it was; empty for the number of a type
   * @param name what last had it
   */
  record Retired(String owner, String name, int number) {}
}
