package dev.savegraph.type;

import dev.savegraph.internal.access.SchemaAccess;
import java.util.List;

/** Opens the constructor of {@link Schema} to the runtime and the compiler. */
final class SchemaInternals extends SchemaAccess {
  @Override
  protected Schema newSchema(
      String name,
      int version,
      List<Declaration> declarations,
      List<Removed> removed,
      List<String> steps,
      List<AddOnDef> addOns) {
    return new Schema(name, version, declarations, removed, steps, addOns);
  }
}
