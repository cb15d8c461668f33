package dev.savegraph.maven;

import java.io.File;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Generates Java from the schema in {@code src/main/save}, and adds it to the main sources. */
@Mojo(name = "compile", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class CompileMojo extends SchemaMojo {
  /** The folder of one schema, or of a subfolder for each schema. */
  @Parameter(defaultValue = "${project.basedir}/src/main/save")
  File sourceDirectory;

  /** Where to write the Java. */
  @Parameter(defaultValue = "${project.build.directory}/generated-sources/savegraph")
  File outputDirectory;

  @Override
  public void execute() throws MojoFailureException {
    project.addCompileSourceRoot(outputDirectory.getPath());
    compile(sourceDirectory, outputDirectory);
  }

  @Override
  boolean isForTests() {
    return false;
  }
}
