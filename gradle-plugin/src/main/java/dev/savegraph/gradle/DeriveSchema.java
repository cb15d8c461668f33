package dev.savegraph.gradle;

import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Writes a schema for compiled classes, or adds to it what is new in them. */
@UntrackedTask(because = "It edits sources")
public abstract class DeriveSchema extends CompilerTask {
  /** The schema's name. */
  @Internal
  @Option(option = "name", description = "The schema's name.")
  public abstract Property<String> getSchemaName();

  /** The full names of the classes to start from. */
  @Internal
  @Option(option = "class", description = "A class to save, in full.")
  public abstract ListProperty<String> getClasses();

  /** The members, classes and packages to leave out. */
  @Internal
  @Option(option = "ignore", description = "A member, class or package to leave out.")
  public abstract ListProperty<String> getIgnored();

  /** The classes to save through an adapter. */
  @Internal
  @Option(option = "extern", description = "A class to save through an adapter.")
  public abstract ListProperty<String> getExterns();

  /** The compiled classes, and the libraries that they need. */
  @Classpath
  public abstract ConfigurableFileCollection getClasspath();

  @TaskAction
  void run() {
    if (!getSchemaName().isPresent() || getClasses().get().isEmpty()) {
      throw new GradleException(
          "Name the schema and its classes, as in: "
              + getName()
              + " --name Level --class com.acme.Level");
    }
    runIsolated(
        DeriveWork.class,
        work -> {
          work.getSchemaName().set(getSchemaName());
          work.getClasses().set(getClasses());
          work.getIgnored().set(getIgnored());
          work.getExterns().set(getExterns());
          work.getSourceDirectory().set(getSourceDirectory());
          work.getClasspath().from(getClasspath());
        });
  }
}
