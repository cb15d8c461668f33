package dev.savegraph.gradle;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.input.SchemaFolders;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileTree;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.work.DisableCachingByDefault;

/** A task that reads the schemas of one source set. */
@DisableCachingByDefault(because = "Each subclass decides")
public abstract class SchemaTask extends DefaultTask {
  /** The folder of one schema, or of a subfolder for each schema. */
  @Internal
  public abstract DirectoryProperty getSourceDirectory();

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

  /** For each schema, a request that generates nothing. */
  final List<SchemaCompiler.Request> requests() throws IOException, SchemaException {
    List<Path> folders = SchemaFolders.in(getSourceDirectory().get().getAsFile().toPath());
    List<Path> bases = new ArrayList<>(folders);
    getBases().getFiles().stream().filter(File::exists).map(File::toPath).forEach(bases::add);
    return folders.stream()
        .map(folder -> new SchemaCompiler.Request(List.of(folder), Map.of(), false, bases))
        .toList();
  }
}
