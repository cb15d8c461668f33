package dev.savegraph.internal.dormant;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.schema.HistoryCheck;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.AddOnDef;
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
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A schema with all that a save declares and the schema does not know: add-ons, types, fields and
 * constants. What is known keeps its name, number and place in the hierarchy, so that the known
 * objects of a graph lie in the same order under both schemas.
 */
final class UnionSchema {
  private final Schema known;
  private final Schema stored;
  private final NameResolver names;
  private final boolean suspectsRenames;
  private final SchemaAdditions additions;

  /** For each stored class or interface, the classes of the result that stand for its subtypes. */
  private final Map<String, List<String>> subtypes = new HashMap<>();

  /** The stored names that some known class has as a base in the save, and not in the schema. */
  private final Set<String> lostBases = new HashSet<>();

  private final Map<String, String> targets = new HashMap<>();
  private final Map<String, Set<String>> namesBelow = new HashMap<>();
  private final Map<String, Boolean> structDefaults = new HashMap<>();

  private UnionSchema(Schema known, Schema stored, boolean suspectsRenames) {
    this.known = known;
    this.stored = stored;
    this.suspectsRenames = suspectsRenames;
    names = new NameResolver(known);
    additions = new SchemaAdditions(known);
  }

  /**
   * The wider schema, or {@code known} itself if the save has nothing to add.
   *
   * @param suspectsRenames whether to refuse a field that looks like a known one under a newer name
   * @throws IllegalArgumentException if no valid schema has both, with the reason
   */
  static Schema of(Schema known, Schema stored, boolean suspectsRenames) {
    return new UnionSchema(known, stored, suspectsRenames).build();
  }

  private Schema build() {
    for (Declaration type : known.declarations()) {
      if (type instanceof ClassDef subclass) {
        noteNamesBelow(subclass);
      }
    }
    for (Declaration type : stored.declarations()) {
      if (type instanceof ClassDef subclass && !(names.type(type.name()) instanceof Removed)) {
        noteSupertypes(subclass);
      }
    }
    for (Declaration type : stored.declarations()) {
      Named now = names.type(type.name());
      if (now == null && !(type instanceof InterfaceDef)) {
        addType(type);
      } else if (type instanceof ClassDef old && now instanceof ClassDef present) {
        widenClass(old, present);
      } else if (type instanceof StructDef old && now instanceof StructDef present) {
        for (Field field : old.fields()) {
          if (names.member(present, field.name()) == null) {
            addToKnown(old, field, present);
          }
        }
      } else if (type instanceof EnumDef old && now instanceof EnumDef present) {
        List<EnumDef.Constant> unknown = new ArrayList<>(old.constants());
        unknown.removeIf(constant -> names.ownMember(present, constant.name()) != null);
        additions.addConstants(present, unknown);
      }
    }
    List<AddOnDef> addOns = new ArrayList<>(known.addOns());
    addOns.addAll(missingAddOns(known, stored));
    if (additions.isEmpty() && addOns.size() == known.addOns().size()) {
      return known;
    }
    Schema wide =
        SchemaAccess.create(
            known.name(),
            known.version(),
            additions.declarations(),
            known.removed(),
            known.steps(),
            addOns);
    HistoryCheck.check(wide.name(), wide.version(), wide.steps(), addOns);
    SchemaInvariants.check(wide);
    return UnionDefaults.adapt(wide, known, stored);
  }

  /** The add-ons that only the second schema lists. */
  static List<AddOnDef> missingAddOns(Schema known, Schema stored) {
    Set<String> present = new HashSet<>();
    known.addOns().forEach(addOn -> present.add(addOn.name()));
    List<AddOnDef> missing = new ArrayList<>(stored.addOns());
    missing.removeIf(addOn -> present.contains(addOn.name()));
    return missing;
  }

  private void noteNamesBelow(ClassDef subclass) {
    for (ClassDef base = known.baseOf(subclass); base != null; base = known.baseOf(base)) {
      Set<String> below = namesBelow.computeIfAbsent(base.name(), name -> new HashSet<>());
      for (Field field : subclass.fields()) {
        below.add(field.name());
        below.addAll(field.formerNames());
      }
    }
  }

  private void noteSupertypes(ClassDef old) {
    String name = presentName(old.name());
    for (ClassDef level : stored.lineage(old)) {
      subtypes.computeIfAbsent(level.name(), base -> new ArrayList<>()).add(name);
      if (known.find(name) instanceof ClassDef now && !known.isA(now, presentName(level.name()))) {
        lostBases.add(level.name());
      }
    }
    for (String listed : old.interfaces()) {
      subtypes.computeIfAbsent(listed, base -> new ArrayList<>());
    }
  }

