package dev.savegraph.schema.lock;

import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a lock, and mends what a clean merge of two branches can leave in one. */
final class LockReader {
  private static final Pattern SCHEMA_LINE =
      Pattern.compile("schema\\s+(\\w+)\\s+version\\s+([0-9]{1,10})");

  private static final Pattern LATER_FORMAT = Pattern.compile("format\\s+([3-9]|[1-9][0-9]{1,4})");

  private static final Pattern CONFLICT = Pattern.compile("(<{7}|={7}|>{7}|\\|{7}).*");
  private static final Pattern LINE_FAULT = Pattern.compile("line ([0-9]+): (.*)");
  private static final Pattern QUALIFIER = Pattern.compile("\\b(\\w++):");
  private static final String RESTORE =
      "restore the file from version control; without it, edits that harm old saves go unnoticed";

  private final Source source;
  private final List<String> notes;
  private List<LockLine> lines = new ArrayList<>();
  private String schemaName = "";
  private int version;
  private boolean hasDefaults;
  private final HistoryReader history = new HistoryReader();

  private LockReader(Source source, List<String> notes) {
    this.source = source;
    this.notes = notes;
  }

  /** Adds to {@code notes} what had to be mended. */
  static LockContents read(Source source, List<String> notes) throws SchemaException {
    LockReader reader = new LockReader(source, notes);
    reader.split();
    reader.dropReplacedLines();
    reader.followRenames();
    reader.checkNamesAreUnique();
    reader.mendNumbers();
    return reader.toContents();
  }

  private void split() throws SchemaException {
    List<String> texts = source.text().lines().map(String::strip).toList();
    for (int i = 0; i < texts.size(); i++) {
      if (CONFLICT.matcher(texts.get(i)).matches()) {
        throw new SchemaException(
            Diagnostic.of("lock-conflict", "the lock has a merge conflict", source.line(i + 1))
                .withHint(
                    "delete the markers and keep the lines of both sides; where both have a line\n"
                        + "for one thing, keep the one that matches the schema. Then compile"));
      } else if (LATER_FORMAT.matcher(texts.get(i)).matches()) {
        throw new SchemaException(
            Diagnostic.of("lock-too-new", "the lock needs a newer Savegraph", source.line(i + 1))
                .withHint("use the release that wrote it, or a later one"));
      }
    }
    hasDefaults = texts.contains(LockWriter.FORMAT_LINE);
    for (int i = 0; i < texts.size(); i++) {
      String text = texts.get(i);
      Matcher schemaLine = SCHEMA_LINE.matcher(text);
      if (schemaLine.matches()) {
        readSchemaLine(schemaLine, i + 1);
      } else if (!text.isEmpty()
          && !text.startsWith("#")
          && !text.equals(LockWriter.FORMAT_LINE)
          && !text.equals(LockWriter.LAST_LINE)) {
        read(new LockLine(i + 1, text));
      }
    }
    if (schemaName.isEmpty()) {
      throw damaged("it does not name its schema", source.span(0, 0));
    } else if (!texts.contains(LockWriter.LAST_LINE)) {
      throw damaged("it is cut short", source.line(texts.size()));
    }
  }

  private void read(LockLine line) throws SchemaException {
    boolean isHistory;
    try {
      isHistory = history.read(line);
    } catch (IllegalArgumentException e) {
      throw damaged(
          String.valueOf(e.getMessage()).replaceFirst("^line [0-9]+: ", ""),
          source.line(line.position()));
    }
    // It would pass for a lock of 0.1.0, whose defaults are taken from the schema.
    if (!hasDefaults && (isHistory || line.text().contains(" default="))) {
      throw damaged(
          "it has a default or a history, but lacks the line `" + LockWriter.FORMAT_LINE + "`",
          source.line(line.position()));
    } else if (isHistory) {
      return;
    } else if (!line.isWellFormed()) {
      throw damaged("this is no line of a lock", source.line(line.position()));
    }
    lines.add(line);
  }

  /** Both sides of a conflict may have a line for one thing, of which one is now a difference. */
  private void dropReplacedLines() {
    Map<String, Set<String>> texts =
        lines.stream()
            .filter(line -> !line.is("retired"))
            .collect(
                Collectors.groupingBy(
                    LockLine::subject, Collectors.mapping(LockLine::text, Collectors.toSet())));
    Set<String> replaced = new HashSet<>();
    for (LockLine line : lines) {
      Set<String> rivals = texts.getOrDefault(line.subject(), Set.of());
      if (rivals.size() > 1 && history.isReplaced(line) && rivals.remove(line.text())) {
        replaced.add(line.text());
        notes.add(
            "dropped the line `%s`, which the other branch has replaced".formatted(line.text()));
      }
    }
    lines.removeIf(line -> replaced.contains(line.text()));
  }

