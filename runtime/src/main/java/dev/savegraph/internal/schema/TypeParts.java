package dev.savegraph.internal.schema;

import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the types inside a type, such as the items of a list and the fields of a struct. */
public final class TypeParts {
  private TypeParts() {}

  /** The types directly inside this one; for an extern, the one that it is stored as. */
  public static List<Type> of(Type type) {
    if (type instanceof Type.Maybe maybe) {
      return Collections.singletonList(maybe.value());
    } else if (type instanceof Type.Sequence sequence) {
      return Collections.singletonList(sequence.item());
    } else if (type instanceof Type.Mapping map) {
      return Arrays.asList(map.key(), map.value());
    }
    return type instanceof Type.Extern extern
        ? Collections.singletonList(extern.storedAs())
        : Collections.emptyList();
  }

  /** The fields or constants of a declaration. */
  public static List<? extends Named> members(Declaration type) {
    if (type instanceof Composite composite) {
      return composite.fields();
    }
    return type instanceof EnumDef enumDef ? enumDef.constants() : Collections.emptyList();
  }

  /** A type as its own schema declares it, without the fields that add-ons have added. */
  public static Declaration withoutAddedFields(Declaration type) {
    if (!(type instanceof ClassDef host)) {
      return type;
    }
    List<Field> own = new ArrayList<>();
    for (Field field : host.fields()) {
      if (NameSyntax.addOnOf(field.name()) == null) {
        own.add(field);
      }
    }
    return host.withFields(own);
  }

  /** The types that are left when all collections and optionals are taken apart. */
  public static List<Type> leaves(Type type) {
    List<Type> leaves = new ArrayList<>();
    for (Type part : of(type)) {
      leaves.addAll(leaves(part));
    }
    return leaves.isEmpty() ? Collections.singletonList(type) : leaves;
  }

  /** The types that declare the fields of this one: a class and its bases, or a struct alone. */
  public static List<? extends Composite> levels(Schema schema, Composite type) {
    return type instanceof ClassDef it ? schema.lineage(it) : Collections.singletonList(type);
  }

  /** The type and all that are inside it, in the fields of structs too. */
  public static List<Type> all(Schema schema, Type type) {
    List<Type> all = new ArrayList<>();
    Set<String> structs = new HashSet<>();
    all.add(type);
    for (int i = 0; i < all.size(); i++) {
      all.addAll(of(all.get(i)));
      if (all.get(i) instanceof Type.Struct struct && structs.add(struct.name())) {
        for (Field field : schema.structDef(struct.name()).fields()) {
          all.add(field.declaredType());
        }
      }
    }
    return all;
  }

  /** Whether a value of this type is itself an object, or may be one. A link is only a key. */
  public static boolean isObject(Type type) {
    return type == Type.Builtin.ANY
        || (type instanceof Type.Reference to && to.kind() != Type.Reference.Kind.LINK);
  }

  public static boolean holdsObjects(Schema schema, Type type) {
    for (Type part : all(schema, type)) {
      if (isObject(part)) {
        return true;
      }
    }
    return false;
  }

  /** The items of the sets and the keys of the maps in a type, where they hold objects. */
  public static List<Type> objectKeys(Schema schema, Type type) {
    List<Type> keys = new ArrayList<>();
    for (Type part : all(schema, type)) {
      boolean isKeyed = part instanceof Type.Mapping || is(part, Type.Sequence.Kind.SET);
      if (isKeyed && holdsObjects(schema, of(part).get(0))) {
        keys.add(of(part).get(0));
      }
    }
    return keys;
  }

  public static boolean isWeak(Type type) {
    return type instanceof Type.Reference to && to.kind() == Type.Reference.Kind.WEAK;
  }

  public static boolean is(Type type, Type.Sequence.Kind kind) {
    return type instanceof Type.Sequence sequence && sequence.kind() == kind;
  }
}
