package dev.savegraph.schema.lock;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.convert.ConversionRule;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.TypeCopies;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each type, field and constant the number that the lock has for it, or else one that was
 * never used. Savegraph itself reads by name; the numbers are for stock FlatBuffers readers.
 */
final class NumberAllocator {
  private final Schema locked;
  private final CheckedSchema edited;
  private final Map<String, List<LockContents.Retired>> formerlyRetired;
  private final List<LockContents.Retired> retired = new ArrayList<>();

  NumberAllocator(LockContents before, CheckedSchema edited) {
    this.locked = before.schema();
    this.edited = edited;
    formerlyRetired =
        before.retired().stream().collect(Collectors.groupingBy(LockContents.Retired::owner));
  }

  /** The numbers that are out of use, once {@link #renumbered} has run. */
  List<LockContents.Retired> retired() {
    return retired;
  }

  Schema renumbered() throws SchemaException {
    Schema schema = edited.schema();
    Numbers<Declaration> numbers =
        new Numbers<>(
            "", "", locked.declarations(), Declaration::number, SchemaLimits.FIRST_NUMBER);
    List<Declaration> declarations = new ArrayList<>();
    for (Declaration type : schema.declarations()) {
      Declaration old = numbers.claim(type, it -> it.getClass() == type.getClass());
      int number = old != null ? old.number() : numbers.fresh(type, SchemaLimits.MAX_NUMBER);
      declarations.add(TypeCopies.withNumber(renumberMembers(type, old), number));
    }
    numbers.retireTheRest();
    return SchemaAccess.create(schema.name(), schema.version(), declarations, schema.removed());
  }

  private Declaration renumberMembers(Declaration type, @Nullable Declaration old)
      throws SchemaException {
    if (type instanceof Composite it) {
      int firstSlot = it instanceof ClassDef ? SchemaLimits.FIRST_SLOT : 0;
      return TypeCopies.withMembers(
          it, renumberFields(it, (Composite) old, firstSlot), it.removed());
    } else if (type instanceof EnumDef it) {
      List<EnumDef.Constant> constants = renumberConstants(it, (EnumDef) old);
      return new EnumDef(it.name(), it.number(), it.formerNames(), constants, it.removed());
    }
    return type;
  }

  private List<Field> renumberFields(Composite type, @Nullable Composite old, int firstSlot)
      throws SchemaException {
    List<Field> before = old == null ? List.of() : old.fields();
    Numbers<Field> slots =
        new Numbers<>(type.name(), old == null ? null : old.name(), before, Field::slot, firstSlot);
    List<Field> fields = new ArrayList<>();
    for (Field field : type.fields()) {
      Field was = slots.claim(field, it -> readsAlike(it.type(), field.type()));
      int slot = was != null ? was.slot() : slots.fresh(field, SchemaLimits.MAX_SLOT);
      fields.add(TypeCopies.withSlot(field, slot));
    }
    slots.retireTheRest();
    return fields;
  }

  private List<EnumDef.Constant> renumberConstants(EnumDef type, @Nullable EnumDef old)
      throws SchemaException {
    List<EnumDef.Constant> before = old == null ? List.of() : old.constants();
    Numbers<EnumDef.Constant> numbers =
        new Numbers<>(
            type.name(), old == null ? null : old.name(), before, EnumDef.Constant::number, 0);
    List<EnumDef.Constant> constants = new ArrayList<>();
    for (EnumDef.Constant constant : type.constants()) {
      EnumDef.Constant was = numbers.claim(constant, it -> true);
      int number = was != null ? was.number() : numbers.fresh(constant, SchemaLimits.MAX_NUMBER);
      constants.add(new EnumDef.Constant(constant.name(), number, constant.formerNames()));
    }
    numbers.retireTheRest();
    return constants;
  }

  /**
   * Whether a reader built for the old type gets right values from a column of the new. It would
   * not expect a null, an outside ID or another class, even where the bytes lie the same.
   */
  private boolean readsAlike(Type old, Type now) {
    if (old instanceof Type.Maybe a && now instanceof Type.Maybe b) {
      return readsAlike(a.value(), b.value());
    } else if (old instanceof Type.Sequence a && now instanceof Type.Sequence b) {
      return ConversionRule.admitsNull(a.item(), a) == ConversionRule.admitsNull(b.item(), b)
          && readsAlike(a.item(), b.item());
    } else if (old instanceof Type.Mapping a && now instanceof Type.Mapping b) {
      return readsAlike(a.key(), b.key()) && readsAlike(a.value(), b.value());
    } else if (old instanceof Type.Reference a && now instanceof Type.Reference b) {
      return a.kind() == b.kind() && isNow(a.target(), b.target());
    } else if (old instanceof Type.Struct || old instanceof Type.Enumeration) {
      return old.getClass() == now.getClass() && isNow(old.toString(), now.toString());
    }
    return old.equals(now);
  }

  private boolean isNow(String oldType, String newType) {
    Declaration found = edited.schema().find(oldType);
    return found == null
        ? AddOnBase.declares(oldType) && oldType.equals(newType)
        : found.name().equals(newType);
  }

  /** The numbers of the types, or of the members of one. */
  private final class Numbers<T extends Named> {
    private final String owner;
    private final Map<String, T> unclaimed = new HashMap<>();
    private final ToIntFunction<T> numberOf;
    private int next;

    /** {@code lockedOwner} is the owner's name in the lock, if that has it. */
    Numbers(
        String owner,
        @Nullable String lockedOwner,
        List<T> before,
        ToIntFunction<T> numberOf,
        int first) {
      this.owner = owner;
      this.numberOf = numberOf;
      next = first;
      for (T each : before) {
        unclaimed.put(each.name(), each);
        next = Math.max(next, numberOf.applyAsInt(each) + 1);
      }
      for (LockContents.Retired each : formerlyRetired.getOrDefault(lockedOwner, List.of())) {
        retired.add(new LockContents.Retired(owner, each.name(), each.number()));
        next = Math.max(next, each.number() + 1);
      }
    }

    /** What the lock has for this, if its number can stay. */
    @Nullable T claim(Named named, Predicate<T> canStay) {
      return Stream.concat(Stream.of(named.name()), named.formerNames().stream())
          .filter(name -> unclaimed.containsKey(name) && canStay.test(unclaimed.get(name)))
          .findFirst()
          .map(unclaimed::remove)
          .orElse(null);
    }

    int fresh(Named named, int most) throws SchemaException {
      if (next > most) {
        Origin origin =
            owner.isEmpty() ? edited.origin(named.name()) : edited.origin(owner, named.name());
        String message = "all numbers up to " + most + " are in use or retired";
        throw new SchemaException(
            Diagnostic.of("too-large", message, origin.span())
                .withHint(owner.isEmpty() ? null : "declare it in another type"));
      }
      return next++;
    }

    void retireTheRest() {
      unclaimed.forEach(
          (name, each) ->
              retired.add(new LockContents.Retired(owner, name, numberOf.applyAsInt(each))));
    }
  }
}