  private String presentName(String storedName) {
    Declaration now = known.find(storedName);
    return now == null ? storedName : now.name();
  }

  /** Gives a known class the unknown fields that its objects have in the save. */
  private void widenClass(ClassDef old, ClassDef now) {
    ClassDef owner = now;
    for (ClassDef level = old; level != null; level = stored.baseOf(level)) {
      // The fields of a base that the schema does not have there go to the class below it.
      if (known.find(level.name()) instanceof ClassDef base && known.isA(owner, base.name())) {
        owner = base;
      }
      for (Field field : level.fields()) {
        if (!isUnknownTo(now, field)) {
          continue;
        }
        ClassDef home = homeOf(field, owner, now);
        if (home != null) {
          addToKnown(level, field, home);
        } else if (!old.isAbstract() && !now.isAbstract()) {
          throw new IllegalArgumentException(
              Boxes.nameOf(level, field) + " is known only to a subclass of " + now.name());
        }
      }
      for (String listed : level.interfaces()) {
        if (names.type(listed) == null) {
          additions.list(owner.name(), listed);
        }
      }
    }
  }

  private boolean isUnknownTo(ClassDef now, Field field) {
    if (isSelfWritten(field)) {
      // These lie in the topmost class, though perhaps only an unknown subclass has a use for them.
      return !(names.member(now, field.name()) instanceof Field);
    }
    String subject = subjectOf(field);
    return subject != null && names.member(now, subject) == null;
  }

  private static @Nullable String subjectOf(Field field) {
    return field.isSide() && !isSelfWritten(field)
        ? NameSyntax.subjectOf(field.name())
        : field.name();
  }

  private static boolean isSelfWritten(Field field) {
    return field.name().equals(Note.DATA_FIELD) || field.name().equals(Note.DATA_NOTE_FIELD);
  }

  /** The highest class from one down to another that can take a field: no subclass has its name. */
  private @Nullable ClassDef homeOf(Field field, ClassDef highest, ClassDef lowest) {
    for (ClassDef level : known.lineage(lowest)) {
      if (known.isA(level, highest.name())
          && !namesBelow.getOrDefault(level.name(), Set.of()).contains(subjectOf(field))) {
        return level;
      }
    }
    return null;
  }

  private void addToKnown(Composite storedOwner, Field field, Composite owner) {
    if (additions.hasField(owner, field.name())) {
      return;
    }
    String name = Boxes.nameOf(storedOwner, field);
    if (field.isKey() || (field.defaultValue() == null && !hasDefault(field.type()))) {
      throw new IllegalArgumentException(name + " has no default, which new objects would need");
    }
    if (suspectsRenames && field.slot() <= SchemaLimits.MAX_SLOT) {
      refuseRename(storedOwner, field, owner);
    }
    addField(owner, field);
  }

  private boolean hasDefault(Type type) {
    return type instanceof Type.Struct struct
        ? structDefaults.computeIfAbsent(
            struct.name(), name -> FieldDefaults.of(type, stored) != null)
        : FieldDefaults.of(type, stored) != null;
  }

  /** A rename keeps the slot. With both names in one save, the newer build would refuse it. */
  private void refuseRename(Composite storedOwner, Field field, Composite owner) {
    for (Field present : owner.fields()) {
      if (present.slot() == field.slot()
          && owner.answersTo(storedOwner.name())
          && present.type().equals(retyped(field.type()))
          && TypeParts.levels(stored, storedOwner).stream()
              .flatMap(level -> level.fields().stream())
              .noneMatch(other -> present.answersTo(other.name()))) {
        throw new IllegalArgumentException(
            Boxes.nameOf(storedOwner, field)
                + " may be a newer name of "
                + Boxes.nameOf(owner, present));
      }
    }
  }

  private void addField(Composite owner, Field field) {
    additions.addField(owner, field, retyped(field.type()));
  }

  private void addType(Declaration old) {
    String name = old.name();
    if (additions.hasType(name)) {
      return;
    }
    int number = additions.takeNumber(old.number());
    if (old instanceof EnumDef type) {
      additions.addType(new EnumDef(name, number, List.of(), type.constants(), List.of()));
    } else if (old instanceof StructDef type) {
      StructDef added = new StructDef(name, number, List.of(), List.of(), List.of());
      additions.addType(added);
      type.fields().forEach(field -> addField(added, field));
    } else if (old instanceof ClassDef type) {
      addClass(type, number);
    }
  }

