package dev.savegraph.gradle;

import javax.inject.Inject;
import org.gradle.api.Action;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Internal;
import org.gradle.work.DisableCachingByDefault;
import org.gradle.workers.WorkAction;
import org.gradle.workers.WorkParameters;
import org.gradle.workers.WorkQueue;
import org.gradle.workers.WorkerExecutor;

/**
 * A task that needs the schema compiler. The compiler runs in a class loader of its own, so that
 * its libraries cannot clash with those of other plugins. No task may therefore name one of its
 * classes.
 */
@DisableCachingByDefault(because = "Each subclass decides")
public abstract class CompilerTask extends DefaultTask {
  /** The folder of one schema, or of a subfolder for each schema. */
  @Internal
  public abstract DirectoryProperty getSourceDirectory();

  /** The compiler and its libraries. */
  @Classpath
  public abstract ConfigurableFileCollection getCompilerClasspath();

  /** Gradle implements this in a subclass that it generates. */
  @Inject
  @SuppressWarnings("JavaxInjectOnAbstractMethod")
  protected abstract WorkerExecutor getWorkers();

  /** Returns when the work is done. */
  final <P extends WorkParameters> void runIsolated(
      Class<? extends WorkAction<P>> work, Action<P> parameters) {
    WorkQueue queue =
        getWorkers().classLoaderIsolation(spec -> spec.getClasspath().from(getCompilerClasspath()));
    queue.submit(work, parameters);
    queue.await();
  }
}
