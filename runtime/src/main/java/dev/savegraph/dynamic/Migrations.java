package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The migrations of one format. It is public only for {@code SaveFormat}, and cannot leave this
 * package, whose insides it needs. Not part of the API.
 */
public final class Migrations {
  private final TreeMap<Integer, Migration> steps;

  private Migrations(Map<Integer, Migration> steps) {
    this.steps = new TreeMap<>(steps);
  }

  /** A format without migrations holds null, so that it need not load this class. */
  public static Migrations orNone(@Nullable Migrations migrations) {
    return migrations != null ? migrations : new Migrations(Map.of());
  }

  /** A copy that also has the step from this version to the next. */
  public Migrations with(int from, Migration migration, Schema schema) {
    if (from < 0 || from >= schema.version()) {
      throw new IllegalArgumentException(
          name(from) + " could never run, since the schema is " + schema);
    }
    Migrations more = new Migrations(steps);
    if (more.steps.put(from, Objects.requireNonNull(migration, "migration")) != null) {
      throw new IllegalArgumentException(
          "the format already has "
              + name(from)
              + "; if two branches each raised the version, raise it again and move both migrations to the new step, so that they run for the saves of either branch");
    }
    return more;
  }

  /**
   * Runs the steps from a file's version up to the schema's, and then the automatic conversion. The
   * last three arguments are those of {@link Converter#convert}.
   */
  public ColumnGraph run(
      ColumnGraph stored,
      FileSummary summary,
      Layouts layouts,
      boolean dropUnknown,
      List<Loss> losses,
      Budget budget) {
    Schema current = layouts.schema();
    int first = stored.schema().version();
    requireEveryStep(first, current);
    Map<Integer, Migration> due = steps.tailMap(first);
    if (due.isEmpty()) {
      return Converter.convert(stored, layouts, dropUnknown, losses, budget);
    }
    budget.chargeObjects(stored);
    TypeShapeCost.charge(stored.layouts(), budget);
    TypeShapes shapes = new TypeShapes(stored.schema(), current, true);
    TypeShapeCost.chargeMigration(shapes, budget);
    DynamicGraph graph = new DynamicGraph(shapes, summary);
    graph.load(stored);
    for (Map.Entry<Integer, Migration> step : due.entrySet()) {
      shapes.step = step.getKey();
      try {
        step.getValue().migrate(graph);
        graph.dropDeleted();
      } catch (Exception | AssertionError e) {
        if (e instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        String cause = e instanceof SaveException ? e.getMessage() : e.toString();
        throw new IncompatibleSaveException(name(shapes.step) + " failed: " + cause, e);
      }
    }
    try {
      ColumnGraph migrated = graph.capture(new Layouts(MigratedSchema.of(shapes)), budget);
      return Converter.convertMigrated(migrated, layouts, dropUnknown, losses, budget);
    } catch (InvalidGraphException | IncompatibleSaveException e) {
      // Any of the steps may be the one that left something out.
      String all =
          due.size() == 1
              ? name(shapes.step)
              : "the migrations from version " + first + " to " + current.version();
      throw new IncompatibleSaveException("after " + all + ", " + e.getMessage(), e);
    }
  }

  /** Version 0 is for prototypes, which promise nothing, so the step from it is optional. */
  private void requireEveryStep(int first, Schema current) {
    for (int from = Math.max(1, first); from < current.version(); from++) {
      if (!steps.containsKey(from)) {
        throw new IncompatibleSaveException(
            "the save has version "
                + first
                + " and this program has "
                + current
                + ", but "
                + name(from)
                + " is missing. Add it to the format, with an empty body if nothing changes:\n"
                + "  .withMigration("
                + from
                + ", graph -> {})");
      }
    }
  }

  static String name(int from) {
    return "the migration from version " + from + " to " + (from + 1L);
  }
}