  private void readSchemaLine(Matcher line, int position) throws SchemaException {
    long stated = Long.parseLong(line.group(2));
    if (stated > Integer.MAX_VALUE) {
      throw damaged("the version is too high", source.line(position));
    } else if (!schemaName.isEmpty() && !schemaName.equals(line.group(1))) {
      throw damaged("it names two schemas", source.line(position));
    }
    schemaName = line.group(1);
    version = Math.max(version, (int) stated);
  }

  /** One branch may have renamed or removed a type that the other's new lines mention. */
  private void followRenames() {
    Map<String, String> renamed = new HashMap<>();
    Set<String> removed = new HashSet<>();
    for (LockLine line : lines) {
      if (line.owner().isEmpty()) {
        line.formerNames().forEach(former -> renamed.put(former, line.name()));
        if (line.is("removed")) {
          removed.add(line.name());
        }
      }
    }
    Set<String> seen = new HashSet<>();
    lines =
        lines.stream()
            .map(
                line ->
                    renamed.isEmpty()
                        ? line
                        : line.withTypeNames(name -> renamed.getOrDefault(name, name)))
            .filter(line -> !removed.contains(line.owner()) && seen.add(line.text()))
            .toList();
  }

  private void checkNamesAreUnique() throws SchemaException {
    Map<String, LockLine> byName = new HashMap<>();
    for (LockLine line : lines.stream().filter(each -> !each.is("retired")).toList()) {
      for (String name :
          Stream.concat(Stream.of(line.name()), line.formerNames().stream()).toList()) {
        LockLine other = byName.put(line.owner() + "." + name, line);
        if (other != null) {
          String message = "the lock has two lines for `" + name + "`";
          throw new SchemaException(
              Diagnostic.of("lock-conflict", message, source.line(line.position()))
                  .withHint("keep the one that matches the schema, and compile")
                  .withRelated(source.line(other.position()), "this is the other"));
        }
      }
    }
  }

  /** Builds of both branches may exist, so a number that both took can mean neither from now on. */
  private void mendNumbers() {
    Map<String, Integer> highest = new HashMap<>();
    Map<String, List<LockLine>> byNumber = new LinkedHashMap<>();
    List<LockLine> mended = new ArrayList<>();
    for (LockLine line : lines) {
      if (line.is("removed")) {
        mended.add(line);
      } else {
        highest.merge(line.owner(), line.number(), Math::max);
        byNumber
            .computeIfAbsent(line.owner() + " " + line.number(), key -> new ArrayList<>())
            .add(line);
      }
    }
    for (List<LockLine> takers : byNumber.values()) {
      for (LockLine line : takers) {
        if (takers.size() == 1 || line.is("retired")) {
          mended.add(line);
          continue;
        }
        int next = highest.merge(line.owner(), 1, Integer::sum);
        mended.add(line.withNumber(next));
        mended.add(
            new LockLine(line.position(), "retired " + line.subject() + " " + line.number()));
        notes.add(
            "two branches took the %s %s, so %s now has %s; the saves of both still load"
                .formatted(
                    line.is("field") ? "slot" : "number", line.number(), line.subject(), next));
      }
    }
    lines = mended;
  }

  private LockContents toContents() throws SchemaException {
    List<LockContents.Retired> retired =
        lines.stream()
            .filter(line -> line.is("retired"))
            .map(line -> new LockContents.Retired(line.owner(), line.name(), line.number()))
            .toList();
    List<LockLine> live = lines.stream().filter(line -> !line.is("retired")).toList();
    String text = live.stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    try {
      Schema schema = SchemaText.parse(schemaName, version, List.of(), basesIn(text), text);
      SchemaInvariants.check(schema);
      return new LockContents(schema, retired, history.toTimeline(version), hasDefaults);
    } catch (IllegalArgumentException e) {
      String fault = String.valueOf(e.getMessage());
      Matcher inLine = LINE_FAULT.matcher(fault);
      if (!inLine.matches()) {
        throw damaged(fault, source.span(0, 0));
      }
      int position = live.get(Integer.parseInt(inLine.group(1)) - 1).position();
      throw damaged(inLine.group(2), source.line(position));
    }
  }

  /** The lock of an add-on qualifies the types of its bases, as a save does those of add-ons. */
  private static List<AddOnDef> basesIn(String text) {
    return text.indexOf(':') < 0
        ? List.of()
        : QUALIFIER
            .matcher(text)
            .results()
            .map(found -> new AddOnDef(found.group(1), 0, List.of(), null))
            .distinct()
            .toList();
  }

  private static SchemaException damaged(String fault, Span span) {
    return new SchemaException(
        Diagnostic.of("lock-damaged", "the lock is damaged: " + fault, span).withHint(RESTORE));
  }
}
