package dev.savegraph.schema.compatibility;

import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.convert.ConversionRule;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.convert.SubtypeCheck;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.schema.diagnostic.Fix;
import dev.savegraph.schema.source.Span;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that all values which a field of the lock could hold load into the field as it is now. */
final class FieldTypeCheck {
  private final Schema locked;
  private final NameResolver names;
  private final SubtypeCheck subtypes;
  private final BreakingChanges breaking;

  /** A type whose objects or boxes an {@code any} could hold, and that is removed now. */
  private final Optional<String> removedFromAny;

  /** Why two values in an {@code any} may become equal. */
  private final Optional<String> mergeInAny;

  /**
   * The result for each pair of old and new type, as an inherited field is checked once for each
   * class.
   */
  private final Map<List<Type>, Optional<Harm>> known = new HashMap<>();

  /** {@code message} continues a sentence that starts with the field. */
  private record Harm(String code, String message, String hint) {}

  FieldTypeCheck(
      Schema locked, NameResolver names, SubtypeCheck subtypes, BreakingChanges breaking) {
    this.locked = locked;
    this.names = names;
    this.subtypes = subtypes;
    this.breaking = breaking;
    removedFromAny =
        firstRemoved(
            locked.declarations().stream()
                .filter(it -> !(it instanceof InterfaceDef))
                .filter(it -> !(it instanceof ClassDef type && type.isAbstract())));
    mergeInAny =
        locked.declarations().stream()
            .flatMap(type -> removedMember(type).stream())
            .findFirst()
            .or(() -> removedFromAny);
  }

  void check(Field from, Field to, Supplier<Span> place) {
    known
        .computeIfAbsent(List.of(from.type(), to.type()), pair -> harm(from.type(), to.type()))
        .ifPresent(
            harm ->
                breaking.requireMigration(
                    harm.code,
                    place.get(),
                    "`" + to.name() + "` " + harm.message,
                    harm.hint,
                    fixes(harm, from, to, place.get())));
  }

  private static Fix[] fixes(Harm harm, Field from, Field to, Span place) {
    boolean isOneTarget = to.type() instanceof Type.Reference || to.type() == Type.Builtin.ANY;
    String type =
        switch (harm.code) {
          case "type-changed" -> from.declaredType().toString();
          case "target-removed" -> isOneTarget ? to.declaredType() + "?" : null;
          default -> null;
        };
    return type == null ? new Fix[0] : new Fix[] {Fix.Action.SET_TYPE.at(place, type)};
  }

  private Optional<Harm> harm(Type from, Type to) {
    Harm retyped =
        new Harm(
            "type-changed",
            "is `%s` in old saves, and not all such values fit `%s`".formatted(from, to),
            "keep `%s`, or use a new name and give the old one a `removed` line".formatted(from));
    return harm(from, null, to, null, retyped);
  }

  private Optional<Harm> harm(
      Type from, @Nullable Type fromHolder, Type to, @Nullable Type toHolder, Harm retyped) {
    return switch (ConversionRule.between(from, fromHolder, to, toHolder, names.schema())) {
      // Structs and enums are checked where they are declared.
      case KEEP, WIDEN, CONSTANTS, FIELDS -> Optional.empty();
      case REFUSE ->
          isOfVanishedType(from) || onlyChangedKind(from, to)
              ? Optional.empty()
              : Optional.of(retyped);
      case WRAP -> harm(from, null, to.withoutMaybe(), to, retyped);
      case TARGETS ->
          misfit(from.withoutMaybe(), to.withoutMaybe()).or(() -> orphan(from, to, toHolder));
      case ITEMS -> {
        List<Type> before = TypeParts.of(from);
        List<Type> after = TypeParts.of(to);
        yield IntStream.range(0, before.size())
            .mapToObj(i -> harm(before.get(i), from, after.get(i), to, retyped))
            .flatMap(Optional::stream)
            .findFirst()
            .or(() -> ReferenceRules.hasKeys(to) ? collision(before.get(0)) : Optional.empty());
      }
    };
  }

  /** The name of such a type has an error of its own, and fixing that may fix its uses. */
  private boolean isOfVanishedType(Type type) {
    return (type instanceof Type.Struct || type instanceof Type.Enumeration)
        && names.type(type.toString()) == null;
  }

  /** Types that are written alike differ in the kind of a declaration, which has its own error. */
  private static boolean onlyChangedKind(Type from, Type to) {
    return from.withoutMaybe().getClass() != to.withoutMaybe().getClass()
        && from.toString().equals(to.toString());
  }

