package dev.savegraph.gradle;

import dev.savegraph.compiler.IoMessages;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import org.gradle.api.GradleException;
import org.gradle.api.logging.Logger;
import org.gradle.api.logging.Logging;
import org.gradle.workers.WorkAction;
import org.gradle.workers.WorkParameters;

/**
 * The part of a {@link CompilerTask} that runs in the compiler's own class loader. It fails with
 * the words of the command line.
 */
abstract class CompilerWork<P extends WorkParameters> implements WorkAction<P> {
  final Logger logger = Logging.getLogger(CompilerWork.class);

  abstract void run(P parameters) throws IOException, SchemaException;

  // Gradle prints the message of every cause, so a cause would show each error twice.
  @SuppressWarnings("UnusedException")
  @Override
  public final void execute() {
    try {
      run(getParameters());
    } catch (SchemaException e) {
      throw new GradleException(DiagnosticRenderer.render(e.diagnostics()));
    } catch (IOException e) {
      throw new GradleException(IoMessages.describe(e));
    }
  }
}
