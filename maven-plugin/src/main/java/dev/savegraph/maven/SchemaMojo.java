package dev.savegraph.maven;

import dev.savegraph.compiler.IoMessages;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/** What the goals for main and test schemas share. */
abstract class SchemaMojo extends AbstractMojo {
  @SuppressWarnings("NullAway.Init") // Maven sets it.
  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @SuppressWarnings("NullAway.Init") // Maven sets it.
  @Inject
  BuildContext context;

  /** Where to write the FlatBuffers schema. None is written unless this is set. */
  @Parameter @Nullable File fbsDirectory;

  /** Whether to fail, rather than write {@code savegraph.lock}, where it is missing or stale. */
  @Parameter(property = "savegraph.locked", defaultValue = "false")
  boolean locked;

  /** The class path of the goal's sources, on which an add-on finds what it extends. */
  abstract List<String> classPath() throws DependencyResolutionRequiredException;

  final void compile(File sources, File output) throws MojoFailureException {
    // An IDE runs the goal after every edit. On the command line all files count as changed.
    if (!context.hasDelta(sources) && !context.hasDelta(output)) {
      return;
    }
    SchemaCompiler.Request request =
        new SchemaCompiler.Request(
                List.of(sources.toPath()),
                output.toPath(),
                fbsDirectory == null ? null : fbsDirectory.toPath())
            .withLocked(locked);
    DiagnosticReporter problems = new DiagnosticReporter(context, getLog());
    try {
      problems.clear(sources);
      SchemaCompiler.Result result =
          SchemaCompiler.compile(
              request.withBases(classPath().stream().map(Path::of).filter(Files::exists).toList()));
      result.warnings().forEach(problems::report);
      getLog().info(result.summary());
      result.notes().forEach(getLog()::info);
      refresh(result, sources, output);
    } catch (SchemaException e) {
      e.diagnostics().forEach(problems::report);
      long count = e.diagnostics().stream().filter(Diagnostic::isError).count();
      throw new MojoFailureException(
          "The schema in " + sources + " has " + count + (count == 1 ? " error" : " errors"));
    } catch (DependencyResolutionRequiredException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoFailureException(IoMessages.describe(e), e);
    }
  }

  /** Tells an IDE which folders to read again. */
  private void refresh(SchemaCompiler.Result result, File sources, File output) {
    if (!result.notes().isEmpty()) {
      context.refresh(sources); // For the lock.
    }
    if (!result.written().isEmpty() || !result.deleted().isEmpty()) {
      context.refresh(output);
      if (fbsDirectory != null) {
        context.refresh(fbsDirectory);
      }
    }
  }
}
