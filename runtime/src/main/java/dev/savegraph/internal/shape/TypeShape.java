package dev.savegraph.internal.shape;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One class, struct or enum of one untyped graph, under all its names. It has every member that the
 * file or the schema gives it, inherited ones included. The objects of a class keep the value of
 * each field at the index of its {@link FieldSlot}.
 */
public final class TypeShape {
  /** The kinds of declaration that have instances, which an interface has not. */
  public enum Kind {
    CLASS,
    STRUCT,
    ENUM;

    static @Nullable Kind of(Declaration type) {
      if (type instanceof InterfaceDef) {
        return null;
      }
      return type instanceof ClassDef ? CLASS : type instanceof StructDef ? STRUCT : ENUM;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public final TypeShapes all;
  public final String name;
  public final Kind kind;

  /** The schema's declaration or {@code removed} line, if it has either. */
  public final @Nullable Named meaning;

  public final List<FieldSlot> slots = new ArrayList<>();

  /** The present names of an enum's constants. */
  public final Set<String> constants = new LinkedHashSet<>();

  /** The {@code DynamicConstant} of each, once there is one. */
  public final Map<String, Object> constantInstances = new HashMap<>();

  /** The present names of this class, its bases and its interfaces, in the file or the schema. */
  public final Set<String> supertypes = new LinkedHashSet<>();

  /** What its objects were before they changed class, as references to them may still say. */
  public final Set<String> formerSupertypes = new LinkedHashSet<>();

  public boolean isStored;

  /** Whether it has instances that did not come from the file. */
  public boolean hasNew;

  /** Whether its instances were dropped between two steps, as the type was removed by then. */
  public boolean isDropped;

  public final ShapeHistory history;

  /** The last names that the members of a type had before it was removed, by their former names. */
  private final Map<String, String> lastNames = new HashMap<>();

  private final Map<String, FieldSlot> slotsByName = new HashMap<>();

  /**
   * The declaration in which names of members are looked up: for a removed class, its nearest base.
   */
  private final @Nullable Declaration nameSource;

  TypeShape(
      TypeShapes all, String name, Kind kind, @Nullable Named meaning, List<Declaration> stored) {
    this.all = all;
    this.name = name;
    this.kind = kind;
    this.meaning = meaning;
    nameSource = meaning instanceof Declaration type ? type : survivingBase(stored);
    supertypes.add(name);
    history = new ShapeHistory(this);
    if (!(meaning instanceof Declaration)) {
      all.stages.forEach(this::addLastNames);
    }
    if (nameSource != null) {
      addMembers(all.schema(), nameSource, false);
    }
    for (Declaration type : stored) {
      addMembers(all.stored, type, true);
      if (isStored) {
        noteNew();
      }
      isStored = true;
    }
    // A slot with a default must not come later, or it would change the hashes of structs.
    for (StepSchemas step : all.plan) {
      Stream.of(step.before(), step.after(), step.ownBefore())
          .filter(Objects::nonNull)
          .forEach(history::fieldsIn);
    }
  }

  private void addLastNames(@Nullable Schema schema) {
    Declaration type = history.in(schema);
    if (schema == null || type == null) {
      return;
    }
    for (Declaration level :
        type instanceof Composite it ? TypeParts.levels(schema, it) : List.of(type)) {
      for (Named member : TypeParts.members(level)) {
        member.formerNames().forEach(former -> lastNames.put(former, member.name()));
      }
    }
  }

  /** Whether its objects are of the class or interface that has this present name. */
  public boolean isA(String type) {
    return (all.isMigrating ? history.supertypes() : supertypes).contains(type);
  }

  private @Nullable Declaration survivingBase(List<Declaration> stored) {
    ClassDef level = !stored.isEmpty() && stored.get(0) instanceof ClassDef type ? type : null;
    for (; level != null; level = all.stored.baseOf(level)) {
      if (all.schema().find(level.name()) instanceof ClassDef base) {
        return base;
      }
    }
    return null;
  }

  private void addMembers(Schema schema, Declaration type, boolean fromFile) {
    if (type instanceof EnumDef enumDef) {
      for (EnumDef.Constant constant : enumDef.constants()) {
        addConstant(constant.name());
      }
    } else if (type instanceof ClassDef classDef) {
      Set<FieldSlot> taken = new HashSet<>();
      for (ClassDef level : schema.lineage(classDef)) {
        supertypes.add(all.presentName(level.name()));
        for (String listed : level.interfaces()) {
          supertypes.add(all.presentName(listed));
        }
        addFields(level, fromFile, taken);
      }
    } else {
      addFields((StructDef) type, fromFile, new HashSet<>());
    }
  }

  private void addFields(Composite type, boolean fromFile, Set<FieldSlot> taken) {
    for (Field field : type.fields()) {
      FieldSlot slot = addSlot(storedName(type, field));
      if (!taken.add(slot)) {
        throw new IncompatibleSaveException("two fields in the save are both " + slot + " now");
      } else if (fromFile) {
        slot.stored = field;
      }
    }
  }

  /** The name that leads to the slot of a field which this type or one of its bases declares. */
  public String storedName(Composite level, Field field) {
    return nameSource == null
        ? field.name()
        : all.names.storedName(nameSource, level, field.name());
  }

  private @Nullable Named member(String member) {
    return nameSource == null ? null : all.names.member(nameSource, member);
  }

  FieldSlot addSlot(String field) {
    String last = lastNames.getOrDefault(field, field);
    Named found = member(last);
    String present = found == null ? last : found.name();
    FieldSlot slot = slotsByName.get(present);
    if (slot == null) {
      slot = new FieldSlot(this, present, slots.size(), found);
      slots.add(slot);
      slotsByName.put(present, slot);
    }
    slotsByName.put(field, slot);
    return slot;
  }

  private String addConstant(String constant) {
    String last = lastNames.getOrDefault(constant, constant);
    Named found = member(last);
    String present = found == null ? last : found.name();
    constants.add(present);
    return present;
  }

  /** No schema lists the members of a removed type any more, so it takes those it is given. */
  public boolean isRemoved() {
    return meaning instanceof Removed;
  }

  /** The field that a caller of the API means by a name. */
  private String meant(String field) {
    return all.scope.field(field, name -> slotsByName.containsKey(name) || member(name) != null);
  }

  public @Nullable FieldSlot findSlot(String written) {
    String field = meant(written);
    FieldSlot slot = slotsByName.get(field);
    if (slot != null) {
      return slot;
    }
    Named found = member(field);
    // Any side field that the schema lacks counts as removed, and a value set there would be lost.
    boolean isKnown = NameSyntax.isSide(field) ? found instanceof Field : found != null;
    return isKnown || lastNames.containsKey(field) ? addSlot(field) : null;
  }

  /** The slot that the file or one of the schemas has under exactly this name. */
  public @Nullable FieldSlot knownSlot(String field) {
    return slotsByName.get(field);
  }

  public FieldSlot slot(String field) {
    FieldSlot slot = findSlot(field);
    if (slot == null) {
      Set<String> listed = new HashSet<>(slotsByName.keySet());
      listed.removeIf(NameSyntax::isSide);
      throw TypeShapes.noSuch(name + " has no field", field, listed);
    }
    return slot;
  }

  public FieldSlot slotToSet(String field) {
    return isRemoved() ? addSlot(meant(field)) : slot(field);
  }

  /** The schema's key or, without one, the file's. */
  public @Nullable FieldSlot key() {
    FieldSlot storedKey = null;
    for (FieldSlot slot : slots) {
      if (slot.meaning instanceof Field field && field.isKey()) {
        return slot;
      } else if (slot.stored != null && slot.stored.isKey()) {
        storedKey = slot;
      }
    }
    return storedKey;
  }

  /** The present name of a constant, which the enum must know unless it is removed. */
  public String constant(String constant) {
    if (constants.contains(constant)) {
      return constant;
    } else if (member(constant) == null && !isRemoved()) {
      throw TypeShapes.noSuch(name + " has no constant", constant, constants);
    }
    return addConstant(constant);
  }

  /** Notes an instance whose fields start as the schema's defaults, not as the file's values. */
  public void noteNew() {
    all.mayHaveOrphans |= kind == Kind.CLASS;
    if (!hasNew) {
      hasNew = true;
      for (FieldSlot slot : slots) {
        slot.touch();
      }
    }
  }
}
