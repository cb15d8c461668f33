package dev.savegraph.internal.shape;

import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.PastSchemas;
import dev.savegraph.internal.history.Step;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that one step of one load works with. {@code before} and {@code after} say what the
 * data is like, so they have the edits of every step that the save has had by then. The step's own
 * two lack those of other branches. Without a schema before it, the step gets the data as it is.
 *
 * @param owner the name of the schema or add-on whose step it is
 */
public record StepSchemas(
    String owner,
    Step step,
    @Nullable Schema before,
    Schema after,
    @Nullable Schema ownBefore,
    Schema ownAfter) {

  /**
   * The plan for the steps that are due of a schema and its add-ons, one owner after the other.
   * While a step runs, the earlier owners are as they are today, and the later ones as their first
   * steps expect.
   */
  public static List<StepSchemas> of(List<DueSteps> owners, List<List<Step>> due, Schema joined) {
    List<StepSchemas> plan = new ArrayList<>();
    Schema rest = joined;
    for (int i = owners.size() - 1; i >= 0; i--) {
      DueSteps owner = owners.get(i);
      List<StepSchemas> own =
          of(owner.present().name(), due.get(i), owner.had(), owner.pastOf(rest));
      if (!own.isEmpty()) {
        rest = own.get(0).before != null ? own.get(0).before : own.get(0).after;
      }
      plan.addAll(0, own);
    }
    return plan;
  }

  private static List<StepSchemas> of(
      String owner, List<Step> due, List<Step> had, PastSchemas past) {
    // Converting a save ahead of a step that is older than the history would drop what that needs.
    int firstRecorded = due.size();
    while (firstRecorded > 0 && due.get(firstRecorded - 1).isRecorded()) {
      firstRecorded--;
    }
    List<Step> done = new ArrayList<>(had);
    List<StepSchemas> plan = new ArrayList<>();
    for (Step step : due) {
      plan.add(
          plan.size() < firstRecorded
              ? new StepSchemas(owner, step, null, past.oldest(), null, past.oldest())
              : new StepSchemas(
                  owner,
                  step,
                  past.before(step, done),
                  past.after(step, done),
                  past.before(step, List.of()),
                  past.after(step, List.of())));
      done.add(step);
    }
    return plan;
  }
}
