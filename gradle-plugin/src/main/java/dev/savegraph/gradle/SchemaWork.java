package dev.savegraph.gradle;

import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.input.SchemaFolders;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.workers.WorkParameters;
import org.jspecify.annotations.Nullable;

/** Compiles the schemas of one source set, for {@link LockSchema} and {@link CompileSchema}. */
public abstract class SchemaWork extends CompilerWork<SchemaWork.Parameters> {
  /** The properties of those tasks. Without an output directory, only the locks are written. */
  public interface Parameters extends WorkParameters {
    DirectoryProperty getSourceDirectory();

    ConfigurableFileCollection getBases();

    Property<Boolean> getLocked();

    DirectoryProperty getOutputDirectory();

    DirectoryProperty getFbsDirectory();
  }

  @Override
  void run(Parameters parameters) throws IOException, SchemaException {
    List<Path> folders =
        SchemaFolders.in(parameters.getSourceDirectory().get().getAsFile().toPath());
    List<Path> bases = new ArrayList<>(folders);
    parameters.getBases().getFiles().stream()
        .filter(File::exists)
        .map(File::toPath)
        .forEach(bases::add);
    Path java = pathOf(parameters.getOutputDirectory());
    if (java == null) {
      // No lock may record a schema from which no Java can be generated.
      for (Path folder : folders) {
        SchemaCompiler.check(List.of(folder), bases, List.of(Backends.JAVA))
            .warnings()
            .forEach(warning -> logger.warn(DiagnosticRenderer.render(warning)));
      }
    }
    for (Path folder : folders) {
      SchemaCompiler.Result result =
          SchemaCompiler.compile(
              new SchemaCompiler.Request(
                      List.of(folder), java, pathOf(parameters.getFbsDirectory()))
                  .withBases(bases)
                  .withLocked(parameters.getLocked().get()));
      logger.info(result.summary());
      result.notes().forEach(logger::lifecycle);
    }
  }

  private static @Nullable Path pathOf(DirectoryProperty folder) {
    return folder.isPresent() ? folder.get().getAsFile().toPath() : null;
  }
}
