package dev.savegraph.internal.migration;

import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.TypeCopies;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.Placeholders;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes what migrations leave as if it were one more old file, so that the automatic conversion
 * can finish the job. A field that they touched has the schema's type, and any other the file's.
 *
 * <p>The file's classes and the schema's may inherit differently. So here none inherits: each has
 * all its fields itself, and lists all that it is as interfaces.
 */
final class MigratedSchema {
  private final TypeShapes shapes;
  private final List<TypeShape> all;

  /** The names under which the file's fields and the schema's refer to each type. */
  private final Map<String, Set<String>> aliases = new HashMap<>();

  private MigratedSchema(TypeShapes shapes) {
    this.shapes = shapes;
    all = shapes.everyShape();
    for (String name : shapes.mentioned()) {
      aliasesOf(shapes.presentName(name)).add(name);
    }
    for (Declaration type : shapes.schema().declarations()) {
      aliasesOf(type.name());
    }
  }

  static Schema of(TypeShapes shapes) {
    return new MigratedSchema(shapes).build();
  }

  private Set<String> aliasesOf(String present) {
    return aliases.computeIfAbsent(present, name -> new LinkedHashSet<>(List.of(name)));
  }

  private Schema build() {
    touchWhatMustFollow();
    List<Declaration> types = new ArrayList<>();
    for (TypeShape shape : all) {
      types.add(declare(shape, SchemaLimits.FIRST_NUMBER + types.size()));
    }
    return SchemaAccess.create(shapes.stored.name(), shapes.stored.version(), types, List.of());
  }

  /**
   * Marks the fields that no step has changed, but that must get the schema's types all the same.
   */
  private void touchWhatMustFollow() {
    Set<Field> touchedKeys = Collections.newSetFromMap(new IdentityHashMap<>());
    List<FieldSlot> slots = new ArrayList<>();
    for (TypeShape shape : all) {
      slots.addAll(shape.slots);
    }
    for (FieldSlot slot : slots) {
      if (slot.isTouched() && slot.meaning instanceof Field field && field.isKey()) {
        touchedKeys.add(field);
      }
    }
    for (FieldSlot slot : slots) {
      // Links name a base class by the key that its subclasses have now.
      if (!slot.isTouched() && (touchedKeys.contains(slot.current()) || mayHaveTightened(slot))) {
        slot.touch();
      }
    }
    // A default that is a struct brings values of the schema's types into that struct's fields.
    Set<FieldSlot> tried = new HashSet<>();
    for (int before = -1; before < tried.size(); ) {
      before = tried.size();
      for (FieldSlot slot : slots) {
        if (slot.isTouched() && (slot.stored == null || slot.shape.hasNew) && tried.add(slot)) {
          var unused = DynamicAccess.get().defaultOf(slot);
        }
      }
    }
  }

  /** A weak reference that is now strong must keep its target, even if nothing else does. */
  private static boolean mayHaveTightened(FieldSlot slot) {
    Field now = slot.current();
    return now != null && slot.stored != null && weakLeaves(now) < weakLeaves(slot.stored);
  }

  private static int weakLeaves(Field field) {
    int count = 0;
    for (Type leaf : TypeParts.leaves(field.type())) {
      count += leaf.isNullable() ? 1 : 0;
    }
    return count;
  }

  private Declaration declare(TypeShape shape, int number) {
    List<String> names = new ArrayList<>(aliasesOf(shape.name));
    return switch (shape.kind) {
      case CLASS ->
          new ClassDef(
              shape.name, number, names, false, null, supertypes(shape), fields(shape), List.of());
      case STRUCT -> new StructDef(shape.name, number, names, fields(shape), List.of());
      case ENUM -> new EnumDef(shape.name, number, names, constants(shape), List.of());
    };
  }

  private List<String> supertypes(TypeShape shape) {
    Set<String> present = new LinkedHashSet<>(shape.supertypes);
    present.addAll(shape.formerSupertypes);
    if (!(shape.meaning instanceof ClassDef)) {
      // Its objects will be dropped or refused, wherever they are.
      present.addAll(aliases.keySet());
    }
    List<String> names = new ArrayList<>();
    for (String name : present) {
      names.addAll(aliasesOf(name));
    }
    return names;
  }

  private static List<EnumDef.Constant> constants(TypeShape shape) {
    if (shape.meaning instanceof EnumDef type) {
      // A value may still be the mere name of one.
      type.removed().forEach(removed -> shape.constant(removed.name()));
    }
    List<EnumDef.Constant> constants = new ArrayList<>();
    for (String name : shape.constants) {
      constants.add(new EnumDef.Constant(name, constants.size(), List.of()));
    }
    return constants;
  }

  private List<Field> fields(TypeShape shape) {
    List<Field> fields = new ArrayList<>();
    FieldSlot key = shape.key();
    for (FieldSlot slot : shape.slots) {
      int position = SchemaLimits.FIRST_SLOT + fields.size();
      Field source = source(slot);
      if (source != null) {
        boolean isKey = slot == key && source.isKey();
        Type type =
            hasCurrentType(slot)
                ? source.type()
                : TypeCopies.withLeaves(source.type(), this::renamed);
        fields.add(new Field(slot.name, position, List.of(), type, isKey, null));
      } else if (slot.stored != null) {
        fields.add(Placeholders.field(slot.name, position));
      }
    }
    if (fields.isEmpty() && shape.kind == TypeShape.Kind.STRUCT) {
      fields.add(Placeholders.field("none", 0));
    }
    return fields;
  }

  /** The field whose type the values have; null if there are none, or none that will be kept. */
  private static @Nullable Field source(FieldSlot slot) {
    TypeShape shape = slot.shape;
    if (hasCurrentType(slot)) {
      return shape.meaning instanceof Declaration ? slot.current() : null;
    }
    // What objects wrote themselves stays unless a step has taken it, so that conversion sees it.
    boolean isDropped =
        shape.isRemoved()
            || (slot.meaning instanceof Removed && !slot.name.equals(Note.DATA_FIELD));
    // The key still names outside objects.
    return slot.stored != null && (!isDropped || slot.stored.isKey()) ? slot.stored : null;
  }

  private static boolean hasCurrentType(FieldSlot slot) {
    // A step that touches the data of one object has not taken that of all.
    boolean isUnread = slot.name.equals(Note.DATA_FIELD) && slot.current() == null;
    return (slot.isTouched() && !isUnread) || !slot.shape.isStored;
  }

  /** A type of the file under the name of its shape, as its own name may mean another type now. */
  private Type renamed(Type type) {
    if (type instanceof Type.Struct struct) {
      return new Type.Struct(shapes.shape(struct.name(), TypeShape.Kind.STRUCT).name);
    } else if (type instanceof Type.Enumeration enumeration) {
      return new Type.Enumeration(shapes.shape(enumeration.name(), TypeShape.Kind.ENUM).name);
    } else if (type instanceof Type.Reference link
        && link.kind() == Type.Reference.Kind.LINK
        && shapes.stored.find(link.target()) instanceof ClassDef target) {
      return new Type.Reference(link.kind(), shapes.shapeName(target));
    }
    return type;
  }
}
