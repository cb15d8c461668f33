package dev.savegraph.gradle;

import dev.savegraph.compiler.IoMessages;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import org.gradle.api.GradleException;

/** Turns the compiler's failures into those of a build, with the words of the command line. */
final class BuildFailures {
  interface Work {
    void run() throws IOException, SchemaException;
  }

  private BuildFailures() {}

  // Gradle prints the message of every cause, so a cause would show each error twice.
  @SuppressWarnings("UnusedException")
  static void reporting(Work work) {
    try {
      work.run();
    } catch (SchemaException e) {
      throw new GradleException(DiagnosticRenderer.render(e.diagnostics()));
    } catch (IOException e) {
      throw new GradleException(IoMessages.describe(e));
    }
  }
}
