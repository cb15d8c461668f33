package dev.savegraph.maven;

import java.io.File;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Generates Java from the schema in {@code src/test/save}, and adds it to the test sources. */
@Mojo(name = "test-compile", defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class TestCompileMojo extends SchemaMojo {
  /** The folder of one schema, or of a subfolder for each schema. */
  @Parameter(defaultValue = "${project.basedir}/src/test/save")
  File testSourceDirectory;

  /** Where to write the Java. */
  @Parameter(defaultValue = "${project.build.directory}/generated-test-sources/savegraph")
  File testOutputDirectory;

  @Override
  public void execute() throws MojoFailureException {
    project.addTestCompileSourceRoot(testOutputDirectory.getPath());
    compile(testSourceDirectory, testOutputDirectory);
  }

  @Override
  boolean isForTests() {
    return true;
  }
}
