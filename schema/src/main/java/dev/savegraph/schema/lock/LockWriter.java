package dev.savegraph.schema.lock;

import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.history.StepDifference;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Prints a lock. Lines are sorted by name and types are set apart, so that branches which edit
 * different things touch different lines. For the same reason there is no list of steps: each
 * stands beside the first thing that it changed.
 */
final class LockWriter {
  static final String FORMAT_LINE = "format 2";
  static final String LAST_LINE = "end";

  // The comment keeps the format, which each branch may add, apart from the version.
  private static final String HEADER =
      FORMAT_LINE
          + """

          # Savegraph writes this file and checks every edit of the schema against it.
          # Commit it. Do not edit it, except to resolve a merge.
          """;

  /** A line, and the type and member under which it is sorted. */
  private record Entry(String type, String member, String text) {
    static Entry under(LockLine subject, String text) {
      return new Entry(subject.type(), subject.member(), text);
    }
  }

  private LockWriter() {}

  static String print(LockContents lock) {
    Schema schema = lock.schema();
    Stream<String> retired =
        lock.retired().stream()
            .map(
                each ->
                    "retired %s%s %s"
                        .formatted(
                            each.owner().isEmpty() ? "" : each.owner() + ".",
                            each.name(),
                            each.number()));
    List<Entry> entries = new ArrayList<>();
    Stream.concat(SchemaText.print(schema).lines(), retired)
        .distinct()
        .sorted()
        .forEach(text -> entries.add(Entry.under(new LockLine(0, text), text)));
    addHistory(lock.history(), entries);
    entries.sort(Comparator.comparing(Entry::type).thenComparing(Entry::member));
    StringBuilder out = new StringBuilder(HEADER);
    out.append("schema %s version %s\n".formatted(schema.name(), schema.version()));
    if (lock.history().since() > 1) {
      out.append('\n').append(Timeline.SINCE).append(lock.history().since()).append('\n');
    }
    String type = "";
    for (Entry entry : entries) {
      out.append(entry.type().equals(type) ? "" : "\n").append(entry.text()).append('\n');
      type = entry.type();
    }
    return out.append('\n').append(LAST_LINE).append('\n').toString();
  }

  private static void addHistory(Timeline history, List<Entry> entries) {
    TreeSet<String> types = new TreeSet<>();
    entries.forEach(entry -> types.add(entry.type()));
    Map<String, List<Step>> unplaced = new HashMap<>();
    for (Step step : history.steps()) {
      unplaced
          .computeIfAbsent("before " + step.lastOfItsCompile(), any -> new ArrayList<>())
          .add(step);
    }
    Map<String, String> firstSubjects = new HashMap<>();
    for (StepDifference difference : history.differences()) {
      firstSubjects.merge(
          difference.edit(), difference.subject(), (a, b) -> a.compareTo(b) < 0 ? a : b);
    }
    for (StepDifference difference : history.differences()) {
      LockLine subject = LockLine.of(difference);
      if (difference.subject().equals(firstSubjects.get(difference.edit()))) {
        unplaced
            .getOrDefault(difference.edit(), List.of())
            .forEach(step -> entries.add(Entry.under(subject, step.text())));
      }
      entries.add(Entry.under(subject, difference.text()));
    }
    // A step that changed nothing stands by its own name, but away from the lines at the top.
    for (Step step : history.steps()) {
      if (!firstSubjects.containsKey("before " + step.lastOfItsCompile())) {
        boolean isFirst = !types.isEmpty() && step.name().compareTo(types.first()) < 0;
        String place = (isFirst ? types.first() + " " : "") + step.name() + " ";
        entries.add(new Entry(place, "", step.text()));
      }
    }
  }
}
