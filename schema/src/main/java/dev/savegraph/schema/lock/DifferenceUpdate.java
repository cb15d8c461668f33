package dev.savegraph.schema.lock;

import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.history.StepDifference;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the lines that an edit replaces, so that each step can see the schema of its own time. A
 * rename is no difference: the old lines follow it.
 */
final class DifferenceUpdate {
  private final Schema current;
  private final NameResolver names;

  /** By their edit and their subject. */
  private final Map<String, StepDifference> differences = new LinkedHashMap<>();

  private DifferenceUpdate(Schema current) {
    this.current = current;
    names = new NameResolver(current);
  }

  /** The differences of a lock, with those between its schema and {@code current} added. */
  static List<StepDifference> of(LockContents before, Schema current, StepUpdate steps) {
    DifferenceUpdate update = new DifferenceUpdate(current);
    Timeline history = before.history();
    for (StepDifference each : history.differences()) {
      LockLine line = update.renamed(LockLine.of(each));
      update.keep(
          new StepDifference(
              each.isBefore(),
              steps.present(each.steps()),
              line.subject(),
              each.line() == null ? null : line.text()));
    }
    List<Step> added = steps.added();
    if (!added.isEmpty()) {
      update.compare(before, true, List.of(added.get(0).lastOfItsCompile()));
    } else if (history.since() > 1 || !history.steps().isEmpty()) {
      update.compare(before, false, steps.latest());
    }
    return new ArrayList<>(update.differences.values());
  }

  private void keep(StepDifference difference) {
    differences.putIfAbsent(difference.edit() + " " + difference.subject(), difference);
  }

  private void compare(LockContents before, boolean isBefore, List<String> steps) {
    Map<String, LockLine> old = linesOf(before.schema());
    Map<String, LockLine> now = linesOf(current);
    Set<String> subjects = new TreeSet<>(old.keySet());
    subjects.addAll(now.keySet());
    for (String subject : subjects) {
      if (AddOnBase.declares(subject) && !subject.contains(".")) {
        continue; // The class itself is the base's, so only the members of a stub come and go.
      }
      LockLine was = old.get(subject);
      LockLine is = now.get(subject);
      if (was != null && !before.hasDefaults() && was.is("field")) {
        was = was.withDefaultOf(is);
      }
      StepDifference difference =
          new StepDifference(isBefore, steps, subject, was == null ? null : was.text());
      StepDifference ofType =
          differences.get(difference.edit() + " " + subject.split("\\.", -1)[0]);
      boolean isInNewType = subject.contains(".") && ofType != null && ofType.line() == null;
      if (meaning(was).equals(meaning(is)) || isInNewType) {
        continue;
      }
      keep(difference);
      // An edit that has been taken back leaves no trace.
      differences.computeIfPresent(
          difference.edit() + " " + subject,
          (key, first) -> meaning(LockLine.of(first)).equals(meaning(is)) ? null : first);
    }
  }

  private static List<String> meaning(@Nullable LockLine line) {
    return line == null || line.is("no") ? List.of() : line.meaning();
  }

  private Map<String, LockLine> linesOf(Schema schema) {
    Map<String, LockLine> lines = new HashMap<>();
    SchemaText.print(schema)
        .lines()
        .map(text -> renamed(new LockLine(0, text)))
        .forEach(line -> lines.put(line.subject(), line));
    return lines;
  }

  /** What is removed keeps its last name, as one {@code removed} line may stand for several. */
  private LockLine renamed(LockLine line) {
    LockLine renamed = line.withTypeNames(this::typeName);
    Declaration type = current.find(line.type());
    if (type == null) {
      return renamed;
    } else if (line.member().isEmpty()) {
      return renamed.withSubject(type.name());
    }
    Named member = names.ownMember(type, line.member());
    return member == null || member instanceof Removed
        ? renamed
        : renamed.withSubject(type.name() + "." + member.name());
  }

  private String typeName(String name) {
    Declaration type = current.find(name);
    return type == null ? name : type.name();
  }
}
