package dev.savegraph.maven;

import dev.savegraph.compiler.IoMessages;
import dev.savegraph.compiler.input.SchemaFolders;
import dev.savegraph.derive.SchemaDeriver;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Writes a schema for the project's compiled classes, or adds to it what is new in them. */
@Mojo(
    name = "derive",
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class DeriveMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  /** The folder of one schema, or of a subfolder for each schema. */
  @Parameter(defaultValue = "${project.basedir}/src/main/save")
  File sourceDirectory;

  /** The schema's name. */
  @Parameter(property = "savegraph.name", required = true)
  String name;

  /** The full names of the classes to start from. */
  @Parameter(property = "savegraph.classes", required = true)
  List<String> classes = new ArrayList<>();

  /** The members, classes and packages to leave out. */
  @Parameter(property = "savegraph.ignored")
  List<String> ignored = new ArrayList<>();

  /** The classes to save through an adapter. */
  @Parameter(property = "savegraph.externs")
  List<String> externs = new ArrayList<>();

  @Override
  public void execute() throws MojoFailureException {
    SchemaDeriver.Result result;
    try {
      Path folder = SchemaFolders.of(name, sourceDirectory.toPath());
      result =
          SchemaDeriver.derive(
              new SchemaDeriver.Request(classPath(), name, classes, ignored, externs, folder));
    } catch (SchemaException e) {
      throw new MojoFailureException(DiagnosticRenderer.render(e.diagnostics()));
    } catch (IOException e) {
      throw new MojoFailureException(IoMessages.describe(e), e);
    }
    result.summary().forEach(getLog()::info);
    if (!result.problems().isEmpty()) {
      result.problems().stream().map(DiagnosticRenderer::printable).forEach(getLog()::error);
      throw new MojoFailureException("The schema " + name + " cannot save its classes yet");
    }
  }

  private List<Path> classPath() {
    List<Path> entries = new ArrayList<>(List.of(Path.of(project.getBuild().getOutputDirectory())));
    project.getArtifacts().stream()
        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
        .forEach(artifact -> entries.add(artifact.getFile().toPath()));
    entries.removeIf(Files::notExists);
    return entries;
  }
}
