package dev.savegraph.schema.model;

import dev.savegraph.type.Named;
import java.util.List;

/** A {@code migration} line. Its former names may be those of numbered steps. */
public record MigrationDef(String name, List<String> formerNames, Origin origin) implements Named {
  public MigrationDef {
    formerNames = List.copyOf(formerNames);
  }
}
