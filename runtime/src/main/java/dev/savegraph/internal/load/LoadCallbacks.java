package dev.savegraph.internal.load;

import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.memory.Budget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a load needs of the API package, whose types it does not know. */
public interface LoadCallbacks {
  /** Runs the steps that a save lacks, and converts the result to these layouts. */
  ColumnGraph migrate(
      List<DueSteps> steps,
      ColumnGraph stored,
      FileSummary summary,
      Layouts layouts,
      List<Loss> losses,
      Budget budget);

  /** {@code scope} is the class that declares the key. */
  Object newLink(Class<?> type, Class<?> scope, Object key);

  /** Calls one of the factories in the format's settings for the object with this ID. */
  @Nullable Object callFactory(Object factory, FactoryRunner runner, LoadingSave save, int id);

  /** Whether objects of this class want {@link #afterLoad}. */
  boolean hasLoadHook(Class<?> javaClass);

  /** Runs the hook of an object, if it has one. */
  void afterLoad(@Nullable Object object, LoadingSave save);

  /**
   * What the caller of a load gets for one save. It is made before the hooks run, while a failure
   * can still be undone.
   *
   * @param mainType the class that the main root must have, if the caller has asked for one
   */
  Object result(LoadingSave save, List<Object> leftBehind, @Nullable Class<?> mainType);

  SchemaBinding schemaBinding();
}
