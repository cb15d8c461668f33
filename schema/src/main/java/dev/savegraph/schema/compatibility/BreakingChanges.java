package dev.savegraph.schema.compatibility;

import dev.savegraph.internal.history.Step;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.Fix;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Span;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Collects the edits that would harm old saves. Some are always errors. The others are allowed if
 * the same compile makes a step, whose migration can then convert the saves.
 */
public final class BreakingChanges {
  private static final int MAX_LISTED = 200;

  private final CheckedSchema edited;
  private final Schema locked;
  private final Schema current;

  // Inherited fields are checked for each class, so one fault is found many times.
  private final Set<Diagnostic> refused = new LinkedHashSet<>();
  private final Set<Diagnostic> needMigration = new LinkedHashSet<>();

  /** {@code current} is the edited schema, together with its base if it has one. */
  public BreakingChanges(CheckedSchema edited, Schema locked, Schema current) {
    this.current = current;
    this.edited = edited;
    this.locked = locked;
  }

  Span schemaLine() {
    return edited.schemaLine().span();
  }

  /** The schema line as it reads with another version. */
  String lineWithVersion(long version) {
    AddOnBase base = edited.base();
    return "schema %s version %s%s;"
        .formatted(locked.name(), version, base == null ? "" : " extends " + base.name());
  }

  /** The place of a type or a top-level {@code removed} line. */
  Span placeOf(Named type) {
    AddOnBase base = edited.base();
    if (base != null && AddOnBase.declares(type.name())) {
      return base.extensions().getOrDefault(type.name(), edited.schemaLine()).span();
    }
    return edited.origin(type.name()).span();
  }

  /** The place of a member of this type or of one of its bases. */
  Span placeOf(Declaration owner, Named member) {
    return edited.origin(declarer(current, owner, member).name(), member.name()).span();
  }

  /** The type, this one or a base, that declares a member. */
  static Declaration declarer(Schema schema, Declaration type, Named member) {
    if (type instanceof ClassDef it
        && !it.fields().contains(member)
        && !it.removed().contains(member)) {
      ClassDef base = schema.baseOf(it);
      return base == null ? type : declarer(schema, base, member);
    }
    return type;
  }

  boolean isFull() {
    return refused.size() > MAX_LISTED;
  }

  /** An edit that no step allows. */
  void refuse(String code, Span span, String message, String hint, Fix... fixes) {
    refused.add(Diagnostic.of(code, message, span).withHint(hint).withFixes(fixes));
  }

  /** An edit that needs a new step, unless the user follows the hint. */
  void requireMigration(String code, Span span, String message, String hint, Fix... fixes) {
    String migrate =
        "or convert old saves in a step: write `migration SomeName;` or `%s`"
            .formatted(lineWithVersion(locked.version() + 1L));
    // Every compile updates the lock, so this error also meets a user who has just made a step and
    // then edits the schema again.
    if (locked.version() > 1 || !edited.migrations().isEmpty()) {
      migrate +=
          ";\nif nobody keeps saves of the latest step yet, restore the lock from before it instead";
    }
    needMigration.add(
        Diagnostic.of(code, message, span)
            .withHint(hint + ",\n" + migrate)
            .withFixes(fixes)
            .withFixes(
                Fix.Action.ADD_STATEMENT.at(span, "migration " + newStepName(span.text()) + ";"),
                Fix.Action.SET_VERSION.at(schemaLine(), Long.toString(locked.version() + 1L))));
  }

  private String newStepName(String changed) {
    String name = "Change" + Character.toUpperCase(changed.charAt(0)) + changed.substring(1);
    return Stream.iterate(1, number -> number + 1)
        .map(number -> number == 1 ? name : name + number)
        .filter(free -> edited.migrations().stream().noneMatch(step -> step.answersTo(free)))
        .findFirst()
        .orElseThrow();
  }

  /**
   * Throws the errors, if there are any. Otherwise returns notes on what a migration must now
   * convert.
   */
  public List<String> conclude(List<Step> added) throws SchemaException {

    List<Diagnostic> errors =
        Stream.concat(refused.stream(), added.isEmpty() ? needMigration.stream() : Stream.empty())
            .limit(MAX_LISTED + 1)
            .collect(Collectors.toCollection(ArrayList::new));
    if (!errors.isEmpty()) {
      errors.sort(
          Comparator.comparing(Diagnostic::span, Comparator.nullsFirst(Span.IN_TEXT_ORDER)));
      if (errors.size() > MAX_LISTED) {
        String message = "stopped after " + MAX_LISTED + " errors";
        errors.set(MAX_LISTED, Diagnostic.of("too-many-errors", message, null));
      }
      throw new SchemaException(errors);
    }
    List<String> notes = new ArrayList<>();
    for (Step step : added.subList(0, Math.min(added.size(), MAX_LISTED))) {
      String saves = step.isNamed() ? "older saves" : "saves of version " + step.registration();
      notes.add(
          "%s now need `%s.withMigration(%s, ...)` to load"
              .formatted(saves, edited.base() == null ? "format" : "ADD_ON", step.registration()));
    }
    needMigration.stream()
        .limit(MAX_LISTED)
        .forEach(each -> notes.add("for the migration: " + each.message()));
    return notes;
  }
}
