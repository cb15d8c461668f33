package dev.savegraph.internal.access;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Schema;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The migrations of one format. The package {@code dynamic} implements it. */
public abstract class MigrationPlan {
  private static volatile @Nullable MigrationPlan empty;

  /** Called when {@link DynamicGraph} is initialised. */
  public static void provide(MigrationPlan none) {
    empty = none;
  }

  /** A format without migrations holds null, so that it need not load the classes behind this. */
  public static MigrationPlan orEmpty(@Nullable MigrationPlan plan) {
    if (empty == null) {
      var unused = DynamicGraph.empty(SchemaText.parse("Empty", 0, ""));
    }
    return plan != null ? plan : Objects.requireNonNull(empty);
  }

  /** A copy that also has the step from this version to the next. */
  public abstract MigrationPlan with(int from, Migration migration, Schema schema);

  /**
   * Runs the steps from a file's version up to the schema's, and then the automatic conversion. The
   * last three arguments are those of {@code Converter.convert}.
   */
  public abstract ColumnGraph run(
      ColumnGraph stored,
      FileSummary summary,
      Layouts layouts,
      boolean dropUnknown,
      List<Loss> losses,
      Budget budget);
}
