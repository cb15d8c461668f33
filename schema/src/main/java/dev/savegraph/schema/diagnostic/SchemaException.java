package dev.savegraph.schema.diagnostic;

import java.util.List;

/** A schema has errors. The message is all of them, rendered. */
public final class SchemaException extends Exception {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> diagnostics;

  public SchemaException(List<Diagnostic> diagnostics) {
    super(DiagnosticRenderer.render(diagnostics));
    this.diagnostics = List.copyOf(diagnostics);
  }

  public SchemaException(Diagnostic diagnostic) {
    this(List.of(diagnostic));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
