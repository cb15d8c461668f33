package dev.savegraph.schema.lock;

import dev.savegraph.type.Schema;
import java.util.List;

/** What a lock holds: the schema as it was last compiled, and the numbers that are out of use. */
record LockContents(Schema schema, List<Retired> retired) {
  /**
   * A number or slot that is never given out again.
   *
   * @param owner the type whose slot or constant it was; empty for the number of a type
   * @param name what last had it
   */
  record Retired(String owner, String name, int number) {}
}