  private Optional<Harm> misfit(Type from, Type to) {
    if (!(from instanceof Type.Reference old) || !(to instanceof Type.Reference now)) {
      return Optional.empty();
    }
    ClassDef misfit = subtypes.misfit(old, now);
    if (misfit != null) {
      return Optional.of(
          new Harm(
              "target-narrowed",
              "may hold objects of `%s` in old saves, which do not fit `%s` now"
                  .formatted(misfit.name(), now.target()),
              "refer to a class or interface that includes it"));
    }
    boolean keepsKeys =
        switch (old.kind()) {
          case STRONG, WEAK -> true;
          case CROSSREF -> subtypes.heldBy(old).stream().allMatch(this::keepsAnyKey);
          case LINK -> linksTheSame(old, now);
        };
    return keepsKeys
        ? Optional.empty()
        : Optional.of(
            new Harm(
                "key-changed",
                "holds keys of `%s` in old saves, which no longer name those objects"
                    .formatted(old.target()),
                "keep that key"));
  }

  private boolean keepsAnyKey(ClassDef old) {
    ClassDef now = subtypes.successor(old);
    return now == null || locked.keyOwner(old) == null || subtypes.keepsKey(old, now);
  }

  /** A link stores no class, so its keys must stay those of the same family of classes. */
  private boolean linksTheSame(Type.Reference from, Type.Reference to) {
    if (!(locked.find(from.target()) instanceof ClassDef old) || names.type(old.name()) == null) {
      return true;
    }
    ClassDef now = names.schema().classDef(to.target());
    ClassDef oldOwner = locked.keyOwner(old);
    ClassDef owner = names.schema().keyOwner(now);
    return subtypes.keepsKey(old, now)
        && ((oldOwner != null && owner != null && owner.answersTo(oldOwner.name()))
            || subtypes.heldBy(from).stream().anyMatch(type -> subtypes.successor(type) != null));
  }

  /**
   * Finds a reference whose target may be removed, but which can neither become null nor be dropped
   * from its collection. An array drops nothing, as its other items would shift.
   */
  private Optional<Harm> orphan(Type from, Type to, @Nullable Type holder) {
    if (ConversionRule.admitsNull(to, holder)
        || (holder != null && ReferenceRules.losesEntries(holder))) {
      return Optional.empty();
    }
    return removedTarget(from.withoutMaybe())
        .map(
            removed ->
                new Harm(
                    "target-removed",
                    "needs a target, and in old saves that may be of `%s`, which is removed"
                        .formatted(removed),
                    "write `%s?` for `%s`".formatted(to, to)));
  }

  private Optional<String> removedTarget(Type type) {
    if (type instanceof Type.Reference reference && reference.kind() != Type.Reference.Kind.LINK) {
      return firstRemoved(subtypes.heldBy(reference).stream());
    }
    return type == Type.Builtin.ANY ? removedFromAny : Optional.empty();
  }

  private Optional<Harm> collision(Type key) {
    // An entry whose key is itself a removed object is dropped, so it cannot collide.
    Optional<String> cause =
        key.withoutMaybe() instanceof Type.Reference ? Optional.empty() : merge(key);
    return cause.map(
        removed ->
            new Harm(
                "keys-collide",
                "needs distinct keys or items, and without `%s` two in an old save may be equal"
                    .formatted(removed),
                "keep `%s`".formatted(removed)));
  }

  /**
   * The name of something removed without which two different values of this type may become equal.
   */
  private Optional<String> merge(Type type) {
    if (type == Type.Builtin.ANY) {
      return mergeInAny;
    } else if (type instanceof Type.Enumeration it) {
      return removedMember(locked.enumDef(it.name()));
    } else if (type instanceof Type.Struct it) {
      StructDef struct = locked.structDef(it.name());
      return removedMember(struct).or(() -> merge(struct.fields().stream().map(Field::type)));
    }
    return removedTarget(type).or(() -> merge(TypeParts.of(type).stream()));
  }

  private Optional<String> merge(Stream<Type> types) {
    return types.flatMap(type -> merge(type).stream()).findFirst();
  }

  /** A constant of an enum, or a field of a struct, that the edit removes. */
  private Optional<String> removedMember(Declaration old) {
    List<? extends Named> members =
        old instanceof EnumDef it
            ? it.constants()
            : old instanceof StructDef it ? it.fields() : List.<Named>of();
    Declaration now = names.schema().find(old.name());
    return members.stream()
        .filter(member -> now != null && names.member(now, member.name()) instanceof Removed)
        .map(member -> old.name() + "." + member.name())
        .findFirst();
  }

  private Optional<String> firstRemoved(Stream<? extends Declaration> types) {
    return types.map(Named::name).filter(name -> names.type(name) instanceof Removed).findFirst();
  }
}
