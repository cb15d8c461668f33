package dev.savegraph.schema;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.symbol.SymbolIndex;
import dev.savegraph.schema.syntax.SyntaxTree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the front end knows about the files of a schema, even if they have errors.
 *
 * @param files the syntax and the comments of each source, sorted by name
 * @param baseFiles those of the schemas that an add-on extends, the nearest first
 * @param diagnostics in the order of the text
 * @param schema the checked model; null if there is an error
 */
public record SchemaAnalysis(
    List<SyntaxTree.File> files,
    List<SyntaxTree.File> baseFiles,
    List<Diagnostic> diagnostics,
    @Nullable CheckedSchema schema) {
  public SchemaAnalysis {
    files = List.copyOf(files);
    baseFiles = List.copyOf(baseFiles);
    diagnostics = List.copyOf(diagnostics);
  }

  /**
   * Finds the symbols and the references to them. A compile needs neither, so each call does that
   * work.
   */
  public SymbolIndex indexSymbols() {
    return new SymbolIndex(files, baseFiles);
  }

  /** The checked model, for a caller that cannot go on without it. */
  public CheckedSchema checked() throws SchemaException {
    if (schema == null) {
      throw new SchemaException(diagnostics);
    }
    return schema;
  }
}
