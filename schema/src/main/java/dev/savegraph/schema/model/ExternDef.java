package dev.savegraph.schema.model;

import java.util.List;

/**
 * An {@code extern} declaration. Each use of it is a {@link dev.savegraph.type.Type.Extern}, and
 * {@link CheckedSchema#origin(String)} has its place.
 */
public record ExternDef(String name, List<String> parameters) {
  public ExternDef {
    parameters = List.copyOf(parameters);
  }
}
