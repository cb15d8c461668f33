package dev.savegraph.schema.lock;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.history.LockedForm;
import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.schema.compatibility.BreakingChanges;
import dev.savegraph.schema.compatibility.CompatibilityCheck;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A schema that has been checked against its lock, and the lock that follows from it.
 *
 * @param schema numbered as the lock says
 * @param text what the lock file should hold
 * @param isChanged whether that says anything else than the file did, or there was none
 * @param isStale as {@code isChanged}, but false for a file that only has an older format
 * @param notes what the user should know about the change
 */
public record Lock(
    CheckedSchema schema, String text, boolean isChanged, boolean isStale, List<String> notes) {
  /** The name of the file. */
  public static final String FILE_NAME = "savegraph.lock";

  /** The size of the largest lock. It is no more than a compile reads of any file. */
  public static final int MAX_BYTES = 16 << 20;

  public Lock {
    notes = List.copyOf(notes);
  }

  /**
   * Checks the edits since {@code previous} was written, and numbers the schema.
   *
   * @param previous the lock file, if there is one
   * @throws SchemaException if the lock is damaged, or with every edit that would harm old saves
   */
  public static Lock update(CheckedSchema edited, @Nullable Source previous)
      throws SchemaException {
    return update(edited, previous, new LockCache());
  }

  /** The same for a caller that checks many edits against one lock. */
  public static Lock update(CheckedSchema edited, @Nullable Source previous, LockCache cache)
      throws SchemaException {
    Schema schema = edited.schema();
    LockCache.ParsedLock parsed = previous == null ? null : cache.parse(previous);
    List<String> notes = new ArrayList<>(parsed == null ? List.of() : parsed.notes());
    AddOnBase base = edited.base();
    UnaryOperator<Schema> whole = base == null ? UnaryOperator.identity() : base::merge;
    LockContents read =
        parsed == null
            ? new LockContents(
                SchemaAccess.create(schema.name(), 0, List.of(), List.of()),
                List.of(),
                Timeline.parse("", 0),
                true)
            : parsed.contents();
    LockContents before =
        base == null
            ? read
            : new LockContents(
                base.follow(read.schema()), read.retired(), read.history(), read.hasDefaults());
    boolean isMended = !notes.isEmpty();
    NumberAllocator numbers = new NumberAllocator(before, edited);
    Schema numbered = numbers.renumbered();
    Schema locked = LockedForm.of(numbered, whole.apply(numbered));
    // Version 0 promises nothing, so the history starts with the first version after it.
    boolean isFirst = before.schema().version() == 0;
    Timeline earlier = isFirst ? Timeline.parse("", schema.version()) : before.history();
    StepUpdate steps = new StepUpdate(earlier, edited, isFirst);
    if (!before.hasDefaults() && !steps.added().isEmpty()) {
      // A default that this edit changes would pass for the one that held before the step.
      String message = "the lock is from Savegraph 0.1.0, and lacks the defaults that a step needs";
      throw new SchemaException(
          Diagnostic.of("lock-stale", message, edited.schemaLine().span())
              .withHint(
                  "compile the schema once as it was at version %s, and then make this edit again"
                      .formatted(before.schema().version())));
    }
    Timeline history =
        new Timeline(
            earlier.since(),
            steps.all(),
            isFirst ? List.of() : DifferenceUpdate.of(before, locked, steps));
    String text = LockWriter.print(new LockContents(locked, numbers.retired(), history, true));
    if (text.length() > MAX_BYTES) {
      String message = "the lock of this schema would be larger than 16 MiB";
      throw new SchemaException(Diagnostic.of("too-large", message, edited.schemaLine().span()));
    }
    String comparable = before.hasDefaults() ? text : text.replaceAll(" default=\\S+", "");
    boolean isStale = parsed == null || isMended || !comparable.equals(parsed.printed());
    // Most builds change nothing, and the check takes time for each class and inherited field.
    if (isStale) {
      Schema current = whole.apply(schema);
      BreakingChanges breaking = new BreakingChanges(edited, before.schema(), current);
      CompatibilityCheck.check(whole.apply(before.schema()), current, breaking);
      notes.addAll(breaking.conclude(steps.added()));
    }
    List<String> names = history.steps().stream().map(Step::name).toList();
    Schema complete =
        SchemaAccess.create(
            schema.name(),
            schema.version(),
            numbered.declarations(),
            schema.removed(),
            names,
            List.of());
    CheckedSchema result = edited.withSchema(complete).withHistory(history.text());
    return new Lock(result, text, isStale || !before.hasDefaults(), isStale, notes);
  }

  /** Whether a lock, which may be damaged, is that of the schema of this name. */
  public static boolean belongsTo(Source lock, String schemaName) {
    return lock.text().lines().anyMatch(line -> line.startsWith("schema " + schemaName + " "));
  }
}
