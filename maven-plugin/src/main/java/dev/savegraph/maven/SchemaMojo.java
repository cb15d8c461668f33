package dev.savegraph.maven;

import dev.savegraph.compiler.IoMessages;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.input.SchemaFolders;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.inject.Inject;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.graph.Dependency;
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

  @SuppressWarnings("NullAway.Init") // Maven sets it.
  @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
  RepositorySystemSession repositories;

  @SuppressWarnings("NullAway.Init") // Maven sets it.
  @Inject
  ProjectDependenciesResolver resolver;

  /** Where to write the FlatBuffers schema. None is written unless this is set. */
  @Parameter @Nullable File fbsDirectory;

  /** Whether to fail, rather than write {@code savegraph.lock}, where it is missing or stale. */
  @Parameter(property = "savegraph.locked", defaultValue = "false")
  boolean locked;

  /** Whether the goal's class path has the test dependencies and the main classes. */
  abstract boolean isForTests();

  final void compile(File sources, File output) throws MojoFailureException {
    // An IDE runs the goal after every edit. On the command line all files count as changed.
    if (!context.hasDelta(sources) && !context.hasDelta(output)) {
      return;
    }
    DiagnosticReporter problems = new DiagnosticReporter(context, getLog());
    try {
      problems.clear(sources);
      List<Path> folders = SchemaFolders.in(sources.toPath());
      Path fbs = fbsDirectory == null ? null : fbsDirectory.toPath();
      for (Path folder : folders) {
        SchemaCompiler.Result result =
            compileWithBases(
                new SchemaCompiler.Request(List.of(folder), output.toPath(), fbs)
                    .withLocked(locked)
                    .withBases(folders));
        result.warnings().forEach(problems::report);
        getLog().info(result.summary());
        result.notes().forEach(getLog()::info);
        refresh(result, sources, output);
      }
    } catch (SchemaException e) {
      e.diagnostics().forEach(problems::report);
      long count = e.diagnostics().stream().filter(Diagnostic::isError).count();
      throw new MojoFailureException(
          "The schema in " + sources + " has " + count + (count == 1 ? " error" : " errors"));
    } catch (IOException e) {
      throw new MojoFailureException(IoMessages.describe(e), e);
    }
  }

  /**
   * Resolves the dependencies only for an add-on. In a build that stops before {@code compile},
   * those on other modules cannot be resolved, and no other schema needs them.
   */
  private SchemaCompiler.Result compileWithBases(SchemaCompiler.Request request)
      throws IOException, SchemaException, MojoFailureException {
    try {
      return SchemaCompiler.compile(request);
    } catch (SchemaException e) {
      if (e.diagnostics().stream()
          .noneMatch(d -> d.code().equals(DiagnosticCode.UNKNOWN_BASE.id()))) {
        throw e;
      }
    }
    List<Path> bases = new ArrayList<>(request.bases());
    bases.addAll(classPath());
    return SchemaCompiler.compile(request.withBases(bases));
  }

  private List<Path> classPath() throws MojoFailureException {
    DependencyResolutionRequest request =
        new DefaultDependencyResolutionRequest(project, repositories)
            .setResolutionFilter(
                (node, parents) ->
                    isForTests()
                        || node.getDependency() == null
                        || !Set.of("test", "runtime").contains(node.getDependency().getScope()));
    List<Path> entries = new ArrayList<>();
    if (isForTests()) {
      entries.add(Path.of(project.getBuild().getOutputDirectory()));
    }
    try {
      for (Dependency dependency : resolver.resolve(request).getResolvedDependencies()) {
        entries.add(dependency.getArtifact().getFile().toPath());
      }
    } catch (DependencyResolutionException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
    entries.removeIf(Files::notExists);
    return entries;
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
