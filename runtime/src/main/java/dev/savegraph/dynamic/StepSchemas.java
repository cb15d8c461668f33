package dev.savegraph.dynamic;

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
 */
record StepSchemas(
    Step step, @Nullable Schema before, Schema after, @Nullable Schema ownBefore, Schema ownAfter) {

  static List<StepSchemas> of(List<Step> due, List<Step> had, PastSchemas past) {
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
              ? new StepSchemas(step, null, past.oldest(), null, past.oldest())
              : new StepSchemas(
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
