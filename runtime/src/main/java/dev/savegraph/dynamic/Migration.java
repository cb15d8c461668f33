package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;

/**
 * Changes the graph of an older save by one step of the schema's history, as it is loaded.
 *
 * <p>It sees the defaults and the hierarchy of its own time. All names that a type, field or
 * constant has had mean the same here, so a later rename does not break a migration. Values need to
 * fit the schema only after the last step.
 */
@FunctionalInterface
public interface Migration {
  /** Whatever this throws becomes the cause of an {@link IncompatibleSaveException}. */
  void migrate(DynamicGraph graph) throws Exception;
}
