package dev.savegraph.schema.compatibility;

import dev.savegraph.schema.diagnostic.Fix;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.source.Span;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each name in one scope of the lock still means the same thing, or is removed. As that
 * holds for former and removed names too, it holds from the first version to the last.
 */
public final class NameHistoryCheck {
  /** What the names of a scope mean, and all that it declares. */
  record Scope(Function<String, @Nullable Named> meaning, List<? extends Named> all) {}

  private final Scope locked;
  private final Scope current;
  private final @Nullable Declaration owner;
  private final BreakingChanges breaking;
  private final Map<String, Named> predecessors = new HashMap<>();

  /** {@code owner} is the current type whose members these are; null for the types themselves. */
  NameHistoryCheck(
      Scope locked, Scope current, @Nullable Declaration owner, BreakingChanges breaking) {
    this.locked = locked;
    this.current = current;
    this.owner = owner;
    this.breaking = breaking;
  }

  /**
   * Checks one thing of the lock.
   *
   * @param title what messages call it
   * @param home where a {@code removed} line for it belongs
   */
  void check(Named old, String title, @Nullable Declaration home) {
    Named now = current.meaning.apply(old.name());
    if (now == null) {
      vanished(old, title, home);
      return;
    } else if (old instanceof Removed && !(now instanceof Removed)) {
      reused(old.name(), "was removed", now, "keep `removed " + old.name() + ";`");
      return;
    }
    Named other = now instanceof Removed ? null : predecessors.put(now.name(), old);
    if (other != null) {
      breaking.refuse(
          "name-reused",
          placeOf(now),
          "`%s` and `%s` are two things in old saves, and cannot both become `%s`"
              .formatted(other.name(), old.name(), now.name()),
          "keep one of the names in `@was`, and give the other a `removed` line");
    }
    for (String former : old.formerNames()) {
      Named meant = current.meaning.apply(former);
      if (meant == null || (meant instanceof Removed && !(now instanceof Removed))) {
        breaking.refuse(
            "name-vanished",
            placeOf(now),
            "old saves know `%s` as `%s`".formatted(now.name(), former),
            "write `%s` before it".formatted(was(old, now)),
            renaming(old, now));
      } else if (!(meant instanceof Removed) && !meant.name().equals(now.name())) {
        String fix = "write `%s` before `%s`".formatted(was(old, now), now.name());
        reused(former, "is a former name of `" + now.name() + "`", meant, fix);
      }
    }
  }

  /** Reports a thing of the lock that the schema does not account for. */
  void vanished(Named old, String title, @Nullable Declaration home) {
    Span place = home == null ? breaking.schemaLine() : breaking.placeOf(home);
    String line = removal(old);
    String removal = "`" + line + "`" + (home == null ? "" : " in " + blockOf(home));
    Fix remove = (home == null ? Fix.Action.ADD_STATEMENT : Fix.Action.ADD_MEMBER).at(place, line);
    if (old instanceof Removed) {
      String message = "the `removed` line of `" + title + "` is gone, but old saves still have it";
      breaking.refuse("name-vanished", place, message, "write " + removal, remove);
      return;
    }
    String message = "`" + title + "` is gone, but old saves have it";
    Named successor = likelySuccessor(old);
    String rename =
        successor == null
            ? "if it was renamed, write `%s` before the new name".formatted(was(old, null))
            : "if `%s` is its new name, write `%s` before that"
                .formatted(successor.name(), was(old, successor));
    breaking.refuse(
        "name-vanished",
        successor == null ? place : placeOf(successor),
        message,
        rename + ";\nto drop its data, write " + removal,
        successor == null ? new Fix[] {remove} : new Fix[] {renaming(old, successor), remove});
  }

  private Fix renaming(Named old, Named now) {
    return Fix.Action.SET_FORMER_NAMES.at(placeOf(now), was(old, now));
  }

  private void reused(String name, String past, Named taker, String fix) {
    breaking.refuse(
        "name-reused",
        placeOf(taker),
        "`%s` %s, and old saves would be misread under that name".formatted(name, past),
        "choose another name, and " + fix);
  }

  /** The declaration that is most likely the old one under another name. */
  private @Nullable Named likelySuccessor(Named old) {
    for (String former : old.formerNames()) {
      Named renamedBack = current.meaning.apply(former);
      if (renamedBack != null) {
        return renamedBack;
      }
    }
    return RenameGuesser.of(
        old,
        locked.all.stream()
            .filter(it -> it.name().equals(old.name()) || current.meaning.apply(it.name()) == null)
            .toList(),
        current.all.stream().filter(it -> !isInLock(it)).toList());
  }

  private boolean isInLock(Named named) {
    return allNames(named).anyMatch(name -> locked.meaning.apply(name) != null);
  }

  private String removal(Named old) {
    String before = old.formerNames().isEmpty() ? "" : annotation(old.formerNames().stream()) + " ";
    String replacement = "";
    if (owner instanceof EnumDef type) {
      String earlier = old instanceof Removed removed ? removed.replacement() : null;
      Named kept = earlier == null ? null : Named.find(type.constants(), earlier);
      replacement = " -> " + (kept != null ? kept : type.constants().get(0)).name();
    }
    return "%sremoved %s%s;".formatted(before, old.name(), replacement);
  }

  private static String blockOf(Declaration type) {
    return AddOnBase.declares(type.name()) ? "`extend " + type.name() + "`" : type.name();
  }

  /** The annotation that gives {@code now} all the names of {@code old}, beside its own. */
  private static String was(Named old, @Nullable Named now) {
    return annotation(
        now == null
            ? allNames(old)
            : Stream.concat(now.formerNames().stream(), allNames(old))
                .filter(name -> !name.equals(now.name())));
  }

  public static String annotation(Stream<String> names) {
    return names.distinct().collect(Collectors.joining("\", \"", "@was(\"", "\")"));
  }

  private static Stream<String> allNames(Named named) {
    return Stream.concat(Stream.of(named.name()), named.formerNames().stream());
  }

  private Span placeOf(Named named) {
    return owner == null ? breaking.placeOf(named) : breaking.placeOf(owner, named);
  }
}
