package dev.savegraph.gradle;

import dev.savegraph.schema.lock.Lock;
import org.gradle.api.Action;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileTree;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.work.DisableCachingByDefault;

/** A task that reads the schemas of one source set. */
@DisableCachingByDefault(because = "Each subclass decides")
public abstract class SchemaTask extends CompilerTask {
  /** The files in that folder. Locks are left out, because a build may write them. */
  @InputFiles
  @SkipWhenEmpty
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  public FileTree getSchemaFiles() {
    return getSourceDirectory()
        .getAsFileTree()
        .matching(files -> files.exclude("**/" + Lock.FILE_NAME, "**/.*"));
  }

  /**
   * Where an add-on finds its bases. A compile class path would not do as the kind of input, since
   * the text of a base is no part of its classes' API.
   */
  @Classpath
  public abstract ConfigurableFileCollection getBases();

  /** Compiles the schemas, with the options that a subclass sets. */
  final void compile(Action<SchemaWork.Parameters> options) {
    runIsolated(
        SchemaWork.class,
        work -> {
          work.getSourceDirectory().set(getSourceDirectory());
          work.getBases().from(getBases());
          options.execute(work);
        });
  }
}
