package dev.savegraph.schema.compatibility;

import static java.util.Objects.requireNonNull;

import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.convert.SubtypeCheck;
import dev.savegraph.schema.diagnostic.Fix;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the edits between a lock and a schema that would lose or misread a save of the lock's
 * schema. It asks the loader's rules about every value that such a save could hold.
 */
public final class CompatibilityCheck {
  private final Schema locked;
  private final Schema current;
  private final NameResolver lockedNames;
  private final NameResolver names;
  private final BreakingChanges breaking;
  private final SubtypeCheck subtypes;
  private final FieldTypeCheck types;
  private final Set<String> bases;

  private CompatibilityCheck(Schema locked, Schema current, BreakingChanges breaking) {
    this.locked = locked;
    this.current = current;
    this.breaking = breaking;
    lockedNames = new NameResolver(locked);
    names = new NameResolver(current);
    subtypes =
        new SubtypeCheck(locked, classes().filter(type -> !type.isAbstract()).toList(), current);
    types = new FieldTypeCheck(locked, names, subtypes, breaking);
    bases = classes().map(ClassDef::base).filter(Objects::nonNull).collect(Collectors.toSet());
  }

  public static void check(Schema locked, Schema current, BreakingChanges breaking) {
    if (locked.version() == 0) {
      return;
    } else if (!locked.name().equals(current.name())) {
      breaking.refuse(
          "schema-renamed",
          breaking.schemaLine(),
          "the lock in this folder belongs to schema `" + locked.name() + "`",
          "saves carry that name, so keep it; another schema needs a folder of its own");
    } else if (current.version() < locked.version()) {
      breaking.refuse(
          "version-lowered",
          breaking.schemaLine(),
          "the version falls from %s to %s".formatted(locked.version(), current.version()),
          "write `%s`, or restore the older lock if nobody keeps saves of it"
              .formatted(breaking.lineWithVersion(locked.version())),
          Fix.Action.SET_VERSION.at(breaking.schemaLine(), Long.toString(locked.version())));
    } else {
      new CompatibilityCheck(locked, current, breaking).checkTypes();
    }
  }

  private Stream<ClassDef> classes() {
    return locked.declarations().stream()
        .filter(ClassDef.class::isInstance)
        .map(ClassDef.class::cast);
  }

  private void checkTypes() {
    NameHistoryCheck nameCheck =
        new NameHistoryCheck(
            new NameHistoryCheck.Scope(lockedNames::type, locked.declarations()),
            new NameHistoryCheck.Scope(names::type, current.declarations()),
            null,
            breaking);
    Stream.<Named>concat(locked.declarations().stream(), locked.removed().stream())
        .takeWhile(old -> !breaking.isFull())
        .forEach(old -> nameCheck.check(old, old.name(), null));
    for (Declaration old : locked.declarations()) {
      Declaration now = current.find(old.name());
      if (now != null && !breaking.isFull()) {
        checkType(old, now);
      }
    }
    subtypes.withUnprovenKeys().forEach(this::refuseKey);
  }

  private void checkType(Declaration old, Declaration now) {
    if (old.getClass() != now.getClass()) {
      breaking.requireMigration(
          "kind-changed",
          breaking.placeOf(now),
          "`%s` is another kind of type in old saves".formatted(now.name()),
          "give the new type another name and write `removed %s;`".formatted(old.name()));
      return;
    }
    // The fields of an abstract base are checked in each class that inherits them.
    boolean isAbstract = old instanceof ClassDef type && type.isAbstract();
    if (!isAbstract || !bases.contains(old.name())) {
      checkMemberNames(old, now);
    }
    if (!isAbstract && old instanceof Composite from && now instanceof Composite to) {
      checkFields(from, to);
    }
    if (!isAbstract && now instanceof ClassDef type && type.isAbstract()) {
      breaking.requireMigration(
          "now-abstract",
          breaking.placeOf(now),
          "old saves hold objects of exactly `%s`".formatted(now.name()),
          "leave out `abstract`");
    }
  }

