package dev.savegraph.internal.access;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.MigrationPlan;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.SchemaText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the migrations of a format. The package {@code dynamic} implements it. */
public abstract class MigrationRunner {
  private static volatile @Nullable MigrationRunner instance;

  /** Called when {@link DynamicGraph} is initialised. */
  public static void provide(MigrationRunner runner) {
    instance = runner;
  }

  public static MigrationRunner get() {
    if (instance == null) {
      var unused = DynamicGraph.empty(SchemaText.parse("Empty", 0, ""));
    }
    return Objects.requireNonNull(instance);
  }

  /**
   * Runs the steps that a save lacks, and then the automatic conversion. The last three arguments
   * are those of {@code Converter.convert}.
   *
   * @param migrations by the name of the schema or add-on that has them
   * @param steps those of the schema, if it has any, and then those of add-ons
   */
  public abstract ColumnGraph run(
      Map<String, @Nullable MigrationPlan> migrations,
      List<DueSteps> steps,
      ColumnGraph stored,
      FileSummary summary,
      Layouts layouts,
      boolean dropUnknown,
      List<Loss> losses,
      Budget budget);
}
