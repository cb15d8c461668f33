package dev.savegraph.internal.convert;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.note.Note;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects what a conversion has left out or cannot do. The conversion goes on after each, so that
 * one message lists them all.
 */
final class ConversionReport {
  private static final int MAX_LINES = 50;
  private static final int MAX_LINE_LENGTH = 500;

  private final Schema current;
  private final boolean dropUnknown;
  final boolean isMigrated;
  private final LossTotals totals = new LossTotals();
  private final Set<String> refusals = new LinkedHashSet<>();
  private final Set<String> doubts = new LinkedHashSet<>();
  private boolean doubtsKeys;
  private boolean mayStrandObjects;

  ConversionReport(Schema current, boolean dropUnknown, boolean isMigrated) {
    this.current = current;
    this.dropUnknown = dropUnknown;
    this.isMigrated = isMigrated;
  }

  /** The file has this many objects or values of a class, field or constant that is not known. */
  void unknown(String what, long count) {
    totals.add(Loss.Kind.UNKNOWN_DATA, what, count);
  }

  /** The file has this many objects or values that a {@code removed} line drops or replaces. */
  void removed(String what, long count) {
    totals.add(Loss.Kind.REMOVED_DATA, what, count);
  }

  /** Objects of a class have written themselves, which the class no longer does. */
  void unread(String className, long count) {
    if (dropUnknown) {
      unknown(className + "." + Note.DATA_FIELD, count);
    } else {
      refusals.add(className + " " + Note.UNREAD_DATA);
    }
  }

  /** These values are dropped, so the objects that they hold may have no holder left. */
  void noteDropped(Column values) {
    for (NestedColumn site : NestedColumn.within(values)) {
      mayStrandObjects |= site.isStrong() && site.column.rows() > 0;
    }
  }

  /** The same for the objects of a class. */
  void noteDropped(ClassRange objects) {
    for (ClassRange level = objects; level != null && !mayStrandObjects; level = level.base()) {
      for (Column column : level.columns()) {
        noteDropped(column);
      }
    }
  }

  /** Notes that objects may have no holder, as migrations keep the targets of cross references. */
  void noteCrossReferences() {
    mayStrandObjects |= isMigrated;
  }

  boolean mayStrandObjects() {
    return mayStrandObjects;
  }

  /** This many references in a field have lost their targets. */
  void droppedTargets(String field, long count) {
    totals.add(Loss.Kind.DROPPED_TARGET, field, count);
  }

  void refuse(String problem) {
    refusals.add(problem + "; " + remedy());
  }

  /** What to do about data that changed in a way that no rule covers. */
  private String remedy() {
    return isMigrated
        ? "convert it in the migration of the step that changed it"
        : "raise the schema's version and convert it in a migration";
  }

  /** The rules cannot prove that the result is valid, so its values must show it. */
  void doubt(String reason) {
    doubts.add(reason);
  }

  /** Keys of this class may repeat. After a migration that holds for any, and explains nothing. */
  void doubtKeysOf(String className) {
    doubtsKeys = true;
    if (!isMigrated) {
      doubt("the key of " + className + " is new, or now shared with other classes");
    }
  }

  boolean hasDoubts() {
    return doubtsKeys || !doubts.isEmpty();
  }

  /** Throws if anything stands in the way of a result. */
  void requireNoObstacles() {
    List<String> lines = new ArrayList<>();
    Map<String, Long> unknown = totals.of(Loss.Kind.UNKNOWN_DATA);
    boolean listsUnknown = !dropUnknown && !unknown.isEmpty();
    if (listsUnknown) {
      for (Map.Entry<String, Long> entry : unknown.entrySet()) {
        lines.add(entry.getKey() + " is unknown (" + entry.getValue() + " in the save)");
      }
    }
    lines.addAll(refusals);
    if (!lines.isEmpty()) {
      throw failure(
          lines,
          listsUnknown
              ? "\nIf unknown data was renamed, give its old name in @was. To drop it, write a"
                  + " `removed` line, or load with withUnknownDataDropped()."
              : "");
    }
  }

  /** The failure for a value of the result that breaks a rule, with what may have caused it. */
  IncompatibleSaveException invalid(String sentence) {
    List<String> lines = new ArrayList<>();
    lines.add(sentence);
    lines.addAll(doubts);
    return failure(lines, "\nTo load it, " + remedy() + ".");
  }

  void report(List<Loss> losses) {
    totals.appendTo(losses);
  }

  private IncompatibleSaveException failure(List<String> lines, String advice) {
    StringBuilder message = new StringBuilder("the save holds data that ");
    message.append(current).append(" cannot take:");
    for (String line : lines.subList(0, Math.min(lines.size(), MAX_LINES))) {
      message.append("\n  ").append(line, 0, Math.min(line.length(), MAX_LINE_LENGTH));
      message.append(line.length() > MAX_LINE_LENGTH ? "..." : "");
    }
    if (lines.size() > MAX_LINES) {
      message.append("\n  and ").append(lines.size() - MAX_LINES).append(" more");
    }
    return new IncompatibleSaveException(message.append(advice).toString());
  }
}
