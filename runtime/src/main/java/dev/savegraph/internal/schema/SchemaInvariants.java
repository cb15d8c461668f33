package dev.savegraph.internal.schema;

import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Checks a schema that did not come from the compiler, such as the one in a file, for all that the
 * runtime relies on: nothing is ambiguous, circular or beyond the limits.
 */
public final class SchemaInvariants {
  private final Schema schema;
  private final Map<String, Size> structSizes = new HashMap<>();
  private final Set<String> addOns = new HashSet<>();
  private String place = "";

  /** How many levels a type nests, and how many vectors and tables its column has. */
  private record Size(int nesting, int columns) {}

  private SchemaInvariants(Schema schema) {
    this.schema = schema;
    for (AddOnDef addOn : schema.addOns()) {
      addOns.add(addOn.name());
    }
  }

  /** Throws an {@link IllegalArgumentException} that names the first fault. */
  public static void check(Schema schema) {
    SchemaInvariants check = new SchemaInvariants(schema);
    for (Declaration declaration : schema.declarations()) {
      check.checkIdentity(declaration);
    }
    for (Declaration declaration : schema.declarations()) {
      check.place = declaration.name();
      if (declaration instanceof ClassDef type) {
        check.checkLineage(type);
      } else if (declaration instanceof EnumDef type) {
        check.checkConstants(type);
      }
    }
    Map<String, Set<String>> fieldNames = new HashMap<>();
    for (Declaration declaration : schema.declarations()) {
      if (declaration instanceof Composite type) {
        fieldNames.put(type.name(), check.checkFields(type));
      }
    }
    for (Declaration declaration : schema.declarations()) {
      if (declaration instanceof ClassDef type) {
        check.checkInherited(type, fieldNames);
      }
    }
  }

  /** Whether a word belongs to the syntax of types, so that no type has it as its name. */
  public static boolean isReserved(String name) {
    return Reserved.NAMES.contains(name);
  }

  @SuppressWarnings("ReferenceEquality") // A twin with the same name or number is the fault.
  private void checkIdentity(Declaration type) {
    place = type.name();
    require(schema.find(type.name()) == type, "is declared twice");
    require(schema.find(type.number()) == type, "shares its number");
    require(
        type.number() >= SchemaLimits.FIRST_NUMBER && type.number() <= SchemaLimits.MAX_NUMBER,
        "has a number out of range");
    require(!isReserved(type.name()), "has the name of a built-in type");
    checkAddOnOf(type.name());
  }

  private void checkAddOnOf(String name) {
    String addOn = NameSyntax.addOnOf(name);
    if (addOn != null) {
      require(addOns.contains(addOn), "names the add-on " + addOn + ", which is not listed");
    }
  }

  private void checkLineage(ClassDef type) {
    require(type.interfaces().size() <= SchemaLimits.MAX_INTERFACES, "lists too many interfaces");
    for (String name : type.interfaces()) {
      checkAddOnOf(name);
      Declaration listed = schema.find(name);
      require(
          listed == null || listed instanceof InterfaceDef, "lists a type that is no interface");
    }
    int depth = 1;
    for (ClassDef level = type; level.base() != null; level = schema.classDef(level.base())) {
      require(++depth <= SchemaLimits.MAX_LINEAGE, "inherits from itself or too deeply");
    }
  }

  private void checkConstants(EnumDef type) {
    require(!type.constants().isEmpty(), "has no constants");
    Set<Object> taken = new HashSet<>();
    for (EnumDef.Constant constant : type.constants()) {
      require(taken.add(constant.name()) && taken.add(constant.number()), "repeats a constant");
      require(constant.number() <= SchemaLimits.MAX_NUMBER, "has a number out of range");
    }
  }

