package dev.savegraph.gradle;

import dev.savegraph.compiler.input.SchemaFolders;
import dev.savegraph.derive.SchemaDeriver;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.File;
import java.io.IOException;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.workers.WorkParameters;

/** Does the work of {@link DeriveSchema}. */
public abstract class DeriveWork extends CompilerWork<DeriveWork.Parameters> {
  /** The properties of that task. */
  public interface Parameters extends WorkParameters {
    Property<String> getSchemaName();

    ListProperty<String> getClasses();

    ListProperty<String> getIgnored();

    ListProperty<String> getExterns();

    DirectoryProperty getSourceDirectory();

    ConfigurableFileCollection getClasspath();
  }

  @Override
  void run(Parameters parameters) throws IOException, SchemaException {
    String name = parameters.getSchemaName().get();
    SchemaDeriver.Result result =
        SchemaDeriver.derive(
            new SchemaDeriver.Request(
                parameters.getClasspath().getFiles().stream()
                    .filter(File::exists)
                    .map(File::toPath)
                    .toList(),
                name,
                parameters.getClasses().get(),
                parameters.getIgnored().get(),
                parameters.getExterns().get(),
                SchemaFolders.of(
                    name, parameters.getSourceDirectory().get().getAsFile().toPath())));
    result.summary().forEach(logger::lifecycle);
    if (!result.problems().isEmpty()) {
      throw new GradleException(
          String.join(
              "\n", result.problems().stream().map(DiagnosticRenderer::printable).toList()));
    }
  }
}
