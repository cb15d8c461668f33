package dev.savegraph.gradle;

import dev.savegraph.schema.lock.Lock;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/**
 * Checks the schemas, and brings their locks up to date.
 *
 * <p>A lock is both read and written. As an input, it would make the build after each change run
 * again. As an output, Gradle could delete it or restore an older one from a cache. So the task's
 * output is a copy of the locks, and it is up to date while they equal that copy.
 */
@DisableCachingByDefault(because = "It writes locks among the sources")
public abstract class LockSchema extends SchemaTask {
  private final ProjectLayout layout;

  /** Gradle calls this from a subclass that it generates. */
  @Inject
  @SuppressWarnings({"InjectOnConstructorOfAbstractClass", "this-escape"})
  public LockSchema(ProjectLayout layout) {
    this.layout = layout;
    getOutputs().upToDateWhen(task -> ((LockSchema) task).isCopyCurrent());
  }

  /** Whether to fail, rather than write a lock, where it is missing or stale. */
  @Input
  public abstract Property<Boolean> getLocked();

  /** The text of all locks, as the task left them. */
  @OutputFile
  public Provider<RegularFile> getCopy() {
    return layout.getBuildDirectory().file("savegraph/" + getName() + ".txt");
  }

  @TaskAction
  void run() throws IOException {
    compile(work -> work.getLocked().set(getLocked()));
    Files.writeString(getCopy().get().getAsFile().toPath(), readLocks());
  }

  private boolean isCopyCurrent() {
    try {
      return Files.readString(getCopy().get().getAsFile().toPath()).equals(readLocks());
    } catch (IOException e) {
      return false; // There is no copy yet, or else the task will report the fault.
    }
  }

  private String readLocks() throws IOException {
    Path root = getSourceDirectory().get().getAsFile().toPath();
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path lock : files.filter(file -> file.endsWith(Lock.FILE_NAME)).sorted().toList()) {
        text.append(root.relativize(lock).toString().replace(File.separatorChar, '/'))
            .append('\n')
            .append(new String(Files.readAllBytes(lock), StandardCharsets.UTF_8));
      }
    }
    return text.toString();
  }
}
