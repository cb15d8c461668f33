package dev.savegraph.compiler.typescript;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.model.CheckedSchema;
import java.util.List;
import java.util.Map;

/**
 * Generates one module with the static types and the descriptors of a schema. Names that TypeScript
 * reserves are escaped, so it has no checks.
 */
public final class TypeScriptBackend implements Backend {
  private static final String EXTENSION = ".ts";

  @Override
  public String name() {
    return "typescript";
  }

  @Override
  public String folderDescription() {
    return "The folder for the TypeScript module.";
  }

  @Override
  public List<FileType> fileTypes() {
    return List.of(new FileType(EXTENSION, "//"));
  }

  @Override
  public List<Diagnostic> check(CheckedSchema schema) {
    return List.of();
  }

  @Override
  public Map<String, String> generate(CheckedSchema schema) {
    return Map.of(schema.schema().name() + EXTENSION, new TypeScriptModule(schema).text());
  }
}
