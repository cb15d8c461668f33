package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.access.MigrationPlan;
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

/** Runs the migrations of one format on the untyped graph of an older save. */
final class Migrations extends MigrationPlan {
  private final TreeMap<Integer, Migration> steps;

  private Migrations(Map<Integer, Migration> steps) {
    this.steps = new TreeMap<>(steps);
  }

  static MigrationPlan none() {
    return new Migrations(Map.of());
  }

  @Override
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

  @Override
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
      ColumnGraph migrated = graph.capture(new Layouts(MigratedSchema.of(shapes)), budget, losses);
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
