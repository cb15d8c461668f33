package dev.savegraph.cli;

import static dev.savegraph.schema.diagnostic.DiagnosticRenderer.printable;

import dev.savegraph.compiler.IoMessages;
import dev.savegraph.error.SaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;

/** Words what a subcommand throws. Only a fault in Savegraph itself gets a stack trace. */
final class Failures {
  private Failures() {}

  /** Prints the failure, and returns the exit status. */
  static int report(Throwable failure, PrintWriter err) {
    if (failure instanceof SchemaException) {
      err.print(failure.getMessage());
    } else if (failure instanceof SaveException) {
      err.println("error: " + failure.getMessage());
    } else if (failure instanceof IOException e) {
      err.println("error: " + IoMessages.describe(e));
    } else if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return report(failure.getCause(), err);
    } else if (failure instanceof InvalidPathException e) {
      err.println("error: " + printable(e.getInput() + " is no valid path: " + e.getReason()));
    } else if (failure instanceof OutOfMemoryError) {
      err.println("error: out of memory; allow more, as with SAVEGRAPH_OPTS=-Xmx8g");
    } else {
      err.println("error: this is a bug in Savegraph; please report it with these lines");
      failure.printStackTrace(err);
    }
    return Subcommand.FAILED;
  }
}
