package dev.savegraph.internal.history;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A schema as the lock has it: with stored types only, and with nothing that depends on the order
 * of declarations. So a field of an enum always states its default, and the default of a struct has
 * the name of each field before its value.
 */
public final class LockedForm {
  private LockedForm() {}

  public static Schema of(Schema schema) {
    return of(schema, schema);
  }

  /** The same for an add-on, which uses structs and enums that only {@code whole} declares. */
  public static Schema of(Schema schema, Schema whole) {
    List<Declaration> types = new ArrayList<>();
    for (Declaration type : schema.declarations()) {
      types.add(of(type, whole));
    }
    return SchemaAccess.create(
        schema.name(), schema.version(), types, sortedRemoved(schema.removed()));
  }

  private static Declaration of(Declaration type, Schema schema) {
    List<String> former = sorted(type.formerNames());
    if (type instanceof ClassDef it) {
      return new ClassDef(
          it.name(),
          it.number(),
          former,
          it.isAbstract(),
          it.base(),
          sorted(it.interfaces()),
          of(it.fields(), schema),
          sortedRemoved(it.removed()));
    } else if (type instanceof StructDef it) {
      return new StructDef(
          it.name(), it.number(), former, of(it.fields(), schema), sortedRemoved(it.removed()));
    } else if (type instanceof EnumDef it) {
      List<EnumDef.Constant> constants = new ArrayList<>();
      for (EnumDef.Constant each : it.constants()) {
        constants.add(new EnumDef.Constant(each.name(), each.number(), sorted(each.formerNames())));
      }
      return new EnumDef(it.name(), it.number(), former, constants, sortedRemoved(it.removed()));
    }
    return new InterfaceDef(type.name(), type.number(), former);
  }

  private static List<Field> of(List<Field> fields, Schema schema) {
    List<Field> locked = new ArrayList<>();
    for (Field f : fields) {
      boolean isStated = f.defaultValue() != null || f.type() instanceof Type.Enumeration;
      Literal value = isStated ? defaultOf(f, schema) : null;
      locked.add(
          new Field(f.name(), f.slot(), sorted(f.formerNames()), f.type(), f.isKey(), value));
    }
    return locked;
  }

  /** The value that a field starts as, in the lock's form; null if it needs a target. */
  public static @Nullable Literal defaultOf(Field field, Schema schema) {
    Literal value = FieldDefaults.of(field, schema);
    return value == null ? null : convert(value, field.type(), schema, /* toLocked= */ true);
  }

  /** A default of the lock in the usual form, for a schema whose own defaults are the lock's. */
  static Literal unlocked(Literal value, Type type, Schema locked) {
    return convert(value, type, locked, /* toLocked= */ false);
  }

  private static Literal convert(Literal value, Type declared, Schema schema, boolean toLocked) {
    if (!(value instanceof Literal.Items list)) {
      return value;
    }
    Type type = declared.withoutMaybe();
    if (type instanceof Type.Struct struct) {
      List<Field> fields = schema.structDef(struct.name()).fields();
      return toLocked ? withNames(list, fields, schema) : withoutNames(list, fields, schema);
    }
    List<Literal> items = new ArrayList<>();
    for (Literal item : list.items()) {
      Type itemType = type instanceof Type.Sequence sequence ? sequence.item() : Type.Builtin.ANY;
      if (type instanceof Type.Mapping map) {
        itemType = items.size() % 2 == 0 ? map.key() : map.value();
      }
      items.add(convert(item, itemType, schema, toLocked));
    }
    return new Literal.Items(items);
  }

  private static Literal withNames(Literal.Items values, List<Field> fields, Schema schema) {
    Map<String, Literal> byName = new TreeMap<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      byName.put(field.name(), convert(values.items().get(i), field.type(), schema, true));
    }
    List<Literal> items = new ArrayList<>();
    byName.forEach((name, value) -> Collections.addAll(items, new Literal.Atom(name), value));
    return new Literal.Items(items);
  }

  private static Literal withoutNames(Literal.Items pairs, List<Field> fields, Schema locked) {
    Map<String, Literal> byName = new HashMap<>();
    for (int i = 0; i + 1 < pairs.items().size(); i += 2) {
      if (pairs.items().get(i) instanceof Literal.Atom name) {
        byName.put(name.text(), pairs.items().get(i + 1));
      }
    }
    List<Literal> values = new ArrayList<>();
    for (Field field : fields) {
      Literal value = byName.get(field.name());
      for (String former : field.formerNames()) {
        value = value != null ? value : byName.get(former);
      }
      // Another branch may have added the field, which then has its own default.
      value = value != null ? value : field.defaultValue();
      if (value == null && field.type() instanceof Type.Struct) {
        value = new Literal.Items(List.of());
      }
      value = value != null ? value : FieldDefaults.of(field.type(), locked);
      values.add(value == null ? Literal.Null.NULL : unlocked(value, field.type(), locked));
    }
    return new Literal.Items(values);
  }

  private static List<Removed> sortedRemoved(List<Removed> removed) {
    List<Removed> sorted = new ArrayList<>();
    for (Removed each : removed) {
      sorted.add(new Removed(each.name(), sorted(each.formerNames()), each.replacement()));
    }
    return sorted;
  }

  private static List<String> sorted(List<String> names) {
    List<String> sorted = new ArrayList<>(names);
    Collections.sort(sorted);
    return sorted;
  }
}
