package dev.savegraph.internal.history;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The history of one schema: its steps, and the differences that lead from the present schema back
 * to that of each step. The lock keeps it, and generated code has the same lines.
 */
public final class Timeline {
  /** The start of the line that states {@link #since}. */
  public static final String SINCE = "history since version ";

  private final int since;
  private final List<Step> steps;
  private final List<StepDifference> differences;
  private final Map<String, Step> byName = new HashMap<>();
  private final Map<String, Integer> positions = new HashMap<>();

  /** The steps under which differences are listed. */
  private final Set<String> editing = new HashSet<>();

  /** Throws an {@link IllegalArgumentException} if the lines contradict each other. */
  public Timeline(int since, Collection<Step> steps, Collection<StepDifference> differences) {
    this.since = Math.max(1, since);
    for (Step step : steps) {
      for (String name : step.allNames()) {
        if (byName.put(name, step) != null) {
          throw new IllegalArgumentException("it has two lines for the step " + name);
        }
      }
    }
    for (StepDifference difference : differences) {
      for (String name : difference.steps()) {
        requireKnown(name);
        if (difference.isBefore()) {
          editing.add(presentName(name));
        }
      }
    }
    this.steps = sorted(steps, order());
    for (Step step : this.steps) {
      requireKnown(step.lastOfItsCompile());
      for (String parent : step.parents()) {
        requireKnown(parent);
        if (isRecorded(parent) && !positions.containsKey(presentName(parent))) {
          throw new IllegalArgumentException(
              "the step " + step.name() + " needs a higher rank than " + parent);
        }
      }
      positions.put(step.name(), positions.size());
    }
    this.differences =
        sorted(
            differences, Comparator.comparingInt(this::time).thenComparing(StepDifference::text));
  }

  /** Reads what {@link #text} prints. The steps of a schema without any text have no identity. */
  public static Timeline parse(String text, int version) {
    int since = text.isEmpty() ? version : 1;
    List<Step> steps = new ArrayList<>();
    List<StepDifference> differences = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      if (line.startsWith(SINCE)) {
        since = Integer.parseInt(line.substring(SINCE.length()));
      } else if (line.startsWith("step ")) {
        steps.add(Step.parse(List.of(line.split(" ", -1))));
      } else if (!line.isEmpty()) {
        differences.add(StepDifference.parse(List.of(line.split(" ", -1))));
      }
    }
    return new Timeline(since, steps, differences);
  }

  /** All its lines; empty if it has no more to say than the schema's version does. */
  public String text() {
    if (steps.isEmpty() && differences.isEmpty()) {
      return "";
    }
    StringBuilder out = new StringBuilder(SINCE).append(since).append('\n');
    steps.forEach(step -> out.append(step.text()).append('\n'));
    differences.forEach(difference -> out.append(difference.text()).append('\n'));
    return out.toString();
  }

  /** The steps up to this version are older than the history, and have no identity. */
  public int since() {
    return since;
  }

  /** The steps that have a line, in the order in which they run. */
  public List<Step> steps() {
    return steps;
  }

  /** From the oldest edit to the latest. */
  public List<StepDifference> differences() {
    return differences;
  }

  /** The step that has or had this name. */
  public @Nullable Step find(String name) {
    return byName.get(name);
  }

  /** The steps that have raised the schema to a version, by each version that any line names. */
  public Map<Long, List<Step>> byVersion() {
    Map<Long, List<Step>> byVersion = new HashMap<>();
    for (Step step : steps) {
      for (long version : step.versions()) {
        byVersion.computeIfAbsent(version, any -> new ArrayList<>()).add(step);
      }
    }
    return byVersion;
  }

  /**
   * The order in which steps run. Only steps of different branches share a rank. Among those, one
   * that leaves the schema as it is goes first: it repairs data that the others may convert.
   */
  Comparator<Step> order() {
    return Comparator.comparingLong(Step::rank)
        .thenComparing(step -> !isRepair(step))
        .thenComparing(step -> step.allNames().get(0));
  }

  private boolean isRepair(Step step) {
    return step.isRecorded() && !editing.contains(step.lastOfItsCompile());
  }

  /**
   * The steps among some that run before {@code later} only by the chance of a merge. They come
   * from another branch, are no repair ahead of a conversion, and nobody has raised the rank of
   * {@code later} above theirs.
   */
  public List<Step> aheadByChance(Step later, List<Step> earlier) {
    long plainRank = 0;
    for (String name : later.parents()) {
      Step parent = find(name);
      plainRank = Math.max(plainRank, 1 + (parent == null ? Step.versionIn(name) : parent.rank()));
    }
    Set<String> followed = ancestors(List.of(later));
    List<Step> found = new ArrayList<>();
    for (Step step : earlier) {
      boolean isChosen =
          followed.contains(step.name())
              || (isRepair(step) && !isRepair(later))
              || later.rank() > Math.max(plainRank, step.rank());
      if (step.isRecorded() && later.isRecorded() && !isChosen) {
        found.add(step);
      }
    }
    return found;
  }

  /** The present names of all steps that came before any of these on their own branches. */
  public Set<String> ancestors(Collection<Step> from) {
    Set<String> found = new HashSet<>();
    Deque<Step> pending = new ArrayDeque<>(from);
    while (!pending.isEmpty()) {
      for (String name : pending.remove().parents()) {
        Step parent = find(name);
        if (parent != null && found.add(parent.name())) {
          pending.add(parent);
        }
      }
    }
    return found;
  }

  /** Whether this names a step before which the lock knows the schema. */
  boolean isRecorded(String name) {
    Step step = find(name);
    return step != null && step.isRecorded();
  }

  String presentName(String name) {
    Step step = find(name);
    return step == null ? name : step.name();
  }

  private void requireKnown(String name) {
    boolean isVersion = name.equals(Long.toString(Step.versionIn(name)));
    if (!isVersion && find(name) == null) {
      throw new IllegalArgumentException("it has no line for the step " + name);
    }
  }

  /** A number that orders edits as they were made. */
  private int time(StepDifference difference) {
    int latest = -1;
    for (String name : difference.steps()) {
      if (isRecorded(name)) {
        latest = Math.max(latest, positions.getOrDefault(presentName(name), -1));
      }
    }
    return 2 * latest + (difference.isBefore() ? 0 : 1);
  }

  private static <T> List<T> sorted(Collection<T> items, Comparator<T> order) {
    List<T> sorted = new ArrayList<>(items);
    sorted.sort(order);
    return List.copyOf(sorted);
  }
}
