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

  /** Throws all of these if one is an error. Otherwise they are warnings, and it returns them. */
  public static List<Diagnostic> throwIfErrors(List<Diagnostic> diagnostics)
      throws SchemaException {
    if (diagnostics.stream().anyMatch(Diagnostic::isError)) {
      throw new SchemaException(diagnostics);
    }
    return diagnostics;
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
