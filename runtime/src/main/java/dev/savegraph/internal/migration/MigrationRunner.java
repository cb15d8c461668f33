package dev.savegraph.internal.migration;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.MigrationPlan;
import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.shape.AddOnScope;
import dev.savegraph.internal.shape.StepSchemas;
import dev.savegraph.internal.shape.TypeShapeCost;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the migrations of one format on the untyped graph of an older save. */
public final class MigrationRunner {
  private static final String FROM_PROTOTYPE = "1";

  private MigrationRunner() {}

  /**
   * Runs the steps that a save lacks, and then the automatic conversion. The last four arguments
   * are those of {@link Converter#convert}.
   *
   * @param migrations by the name of the schema or add-on that has them
   * @param steps those of the schema, if it has any, and then those of add-ons
   */
  public static ColumnGraph run(
      Map<String, @Nullable MigrationPlan> migrations,
      List<DueSteps> steps,
      ColumnGraph stored,
      FileSummary summary,
      Layouts layouts,
      boolean dropUnknown,
      List<Loss> losses,
      Budget budget) {
    Map<String, Map<String, Object>> code = new HashMap<>();
    List<List<Step>> due = new ArrayList<>();
    for (DueSteps each : steps) {
      MigrationPlan given = migrations.get(each.present().name());
      Map<String, Object> byKey = given == null ? Map.of() : given.byKey();
      code.put(each.present().name(), byKey);
      each.infer(stored.schema());
      due.add(withCode(each, byKey, layouts.schema()));
    }
    if (due.stream().allMatch(List::isEmpty)) {
      return stored.layouts() == layouts
          ? stored
          : Converter.convert(stored, layouts, dropUnknown, losses, budget);
    }
    budget.chargeObjects(stored);
    TypeShapeCost.charge(stored.layouts(), budget);
    List<StepSchemas> plan = StepSchemas.of(steps, due, layouts.schema());
    TypeShapes shapes = new TypeShapes(stored.schema(), layouts.schema(), plan);
    TypeShapeCost.chargeMigration(shapes, budget);
    DynamicAccess access = DynamicAccess.get();
    DynamicGraph graph = access.load(shapes, summary, stored);
    access.followNotes(graph, shapes, budget);
    MigrationLosses dropped = new MigrationLosses(graph);
    StepConversion conversion = new StepConversion(graph, shapes, losses);
    BranchConflicts conflicts = new BranchConflicts(graph, steps, due);
    for (int i = 0; i < plan.size(); i++) {
      StepSchemas step = plan.get(i);
      try {
        conversion.enter(i);
        conflicts.note(i);
        Object migration = Objects.requireNonNull(code.get(step.owner())).get(step.step().key());
        shapes.scope = new AddOnScope(step.owner(), layouts.schema());
        access.migrate(graph, (Migration) Objects.requireNonNull(migration));
        shapes.scope = AddOnScope.NONE;
        conflicts.check();
        if (shapes.anyDeleted) {
          dropped.noteDeleted();
          access.dropDeleted(graph);
        }
      } catch (Exception | AssertionError e) {
        if (e instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        String cause = e instanceof SaveException ? e.getMessage() : e.toString();
        throw new IncompatibleSaveException(
            step.step().title() + ofAddOn(step.owner(), layouts.schema()) + " failed: " + cause, e);
      }
    }
    try {
      conversion.finish();
      access.finishNotes(shapes);
      ColumnGraph migrated =
          dropped.capture(new Layouts(MigratedSchema.of(shapes)), budget, losses);
      return Converter.convertMigrated(migrated, layouts, dropUnknown, losses, budget);
    } catch (InvalidGraphException | IncompatibleSaveException e) {
      // Any of the steps may be the one that left something out.
      throw new IncompatibleSaveException(
          "after " + title(steps, due, layouts.schema()) + ", " + e.getMessage(), e);
    }
  }

  /** The steps that are due, once it is sure that each has its code. */
  private static List<Step> withCode(DueSteps steps, Map<String, Object> code, Schema joined) {
    Schema current = steps.present();
    String owner = ofAddOn(current.name(), joined);
    List<Step> due = steps.due(code.size() + 2);
    // Version 0 is for prototypes, which promise nothing, so the step from it is optional.
    due.removeIf(step -> step.key().equals(FROM_PROTOTYPE) && !code.containsKey(FROM_PROTOTYPE));
    for (Step step : due) {
      if (!code.containsKey(step.key())) {
        throw new IncompatibleSaveException(
            "the save has version "
                + steps.version()
                + owner
                + " and this program has "
                + current
                + ", but "
                + step.title()
                + " is missing. Add it to the "
                + (owner.isEmpty() ? "format" : "add-on")
                + ", with an empty body if nothing changes:\n"
                + "  .withMigration("
                + step.registration()
                + ", graph -> {})");
      }
      for (long version : step.versions()) {
        if (step.isNamed() && code.containsKey(Long.toString(version))) {
          throw new IncompatibleSaveException(
              Step.title(Long.toString(version))
                  + owner
                  + " would never run, as that step has a name now. Move its code to"
                  + " withMigration("
                  + step.registration()
                  + ", ...)");
        }
      }
    }
    return due;
  }

  private static String ofAddOn(String owner, Schema joined) {
    return owner.equals(joined.name()) ? "" : " of the add-on " + owner;
  }

  private static String title(List<DueSteps> owners, List<List<Step>> due, Schema joined) {
    List<String> titles = new ArrayList<>();
    for (int i = 0; i < due.size(); i++) {
      if (!due.get(i).isEmpty()) {
        titles.add(title(due.get(i)) + ofAddOn(owners.get(i).present().name(), joined));
      }
    }
    return String.join(" and ", titles);
  }

  private static String title(List<Step> steps) {
    Step first = steps.get(0);
    if (steps.size() == 1) {
      return first.title();
    } else if (steps.stream().anyMatch(Step::isNamed)) {
      return "the migrations "
          + String.join(", ", steps.stream().map(Step::name).collect(Collectors.toList()));
    }
    return "the migrations from version "
        + first.registration()
        + " to "
        + steps.get(steps.size() - 1).key();
  }
}
