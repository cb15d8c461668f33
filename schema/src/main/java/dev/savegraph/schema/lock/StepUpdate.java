package dev.savegraph.schema.lock;

import static dev.savegraph.schema.compatibility.NameHistoryCheck.annotation;

import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.Fix;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.MigrationDef;
import dev.savegraph.schema.source.Span;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Matches the steps of a lock with the schema's {@code migration} lines and its version. */
final class StepUpdate {
  private final Timeline locked;
  private final CheckedSchema edited;
  private final Map<String, MigrationDef> declared = new HashMap<>();

  /** The steps that were made before this compile, by their present names. */
  private final Map<String, Step> kept = new LinkedHashMap<>();

  private final List<Step> added = new ArrayList<>();
  private final List<Diagnostic> errors = new ArrayList<>();

  /**
   * @param isFirst whether the lock does not know an earlier schema that saves can rely on
   * @throws SchemaException if a step is gone, or two share a number
   */
  StepUpdate(Timeline locked, CheckedSchema edited, boolean isFirst) throws SchemaException {
    this.locked = locked;
    this.edited = edited;
    for (MigrationDef migration : edited.migrations()) {
      declared.put(migration.name(), migration);
      migration.formerNames().forEach(former -> declared.put(former, migration));
    }
    locked.steps().forEach(this::keep);
    List<MigrationDef> fresh = new ArrayList<>();
    for (MigrationDef migration : edited.migrations()) {
      if (!kept.containsKey(migration.name()) && !keepUnrecorded(migration, isFirst)) {
        fresh.add(migration);
      }
    }
    add(fresh);
    checkNumbers();
    SchemaException.throwIfErrors(errors);
  }

  List<Step> all() {
    return Stream.concat(kept.values().stream(), added.stream()).toList();
  }

  /** The steps that this compile makes, in their order. */
  List<Step> added() {
    return added;
  }

  /** The steps that no other follows, before this compile; without any, the version. */
  List<String> latest() {
    Set<String> followed = new HashSet<>();
    kept.values().forEach(step -> followed.addAll(step.parents()));
    List<String> latest =
        kept.values().stream()
            .filter(step -> step.isRecorded() && !followed.contains(step.name()))
            .map(Step::name)
            .sorted()
            .toList();
    return latest.isEmpty() ? List.of(Integer.toString(locked.since())) : latest;
  }

  /** The present names of steps that the lock mentions. */
  List<String> present(List<String> names) {
    return names.stream().map(this::present).distinct().sorted().toList();
  }

  private String present(String name) {
    Step step = locked.find(name);
    // A mere version stands for the start of the history, whatever its step is called by now.
    if (step == null || (Step.versionIn(name) > 0 && !name.contains("@"))) {
      return name;
    }
    MigrationDef migration = declared.get(step.name());
    return migration == null ? step.name() : migration.name();
  }

  private void keep(Step step) {
    MigrationDef migration = declared.get(step.name());
    if (migration == null && step.isNamed()) {
      String was =
          step.formerNames().isEmpty() ? "" : annotation(step.formerNames().stream()) + " ";
      refuse(
          "name-vanished",
          edited.schemaLine().span(),
          "the migration `%s` is gone, but saves have had it".formatted(step.name()),
          "keep the line `%smigration %s;`; if it was renamed, write `%s` before the new name"
              .formatted(was, step.name(), annotation(step.allNames().stream())),
          Fix.Action.ADD_STATEMENT.at(
              edited.schemaLine().span(), was + "migration " + step.name() + ";"));
    } else if (migration != null && !step.allNames().stream().allMatch(migration::answersTo)) {
      Stream<String> names =
          Stream.concat(migration.formerNames().stream(), step.allNames().stream());
      String was = annotation(names.filter(it -> !it.equals(migration.name())));
      refuse(
          "name-vanished",
          migration.origin().span(),
          "saves know the migration `%s` under another name".formatted(migration.name()),
          "write `%s` before it".formatted(was),
          Fix.Action.SET_FORMER_NAMES.at(migration.origin().span(), was));
    }
    Step renamed =
        new Step(
            present(step.name()),
            step.rank(),
            migration == null ? step.formerNames() : formerNames(migration),
            present(step.parents()),
            step.partner() == null ? null : present(step.partner()));
    // Two branches may have made the same step, which then counts as one.
    if (kept.putIfAbsent(renamed.name(), renamed) != null
        && migration != null
        && present(List.copyOf(locked.ancestors(List.of(step)))).contains(renamed.name())) {
      refuse(
          "name-reused",
          migration.origin().span(),
          "two steps that follow each other cannot both become `%s`".formatted(migration.name()),
          "give `%s` a `migration` line of its own".formatted(step.name()));
    }
  }

