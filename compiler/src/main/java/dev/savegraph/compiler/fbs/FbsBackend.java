package dev.savegraph.compiler.fbs;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.model.CheckedSchema;
import java.util.List;
import java.util.Map;

/**
 * Generates the FlatBuffers schema of the saves. It can describe every schema, so it has no checks.
 */
public final class FbsBackend implements Backend {
  private static final String EXTENSION = ".fbs";

  @Override
  public String name() {
    return "fbs";
  }

  @Override
  public String folderDescription() {
    return "The folder for the .fbs file.";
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
    return Map.of(schema.schema().name() + EXTENSION, FbsGenerator.generate(schema.schema()));
  }
}
