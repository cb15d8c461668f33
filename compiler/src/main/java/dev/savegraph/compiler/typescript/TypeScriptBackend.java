package dev.savegraph.compiler.typescript;

import dev.savegraph.compiler.backend.SingleFileBackend;
import dev.savegraph.schema.model.CheckedSchema;

/**
 * Generates one module with the static types and the descriptors of a schema. Names that TypeScript
 * reserves are escaped, so it has no checks.
 */
public final class TypeScriptBackend extends SingleFileBackend {
  public TypeScriptBackend() {
    super("typescript", ".ts", "The folder for the TypeScript module.");
  }

  @Override
  protected String text(CheckedSchema schema) {
    return new TypeScriptModule(schema).text();
  }
}