  private Set<String> checkFields(Composite type) {
    place = type.name();
    boolean isClass = type instanceof ClassDef;
    require(isClass || !type.fields().isEmpty(), "has no fields");
    Set<String> names = new HashSet<>();
    Set<Integer> slots = new HashSet<>();
    int keys = 0;
    for (Field field : type.fields()) {
      place = type.name() + "." + field.name();
      require(names.add(field.name()) && slots.add(field.slot()), "repeats a name or a slot");
      if (field.isSide() || NameSyntax.addOnOf(field.name()) != null) {
        checkAnnexed(type, field);
      } else {
        require(
            field.slot() >= (isClass ? SchemaLimits.FIRST_SLOT : 0)
                && field.slot() <= SchemaLimits.MAX_SLOT,
            "has a slot out of range");
      }
      Type stored = field.type();
      measure(stored, 0);
      if (field.isKey()) {
        boolean isInteger = stored instanceof Type.Scalar scalar && scalar.isInteger();
        require(
            isClass && ++keys == 1 && (isInteger || stored == Type.Builtin.STRING),
            "cannot be a key");
      }
    }
    for (Field field : type.fields()) {
      String subject = NameSyntax.subjectOf(field.name());
      if (subject != null) {
        place = type.name() + "." + field.name();
        require(names.contains(subject), "belongs to no field of its class");
      }
    }
    return names;
  }

  /** Checks a side field, or one that an add-on adds to the class of another schema. */
  private void checkAnnexed(Composite owner, Field field) {
    require(owner instanceof ClassDef, "can only be a field of a class");
    int slot = field.slot() - SchemaLimits.FIRST_ANNEX_SLOT;
    require(
        slot >= 0 && slot <= SchemaLimits.MAX_SLOT,
        "needs a slot from +0 to +" + SchemaLimits.MAX_SLOT);
    require(!field.isKey(), "cannot be a key");
    checkAddOnOf(field.name());
    if (field.isSide()) {
      Type type = field.type();
      require(
          type instanceof Type.Maybe
              || type instanceof Type.Sequence
              || type instanceof Type.Mapping,
          "is neither optional nor a collection");
      require(field.defaultValue() == null, "cannot have a default");
    } else {
      require(
          !Objects.equals(NameSyntax.addOnOf(field.name()), NameSyntax.addOnOf(owner.name())),
          "repeats the add-on of its class");
    }
  }

  private void checkInherited(ClassDef type, Map<String, Set<String>> fieldNames) {
    place = type.name();
    for (ClassDef base = schema.baseOf(type); base != null; base = schema.baseOf(base)) {
      Set<String> inherited = fieldNames.getOrDefault(base.name(), Set.of());
      for (Field field : type.fields()) {
        require(!inherited.contains(field.name()), "repeats a field of a base");
        require(!field.isKey() || schema.keyOwner(base) == null, "has a second key");
      }
    }
  }

  private Size measure(Type type, int around) {
    require(around <= SchemaLimits.MAX_NESTING, "holds itself or is nested too deeply");
    Size size;
    if (type instanceof Type.Struct struct) {
      size = structSizes.get(struct.name());
      if (size == null) {
        size = new Size(1, 1);
        for (Field field : schema.structDef(struct.name()).fields()) {
          size = add(size, field.type(), around);
        }
        structSizes.put(struct.name(), size);
      }
    } else if (type instanceof Type.Maybe maybe) {
      require(!maybe.value().isNullable(), "is optional twice");
      size = add(new Size(1, 2), maybe.value(), around);
    } else if (type instanceof Type.Sequence sequence) {
      require(
          sequence.kind() != Type.Sequence.Kind.QUEUE || !(sequence.item() instanceof Type.Maybe),
          "is a queue of optionals");
      size = add(new Size(1, 2), sequence.item(), around);
    } else if (type instanceof Type.Mapping map) {
      size = add(add(new Size(1, 2), map.key(), around), map.value(), around);
    } else {
      if (type instanceof Type.Reference reference) {
        checkAddOnOf(reference.target());
      }
      size = new Size(0, 1);
    }
    require(around + size.nesting <= SchemaLimits.MAX_NESTING, "is nested too deeply");
    return size;
  }

  private Size add(Size sum, Type part, int around) {
    Size size = measure(part, around + 1);
    require(sum.columns + size.columns <= SchemaLimits.MAX_COLUMNS, "has too many columns");
    return new Size(Math.max(sum.nesting, size.nesting + 1), sum.columns + size.columns);
  }

  private void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(place + " " + fault);
    }
  }

  private static final class Reserved {
    static final Set<String> NAMES = new HashSet<>(TypeText.builtins().keySet());

    static {
      NAMES.addAll(List.of("list", "queue", "set", "array", "map", "crossref", "weak", "link"));
    }
  }
}
