package dev.savegraph.compiler.fbs;

import dev.savegraph.compiler.backend.SingleFileBackend;
import dev.savegraph.schema.model.CheckedSchema;

/**
 * Generates the FlatBuffers schema of the saves. It can describe every schema, so it has no checks.
 */
public final class FbsBackend extends SingleFileBackend {
  public FbsBackend() {
    super("fbs", ".fbs", "The folder for the .fbs file.");
  }

  @Override
  protected String text(CheckedSchema schema) {
    return FbsGenerator.generate(schema.schema());
  }
}
