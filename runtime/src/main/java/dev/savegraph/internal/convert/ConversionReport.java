package dev.savegraph.internal.convert;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
  private final boolean isMigrated;
  private final Map<String, Long> unknown = new LinkedHashMap<>();
  private final Map<String, Long> droppedTargets = new LinkedHashMap<>();
  private final Set<String> refusals = new LinkedHashSet<>();
  private final Set<String> doubts = new LinkedHashSet<>();
  private boolean doubtsKeys;

  ConversionReport(Schema current, boolean dropUnknown, boolean isMigrated) {
    this.current = current;
    this.dropUnknown = dropUnknown;
    this.isMigrated = isMigrated;
  }

  /** The file has this many objects or values of a class, field or constant that is not known. */
  void unknown(String what, long count) {
    add(unknown, what, count);
  }

  /** This many references in a field have lost their targets. */
  void droppedTargets(String field, long count) {
    add(droppedTargets, field, count);
  }

  void refuse(String problem) {
    refusals.add(problem + "; " + remedy());
  }

  /** What to do about data that changed in a way that no rule covers. */
  private String remedy() {
    return isMigrated
        ? "convert it in the migration to the version that changed it"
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
    report(Loss.Kind.UNKNOWN_DATA, unknown, losses);
    report(Loss.Kind.DROPPED_TARGET, droppedTargets, losses);
  }

  private static void report(Loss.Kind kind, Map<String, Long> counts, List<Loss> losses) {
    for (Map.Entry<String, Long> entry : counts.entrySet()) {
      losses.add(new Loss(kind, entry.getKey(), entry.getValue()));
    }
  }

  private static void add(Map<String, Long> counts, String what, long count) {
    if (count > 0) {
      counts.put(what, counts.getOrDefault(what, 0L) + count);
    }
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
