package dev.savegraph.maven;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.source.Span;
import java.io.File;
import java.io.IOException;
import org.apache.maven.plugin.logging.Log;
import org.codehaus.plexus.util.FileUtils;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/**
 * Shows a schema's diagnostics so that an IDE can jump to them: in the log, and as marks in files.
 */
final class DiagnosticReporter {
  private final BuildContext context;
  private final Log log;

  DiagnosticReporter(BuildContext context, Log log) {
    this.context = context;
    this.log = log;
  }

  /** Takes back the marks that an earlier build made in the schema's files and its lock. */
  void clear(File sources) throws IOException {
    if (sources.isDirectory()) {
      FileUtils.getFiles(sources, "**", null).forEach(context::removeMessages);
    } else {
      context.removeMessages(sources);
    }
  }

  void report(Diagnostic problem) {
    DiagnosticRenderer.render(problem, DiagnosticReporter::place)
        .lines()
        .forEach(problem.isError() ? log::error : log::warn);
    Span span = problem.span();
    // The default context has no marks, and would log the error a second time.
    if (span != null && !(context instanceof DefaultBuildContext)) {
      String message = problem.message() + (problem.hint() == null ? "" : "; " + problem.hint());
      File file = new File(span.source().name());
      context.addMessage(
          file,
          span.line(),
          span.column(),
          message,
          problem.isError() ? BuildContext.SEVERITY_ERROR : BuildContext.SEVERITY_WARNING,
          null);
    }
  }

  /** The form in which Maven shows javac's errors, and which IntelliJ turns into a link. */
  private static String place(Span span) {
    return span.source().name() + ":[" + span.line() + "," + span.column() + "] ";
  }
}
