package dev.savegraph.gradle;

import javax.inject.Inject;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Generates Java from the schemas. It never writes a lock, so a cache can stand in for it. */
@CacheableTask
public abstract class CompileSchema extends SchemaTask {
  private final FileSystemOperations files;

  /** Gradle calls this from a subclass that it generates. */
  @Inject
  @SuppressWarnings("InjectOnConstructorOfAbstractClass")
  public CompileSchema(FileSystemOperations files) {
    this.files = files;
  }

  /** The copy of the locks that {@link LockSchema} makes. */
  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  public abstract ConfigurableFileCollection getLocks();

  /** Where the Java is written. The task empties this folder, so a build cannot change it. */
  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  /** Where to write the FlatBuffers schemas. None is written unless this is set. */
  @Optional
  @OutputDirectory
  public abstract DirectoryProperty getFbsDirectory();

  @TaskAction
  void run() {
    // The compiler would leave the files of a schema that has been renamed or deleted.
    files.delete(spec -> spec.delete(getOutputDirectory()));
    compile(
        work -> {
          work.getLocked().set(true);
          work.getOutputDirectory().set(getOutputDirectory());
          work.getFbsDirectory().set(getFbsDirectory());
        });
  }
}