  /** Keeps a migration that is older than the history, and returns whether it is such a one. */
  private boolean keepUnrecorded(MigrationDef migration, boolean isFirst) {
    long rank = isFirst ? locked.since() + 1L + kept.size() : 0;
    for (String former : migration.formerNames()) {
      long version = Step.versionIn(former);
      if (version > 0 && version <= locked.since() && (isFirst || !former.contains("@"))) {
        rank = version;
      }
    }
    if (rank > 0) {
      kept.put(
          migration.name(),
          new Step(migration.name(), rank, formerNames(migration), List.of(), null));
    }
    return rank > 0;
  }

  private void add(List<MigrationDef> fresh) throws SchemaException {
    Set<Long> taken = new HashSet<>();
    kept.values().forEach(step -> taken.addAll(step.versions()));
    declared.keySet().forEach(name -> taken.add(Step.versionIn(name)));
    int version = edited.schema().version();
    List<String> names = new ArrayList<>();
    int room = SchemaLimits.MAX_STEPS - kept.size() - fresh.size();
    for (long next = locked.since() + 1L; next <= version && names.size() <= room; next++) {
      if (!taken.contains(next)) {
        // Two branches must differ even where both leave the schema as it is, so no hash will do.
        names.add("%s@%08x".formatted(next, new SecureRandom().nextInt()));
      }
    }
    if (names.size() > room) {
      String message = "the schema would have more than " + SchemaLimits.MAX_STEPS + " steps";
      throw new SchemaException(
          Diagnostic.of("too-large", message, edited.schemaLine().span())
              .withHint("each version is a step that needs a migration, so raise it by one"));
    }
    fresh.forEach(migration -> names.add(migration.name()));
    long rank = kept.values().stream().mapToLong(Step::rank).reduce(locked.since(), Math::max);
    List<String> parents = latest();
    for (String name : names) {
      MigrationDef migration = declared.get(name);
      List<String> former = migration == null ? List.of() : formerNames(migration);
      String last = names.get(names.size() - 1);
      added.add(new Step(name, ++rank, former, parents, name.equals(last) ? null : last));
      parents = List.of(name);
    }
  }

  /** A number says nothing once two steps have it, so all of them need names. */
  private void checkNumbers() {
    Map<Long, List<String>> takers = new TreeMap<>();
    for (Step step : all()) {
      step.versions()
          .forEach(it -> takers.computeIfAbsent(it, any -> new ArrayList<>()).add(step.name()));
    }
    takers.forEach(
        (version, names) -> {
          boolean isRecorded =
              all().stream().anyMatch(it -> it.isRecorded() && names.contains(it.name()));
          if (version <= locked.since()
              && isRecorded
              && !declared.containsKey(version.toString())) {
            names.add(0, version.toString());
          }
          List<String> unnamed = names.stream().filter(it -> Step.versionIn(it) > 0).toList();
          if (names.size() > 1 && !unnamed.isEmpty()) {
            refuseCollision(version, names, unnamed);
          }
        });
  }

  private void refuseCollision(long version, List<String> names, List<String> unnamed) {
    StringBuilder hint = new StringBuilder("name each, so that saves get the ones that they lack:");
    for (int i = 0; i < unnamed.size(); i++) {
      hint.append("\n  @was(\"%s\") migration Name%s;".formatted(unnamed.get(i), i + 1));
    }
    hint.append(
        ("\nand write `withMigration(\"Name1\", ...)` in place of `withMigration(%s, ...)`."
                + "\nThe lock shows what each step changed. If they are the same step, list them"
                + " in one `@was`")
            .formatted(version - 1));
    refuse(
        "step-collision",
        edited.schemaLine().span(),
        "different steps lead to version %s: `%s`"
            .formatted(version, String.join("` and `", names)),
        hint.toString());
  }

  private void refuse(String code, Span span, String message, String hint, Fix... fixes) {
    errors.add(Diagnostic.of(code, message, span).withHint(hint).withFixes(fixes));
  }

  private static List<String> formerNames(MigrationDef migration) {
    return migration.formerNames().stream().sorted().toList();
  }
}
