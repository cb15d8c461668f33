package dev.savegraph.internal.schema;

import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Removed;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** Copies of declarations, fields and types in which one part is changed. */
public final class TypeCopies {
  private TypeCopies() {}

  public static Declaration withNumber(Declaration type, int number) {
    if (type instanceof ClassDef it) {
      return new ClassDef(
          it.name(),
          number,
          it.formerNames(),
          it.isAbstract(),
          it.base(),
          it.interfaces(),
          it.fields(),
          it.removed());
    } else if (type instanceof StructDef it) {
      return new StructDef(it.name(), number, it.formerNames(), it.fields(), it.removed());
    } else if (type instanceof EnumDef it) {
      return new EnumDef(it.name(), number, it.formerNames(), it.constants(), it.removed());
    }
    return new InterfaceDef(type.name(), number, type.formerNames());
  }

  /** A class or a struct with other fields and {@code removed} lines. */
  public static Composite withMembers(Composite type, List<Field> fields, List<Removed> removed) {
    return type instanceof ClassDef it
        ? new ClassDef(
            it.name(),
            it.number(),
            it.formerNames(),
            it.isAbstract(),
            it.base(),
            it.interfaces(),
            fields,
            removed)
        : new StructDef(type.name(), type.number(), type.formerNames(), fields, removed);
  }

  public static Field withSlot(Field f, int slot) {
    return new Field(
        f.name(), slot, f.formerNames(), f.declaredType(), f.isKey(), f.defaultValue());
  }

  public static Field withType(Field f, Type type) {
    return new Field(f.name(), f.slot(), f.formerNames(), type, f.isKey(), f.defaultValue());
  }

  /** A type with the same collections and optionals, around other innermost types. */
  public static Type withLeaves(Type type, UnaryOperator<Type> change) {
    if (type instanceof Type.Maybe maybe) {
      return new Type.Maybe(withLeaves(maybe.value(), change));
    } else if (type instanceof Type.Sequence sequence) {
      return new Type.Sequence(sequence.kind(), withLeaves(sequence.item(), change));
    } else if (type instanceof Type.Mapping map) {
      return new Type.Mapping(withLeaves(map.key(), change), withLeaves(map.value(), change));
    }
    return change.apply(type);
  }
}
