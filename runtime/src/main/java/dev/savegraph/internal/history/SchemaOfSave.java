package dev.savegraph.internal.history;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;

/** Finds the schema that old data was written with, for data that has no descriptors. */
public final class SchemaOfSave {
  private SchemaOfSave() {}

  /** The schema just before the first step that a save with this version and these steps lacks. */
  public static Schema of(Schema present, String historyText, int version, List<String> steps) {
    if (version < 0 || version > present.version()) {
      return present;
    }
    DueSteps history =
        new DueSteps(present, Timeline.parse(historyText, present.version()), version, steps);
    List<Step> had = new ArrayList<>(history.had());
    for (Step step : history.due(1)) {
      if (isImplied(step, version, history.had())) {
        had.add(step);
      } else {
        PastSchemas past = history.pastOf(history.present());
        Schema then = step.isRecorded() ? past.before(step, had) : past.oldest();
        return SchemaAccess.create(
            present.name(), version, then.declarations(), then.removed(), steps, List.of());
      }
    }
    return present;
  }

  /** A version stands for its step, unless the save lists another step for that version. */
  private static boolean isImplied(Step step, int version, List<Step> listed) {
    for (long number : step.versions()) {
      if (number <= version && listed.stream().noneMatch(it -> it.versions().contains(number))) {
        return true;
      }
    }
    return false;
  }
}