  private void addClass(ClassDef old, int number) {
    // The class takes over what it had from bases that the schema has removed since.
    List<ClassDef> levels = new ArrayList<>(List.of(old));
    ClassDef base = stored.baseOf(old);
    for (; base != null && !remainsAClass(base); base = stored.baseOf(base)) {
      levels.add(base);
    }
    ClassDef added =
        new ClassDef(
            old.name(),
            number,
            List.of(),
            old.isAbstract(),
            base == null ? null : presentName(base.name()),
            List.of(),
            List.of(),
            List.of());
    additions.addType(added);
    if (base != null && known.find(base.name()) instanceof ClassDef now) {
      // The base cannot have a field that the schema has moved down to other subclasses.
      for (ClassDef level : stored.lineage(base)) {
        for (Field field : level.fields()) {
          if (isUnknownTo(now, field) && homeOf(field, now, now) == null) {
            addField(added, field);
          }
        }
      }
    }
    while (base != null && !(known.find(base.name()) instanceof ClassDef)) {
      base = stored.baseOf(base);
    }
    for (ClassDef level : levels) {
      // A newer build may have moved a field down. An add-on's field is never the game's own.
      boolean mayBeInherited =
          base != null
              && Objects.equals(NameSyntax.addOnOf(level.name()), NameSyntax.addOnOf(base.name()));
      for (Field field : level.fields()) {
        if (base == null) {
          addField(added, field);
        } else if (!mayBeInherited) {
          addField(added, apartFrom(known.classDef(base.name()), level, field));
        } else if (!(names.member(known.classDef(base.name()), field.name()) instanceof Field)) {
          addField(added, field);
        }
      }
      for (String listed : level.interfaces()) {
        if (!(names.type(listed) instanceof Removed)) {
          additions.list(old.name(), presentName(listed));
        }
      }
    }
  }

  /** A field of an add-on's class, under another name if a known base has taken its own. */
  private Field apartFrom(ClassDef base, ClassDef level, Field field) {
    String addOn = NameSyntax.addOnOf(level.name());
    String subject = subjectOf(field);
    if (addOn == null || subject == null || names.member(base, subject) == null) {
      return field;
    }
    return new Field(
        NameSyntax.setApart(field.name(), addOn),
        field.slot(),
        List.of(),
        field.declaredType(),
        field.isKey(),
        field.defaultValue());
  }

  private boolean remainsAClass(ClassDef old) {
    Named now = names.type(old.name());
    return now == null || now instanceof ClassDef;
  }

  /** A stored type, with the names that its parts have in the result. */
  private Type retyped(Type type) {
    if (type instanceof Type.Maybe maybe) {
      return new Type.Maybe(retyped(maybe.value()));
    } else if (type instanceof Type.Sequence sequence) {
      return new Type.Sequence(sequence.kind(), retyped(sequence.item()));
    } else if (type instanceof Type.Mapping map) {
      return new Type.Mapping(retyped(map.key()), retyped(map.value()));
    } else if (type instanceof Type.Struct struct) {
      return new Type.Struct(valueType(stored.structDef(struct.name())));
    } else if (type instanceof Type.Enumeration enumeration) {
      return new Type.Enumeration(valueType(stored.enumDef(enumeration.name())));
    } else if (type instanceof Type.Reference reference) {
      String target = reference.target();
      boolean isLink = reference.kind() == Type.Reference.Kind.LINK;
      return new Type.Reference(
          reference.kind(),
          isLink || !lostBases.contains(target)
              ? presentName(target)
              : targets.computeIfAbsent(target, this::interfaceFor));
    }
    return type.stored();
  }

  /** A struct or enum that the schema has removed stays for the unknown fields that hold it. */
  private String valueType(Declaration old) {
    Declaration now = known.find(old.name());
    if (now == null) {
      addType(old);
    } else if (now.getClass() != old.getClass()) {
      throw new IllegalArgumentException(old.name() + " is now another kind of type");
    }
    return presentName(old.name());
  }

  /**
   * An interface that stands for a base which known classes have only in the save. A conversion
   * goes by the targets of references and not by their types, so the base's owner reads it back.
   */
  private String interfaceFor(String base) {
    String name = base + "_";
    while (names.type(name) != null || subtypes.containsKey(name)) {
      name += "_";
    }
    NameSyntax.checkQualified(name);
    for (String subtype : subtypes.getOrDefault(base, List.of())) {
      additions.list(subtype, name);
    }
    return name;
  }
}