  private void checkMemberNames(Declaration old, Declaration now) {
    NameHistoryCheck nameCheck =
        new NameHistoryCheck(
            new NameHistoryCheck.Scope(name -> lockedNames.member(old, name), members(locked, old)),
            new NameHistoryCheck.Scope(name -> names.member(now, name), members(current, now)),
            now,
            breaking);
    for (Declaration level : levels(locked, old)) {
      // A `removed` line belongs where the member was, if that is still this type or above it.
      Declaration home =
          levels(current, now).stream()
              .filter(it -> it.answersTo(level.name()))
              .findAny()
              .orElse(now);
      for (Named member : ownMembers(level)) {
        String title = level.name() + "." + member.name();
        boolean isHidden = !member.equals(lockedNames.member(old, member.name()));
        if (isHidden || breaking.isFull() || movesBackUp(member, now)) {
          continue;
        }
        if (meetsOlderRemoval(member, now)) {
          nameCheck.vanished(member, title, home);
        } else {
          nameCheck.check(member, title, home);
        }
      }
    }
  }

  /**
   * Whether a field has vanished, and its name now leads to a {@code removed} line that a base
   * already had. That line was written for another field, so it does not permit dropping this one.
   */
  private boolean meetsOlderRemoval(Named old, Declaration type) {
    if (!(old instanceof Field) || !(names.member(type, old.name()) instanceof Removed line)) {
      return false;
    }
    Declaration declarer = BreakingChanges.declarer(current, type, line);
    return Stream.concat(Stream.of(declarer.name()), declarer.formerNames().stream())
        .map(locked::find)
        .anyMatch(it -> it != null && lockedNames.ownMember(it, old.name()) instanceof Removed);
  }

  /**
   * Whether a field that once moved down, and left a {@code removed} line, returns to the base. The
   * lock no longer knows what type the oldest saves have for it, so a migration has to decide.
   */
  private boolean movesBackUp(Named old, Declaration type) {
    if (!(old instanceof Removed) || !(names.member(type, old.name()) instanceof Field field)) {
      return false;
    }
    Declaration declarer = BreakingChanges.declarer(current, type, field);
    boolean livedOn =
        old.formerNames().stream().allMatch(field::answersTo)
            && classes()
                .filter(it -> lockedNames.ownMember(it, old.name()) instanceof Field)
                .map(subtypes::successor)
                .anyMatch(it -> it != null && current.isA(it, declarer.name()));
    if (livedOn) {
      breaking.requireMigration(
          "name-reused",
          breaking.placeOf(type, field),
          "`%s` was removed from `%s`, and its dropped values in older saves would come back"
              .formatted(old.name(), type.name()),
          "leave the field in the subclass");
    }
    return livedOn;
  }

  private void checkFields(Composite old, Composite now) {
    Set<String> stored = new HashSet<>();
    for (Named member : members(locked, old)) {
      if (member instanceof Field from && names.member(now, from.name()) instanceof Field to) {
        stored.add(to.name());
        types.check(from, to, () -> breaking.placeOf(now, to));
      }
    }
    for (Named member : members(current, now)) {
      if (member instanceof Field added
          && !stored.contains(added.name())
          && FieldDefaults.of(added, current) == null) {
        breaking.requireMigration(
            "needs-value",
            breaking.placeOf(now, added),
            "`%s` needs a target, and old saves have none for it".formatted(added.name()),
            "make its type `%s?`".formatted(added.declaredType()),
            Fix.Action.SET_TYPE.at(breaking.placeOf(now, added), added.declaredType() + "?"));
      }
    }
  }

  private void refuseKey(ClassDef old) {
    ClassDef owner = requireNonNull(current.keyOwner(current.classDef(old.name())));
    Field key = owner.fields().get(owner.keyIndex());
    breaking.requireMigration(
        "key-changed",
        breaking.placeOf(owner, key),
        "in old saves, `%s` is no key among all objects of `%s`"
            .formatted(key.name(), owner.name()),
        "keep the keys as they were");
  }

  /** A class and its bases; any other type alone. */
  private static List<Declaration> levels(Schema schema, Declaration type) {
    return type instanceof ClassDef it ? List.copyOf(schema.lineage(it)) : List.of(type);
  }

  private static List<Named> members(Schema schema, Declaration type) {
    return levels(schema, type).stream().flatMap(level -> ownMembers(level).stream()).toList();
  }

  private static List<Named> ownMembers(Declaration type) {
    List<Named> members = new ArrayList<>();
    if (type instanceof Composite it) {
      // A lock sorts by name; numbers give the order in which members were written.
      it.fields().stream().sorted(Comparator.comparingInt(Field::slot)).forEach(members::add);
      members.addAll(it.removed());
    } else if (type instanceof EnumDef it) {
      it.constants().stream()
          .sorted(Comparator.comparingInt(EnumDef.Constant::number))
          .forEach(members::add);
      members.addAll(it.removed());
    }
    return members;
  }
}
