package dev.savegraph.compiler.backend;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.model.CheckedSchema;
import java.util.List;
import java.util.Map;

/**
 * A back end that can express every schema, and generates one file with the schema's name. That
 * file's language must have {@code //} comments.
 */
public abstract class SingleFileBackend implements Backend {
  private final String name;
  private final String extension;
  private final String folderDescription;

  protected SingleFileBackend(String name, String extension, String folderDescription) {
    this.name = name;
    this.extension = extension;
    this.folderDescription = folderDescription;
  }

  /** The text of the file. */
  protected abstract String text(CheckedSchema schema);

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String folderDescription() {
    return folderDescription;
  }

  @Override
  public final List<FileType> fileTypes() {
    return List.of(new FileType(extension, "//"));
  }

  @Override
  public final List<Diagnostic> check(CheckedSchema schema) {
    return List.of();
  }

  @Override
  public final Map<String, String> generate(CheckedSchema schema) {
    return Map.of(schema.schema().name() + extension, text(schema));
  }
}
