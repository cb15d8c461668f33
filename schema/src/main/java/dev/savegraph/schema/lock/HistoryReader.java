package dev.savegraph.schema.lock;

import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.history.StepDifference;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.schema.SchemaText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the lines of a lock that tell its history. A fault is an {@link IllegalArgumentException}.
 */
final class HistoryReader {
  private static final Pattern SINCE = Pattern.compile(Timeline.SINCE + "([0-9]{1,10})");

  private final Set<Step> steps = new LinkedHashSet<>();
  private final Set<StepDifference> differences = new LinkedHashSet<>();
  private long since = 1;

  /** Takes a line if it is one of the history, and returns whether it is. */
  boolean read(LockLine line) {
    Matcher start = SINCE.matcher(line.text());
    if (start.matches()) {
      since = Math.max(since, Long.parseLong(start.group(1)));
    } else if (line.is("step")) {
      steps.add(Step.parse(line.words()));
    } else if (line.is("before") || line.is("after")) {
      StepDifference difference = StepDifference.parse(line.words());
      check(LockLine.of(difference));
      differences.add(difference);
    } else {
      return false;
    }
    return true;
  }

  /** An old line is first read by a load that needs it, which is too late to find a typo. */
  private static void check(LockLine old) {
    LockLine line = old.is("no") ? new LockLine(0, "removed " + old.subject()) : old;
    if (!line.isWellFormed()) {
      throw new IllegalArgumentException("this is no line of a lock");
    }
    String owner = (line.is("constant") ? "enum " : "class ") + line.owner() + " 64\n";
    SchemaText.parse("", 0, (line.owner().isEmpty() ? "" : owner) + line.text() + "\n");
  }

  /** Whether a line is one that an edit has replaced, as after keeping both sides of a merge. */
  boolean isReplaced(LockLine line) {
    return differences.stream().anyMatch(each -> line.text().equals(each.line()));
  }

  Timeline toTimeline(int version) {
    TreeSet<Long> numbered = new TreeSet<>();
    steps.forEach(step -> numbered.addAll(step.versions()));
    if (since > Math.max(1, version) || numbered.higher((long) version) != null) {
      throw new IllegalArgumentException("it has a step beyond its version");
    }
    // Versions that a build without steps has raised have no lines.
    Long first = numbered.higher(since);
    long start = first == null ? version : first - 1;
    for (long next = start + 1; next <= version; next++) {
      if (!numbered.contains(next)) {
        throw new IllegalArgumentException("it has no line for the step to version " + next);
      }
    }
    return new Timeline((int) start, withoutRenamed(), differences);
  }

  /** A merge may bring back the line that a step had before it was named. */
  private List<Step> withoutRenamed() {
    Set<String> former = new TreeSet<>();
    steps.forEach(step -> former.addAll(step.formerNames()));
    List<Step> present = new ArrayList<>(steps);
    present.removeIf(step -> former.contains(step.name()));
    return present;
  }
}
