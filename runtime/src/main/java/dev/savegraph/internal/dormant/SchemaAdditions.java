package dev.savegraph.internal.dormant;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects what a {@link UnionSchema} adds to a schema, and gives it numbers and slots. */
final class SchemaAdditions {
  /** Where the numbers start that no lock is near. */
  private static final int FIRST_FREE_NUMBER = 49_152;

  private final Schema known;
  private final BitSet numbers = new BitSet();

  // By the name of a type in the result.
  private final Map<String, Declaration> addedTypes = new LinkedHashMap<>();
  private final Map<String, Map<String, Field>> addedFields = new HashMap<>();
  private final Map<String, Set<String>> addedInterfaces = new HashMap<>();
  private final Map<String, List<EnumDef.Constant>> addedConstants = new HashMap<>();
  private final Map<String, BitSet> slots = new HashMap<>();

  SchemaAdditions(Schema known) {
    this.known = known;
    known.declarations().forEach(type -> numbers.set(type.number()));
  }

  /** Interfaces alone are no data, and so do not count. */
  boolean isEmpty() {
    return addedTypes.isEmpty() && addedFields.isEmpty() && addedConstants.isEmpty();
  }

  boolean hasType(String name) {
    return addedTypes.containsKey(name);
  }

  boolean hasField(Composite owner, String name) {
    return addedFields.getOrDefault(owner.name(), Map.of()).containsKey(name);
  }

  /** The number for a type: the stored one if that is free. */
  int takeNumber(int stored) {
    return take(stored, numbers);
  }

  private static int take(int wanted, BitSet taken) {
    int number = taken.get(wanted) ? taken.nextClearBit(FIRST_FREE_NUMBER) : wanted;
    taken.set(number);
    return number;
  }

  void addType(Declaration type) {
    addedTypes.put(type.name(), type);
  }

  /** Adds a stored field with another type. It keeps its slot if that is free. */
  void addField(Composite owner, Field field, Type type) {
    BitSet taken = slots.get(owner.name());
    if (taken == null) {
      taken = new BitSet();
      for (Field present : owner.fields()) {
        taken.set(present.slot());
      }
      slots.put(owner.name(), taken);
    }
    int slot = field.slot();
    if (slot > SchemaLimits.MAX_SLOT) {
      slot = taken.nextClearBit(SchemaLimits.FIRST_ANNEX_SLOT);
    } else if (taken.get(slot)) {
      // A stock reader would misread a slot that a lock gives out later, so this is far from those.
      slot = taken.previousClearBit(SchemaLimits.MAX_SLOT);
    }
    taken.set(Math.max(0, slot));
    addedFields
        .computeIfAbsent(owner.name(), name -> new LinkedHashMap<>())
        .put(
            field.name(),
            new Field(field.name(), slot, List.of(), type, field.isKey(), field.defaultValue()));
  }

  void addConstants(EnumDef owner, List<EnumDef.Constant> constants) {
    BitSet taken = new BitSet();
    owner.constants().forEach(constant -> taken.set(constant.number()));
    for (EnumDef.Constant constant : constants) {
      addedConstants
          .computeIfAbsent(owner.name(), name -> new ArrayList<>())
          .add(new EnumDef.Constant(constant.name(), take(constant.number(), taken), List.of()));
    }
  }

  /** Has a class list an interface. */
  void list(String className, String listed) {
    addedInterfaces.computeIfAbsent(className, name -> new LinkedHashSet<>()).add(listed);
  }

  /** The known declarations and then the added ones, each with its added members last. */
  List<Declaration> declarations() {
    List<Declaration> types = new ArrayList<>();
    known.declarations().forEach(type -> types.add(withAdditions(type)));
    addedTypes.values().forEach(type -> types.add(withAdditions(type)));
    return types;
  }

  private Declaration withAdditions(Declaration type) {
    String name = type.name();
    if (type instanceof EnumDef it) {
      List<EnumDef.Constant> constants = new ArrayList<>(it.constants());
      constants.addAll(addedConstants.getOrDefault(name, List.of()));
      return new EnumDef(name, it.number(), it.formerNames(), constants, it.removed());
    } else if (!(type instanceof Composite)) {
      return type;
    }
    List<Field> fields = new ArrayList<>(((Composite) type).fields());
    fields.addAll(addedFields.getOrDefault(name, Map.of()).values());
    if (type instanceof ClassDef it) {
      Set<String> listed = new LinkedHashSet<>(it.interfaces());
      listed.addAll(addedInterfaces.getOrDefault(name, Set.of()));
      return new ClassDef(
          name,
          it.number(),
          it.formerNames(),
          it.isAbstract(),
          it.base(),
          List.copyOf(listed),
          fields,
          it.removed());
    }
    return new StructDef(
        name, type.number(), type.formerNames(), fields, ((StructDef) type).removed());
  }
}
