package dev.savegraph.internal.history;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.schema.HistoryCheck;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the steps of a schema that a save has had, and those that it lacks. */
public final class DueSteps {
  private final Schema present;
  private final Timeline timeline;
  private final PastSchemas past;
  private final int version;
  private final Set<Step> had = new LinkedHashSet<>();

  /**
   * Takes the version and the steps that a save states, and refuses it if one of those steps is
   * unknown. A step may have changed what a value means, so no option lets such a save load.
   */
  public DueSteps(Schema present, Timeline timeline, int version, List<String> listed) {
    this.present = present;
    this.timeline = timeline;
    this.version = version;
    past = new PastSchemas(present, timeline);
    for (String name : listed) {
      Step step = timeline.find(name);
      if (step != null) {
        had.add(step);
      } else if (HistoryCheck.isNamed(name)) {
        throw new TooNewException(unknown(name));
      } else {
        throw new IncompatibleSaveException(unknown(name) + adviceOn(name));
      }
    }
  }

  private String unknown(String step) {
    return "the save has had the step " + step + ", which " + present + " does not have";
  }

  private String adviceOn(String step) {
    long number = Step.versionIn(step);
    String own = Long.toString(number);
    for (Step candidate : timeline.byVersion().getOrDefault(number, List.of())) {
      own = candidate.name();
    }
    String names = '"' + step + '"';
    String declaration =
        Step.versionIn(own) == 0
            ? "add " + names + " to the @was of its migration"
            : "write\n  @was("
                + names
                + ", \""
                + own
                + "\") migration SomeName;\nand give the code of that step to"
                + " withMigration(\"SomeName\", ...)";
    return ". If another branch or a hotfix made that step, merge it with its savegraph.lock. If"
        + " it is this schema's own step to version "
        + number
        + ", from a build whose lock was not committed, "
        + declaration;
  }

  /**
   * Decides on the versions for which the save lists no step, as those of Savegraph 0.1.0 do not.
   * The number stands for the step, unless the descriptors contradict it.
   */
  public void infer(Schema stored) {
    NameResolver names = new NameResolver(present);
    boolean isForeign = false;
    for (Map.Entry<Long, List<Step>> entry : new TreeMap<>(timeline.byVersion()).entrySet()) {
      List<Step> candidates = entry.getValue();
      if (entry.getKey() > version || candidates.stream().anyMatch(had::contains)) {
        continue;
      }
      Step plain = timeline.find(entry.getKey().toString());
      List<Step> undecided = new ArrayList<>();
      for (Step step : candidates) {
        Schema before = past.before(step, List.of());
        StepInference evidence =
            new StepInference(stored, before, past.after(step, List.of()), names);
        if (evidence.against != null && evidence.inFavour != null) {
          throw unsure(
              step,
              evidence.inFavour + " is as that step made it, and " + evidence.against + " is not");
        } else if (evidence.inFavour != null) {
          had.add(step);
        } else if (evidence.against == null) {
          undecided.add(step);
        }
      }
      if (candidates.stream().anyMatch(had::contains)) {
        continue;
      }
      if (undecided.isEmpty()) {
        // The save got this number on another branch, so its higher numbers vouch for nothing.
        isForeign = true;
      } else if (plain != null && undecided.contains(plain)) {
        had.add(plain);
      } else if (isForeign || undecided.size() > 1) {
        throw unsure(undecided.get(0), "its number may come from another branch");
      } else {
        had.add(undecided.get(0));
      }
    }
  }

  private IncompatibleSaveException unsure(Step step, String reason) {
    return new IncompatibleSaveException(
        "the save has version "
            + version
            + ", but does not say whether it has had "
            + step.title()
            + ": "
            + reason);
  }

  /** The schema whose steps these are. That of an add-on has all types of the joined schema. */
  public Schema present() {
    return present;
  }

  public Timeline timeline() {
    return timeline;
  }

  /** The version that the save has. */
  public int version() {
    return version;
  }

  /**
   * The past of a schema that differs from the present one only by the edits of other timelines.
   */
  @SuppressWarnings("ReferenceEquality") // What has been built for the present one is used again.
  public PastSchemas pastOf(Schema schema) {
    return schema == present ? past : new PastSchemas(schema, timeline);
  }

  /** The steps with a line in the lock that the save has had. */
  public List<Step> had() {
    return List.copyOf(had);
  }

  /**
   * The steps that the save lacks, in the order in which they run.
   *
   * @param mostUnrecorded where to stop listing those without a line, of which there may be
   *     billions
   */
  public List<Step> due(int mostUnrecorded) {
    List<Step> due = new ArrayList<>();
    int last = Math.min(timeline.since(), present.version());
    for (int from = version; from < last && due.size() < mostUnrecorded; from++) {
      if (timeline.find(Integer.toString(from + 1)) == null) {
        due.add(Step.unrecorded(from + 1));
      }
    }
    for (Step step : timeline.steps()) {
      if (!had.contains(step)) {
        due.add(step);
      }
    }
    due.sort(timeline.order());
    return due;
  }
}
