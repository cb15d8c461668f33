package dev.savegraph.internal.reflect.field;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.convert.AbsentFields;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The side fields that a schema gains for its existing classes, and where they lie in a class. */
public final class SideFields {
  /** The name of the static field or table entry that the object is. */
  public static final String CONSTANT = "$$constant";

  private static final Type ANYTHING = new Type.Maybe(Type.Builtin.ANY);
  private static final Type TEXT = new Type.Maybe(Type.Builtin.STRING);
  public static final Type DATA_TYPE = new Type.Mapping(Type.Builtin.STRING, ANYTHING);

  private SideFields() {}

  /** The same schema, with side fields after the fields of each existing class. */
  public static Schema addTo(Schema schema, BindingAnnotations annotations) {
    Set<String> withData = new HashSet<>();
    for (Declaration type : schema.declarations()) {
      if (type instanceof ClassDef it && annotations.hasCustomSerialization(it.name())) {
        for (ClassDef level : schema.lineage(it)) {
          withData.add(level.name());
        }
      }
    }
    List<Declaration> types = new ArrayList<>();
    for (Declaration type : schema.declarations()) {
      if (type instanceof ClassDef it && annotations.javaName(it.name()) != null) {
        types.add(extend(it, schema, annotations, withData.contains(it.name())));
      } else {
        types.add(type);
      }
    }
    return SchemaAccess.create(
        schema.name(), schema.version(), types, schema.removed(), schema.steps(), schema.addOns());
  }

  private static ClassDef extend(
      ClassDef type, Schema schema, BindingAnnotations annotations, boolean hasData) {
    List<dev.savegraph.type.Field> fields = new ArrayList<>(type.fields());
    for (dev.savegraph.type.Field field : type.fields()) {
      if (NameSyntax.addOnOf(field.name()) == null
          && mayNeedNote(field.declaredType().withoutMaybe(), schema)) {
        add(fields, NameSyntax.sideOf(field.name()), TEXT);
      }
    }
    boolean isTopmost = true;
    for (ClassDef base = schema.baseOf(type); base != null; base = schema.baseOf(base)) {
      isTopmost &= annotations.javaName(base.name()) == null;
    }
    if (isTopmost) {
      add(fields, Note.HELD_FIELD, new Type.Sequence(Type.Sequence.Kind.LIST, ANYTHING));
      add(fields, CONSTANT, TEXT);
      add(fields, AbsentFields.NAME, TEXT);
      if (hasData) {
        add(fields, Note.DATA_FIELD, DATA_TYPE);
        add(fields, Note.DATA_NOTE_FIELD, TEXT);
      }
    }
    return type.withFields(fields);
  }

  private static boolean mayNeedNote(Type type, Schema schema) {
    if (type instanceof Type.Reference to) {
      return schema.find(to.target()) instanceof InterfaceDef; // It may hold a lambda.
    }
    return !(type instanceof Type.Scalar
        || type instanceof Type.Enumeration
        || type == Type.Builtin.STRING);
  }

  private static void add(List<dev.savegraph.type.Field> fields, String name, Type type) {
    int slot = SchemaLimits.FIRST_ANNEX_SLOT;
    for (dev.savegraph.type.Field other : fields) {
      slot = Math.max(slot, other.slot() + 1);
    }
    fields.add(new dev.savegraph.type.Field(name, slot, List.of(), type, false, null));
  }

  /** The position of a field among those that a type declares, or -1. */
  static int position(Composite type, String name) {
    for (int i = 0; i < type.fields().size(); i++) {
      if (type.fields().get(i).name().equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether a class or a base of it has the side field for what objects write themselves. */
  public static boolean hasData(Schema schema, ClassDef type) {
    boolean has = false;
    for (ClassDef level : schema.lineage(type)) {
      has |= position(level, Note.DATA_FIELD) >= 0;
    }
    return has;
  }
}
