package dev.savegraph.schema;

import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import java.util.List;

/** Where the front end gets the schemas that an add-on extends. */
@FunctionalInterface
public interface BaseSources {
  /** For a schema that extends nothing. */
  BaseSources NONE = name -> List.of();

  /**
   * The files of the schema with this name; none if it is not found.
   *
   * @throws SchemaException if a place that may have it cannot be read
   */
  List<Source> find(String name) throws SchemaException;
}
