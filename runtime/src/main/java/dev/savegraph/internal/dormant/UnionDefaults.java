package dev.savegraph.internal.dormant;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the defaults of a {@link UnionSchema}. A default lists the fields of a struct by
 * position and constants by name, so it holds only for the schema that it came from.
 */
final class UnionDefaults {
  /** How many values all defaults may have together. Structs in structs multiply them. */
  private static final int MAX_VALUES = 1 << 22;

  private final Schema wide;
  private final Schema known;
  private final Schema stored;
  private final NameResolver names;
  private final NameResolver knownNames;
  private int values;

  private UnionDefaults(Schema wide, Schema known, Schema stored) {
    this.wide = wide;
    this.known = known;
    this.stored = stored;
    names = new NameResolver(wide);
    knownNames = new NameResolver(known);
  }

  /** Throws an {@link IllegalArgumentException} if a default from the save is not of its type. */
  static Schema adapt(Schema wide, Schema known, Schema stored) {
    return new UnionDefaults(wide, known, stored).adapted();
  }

  private Schema adapted() {
    List<Declaration> types = new ArrayList<>();
    for (Declaration type : wide.declarations()) {
      if (type instanceof ClassDef it) {
        types.add(it.withFields(fieldsOf(it)));
      } else if (type instanceof StructDef it) {
        types.add(
            new StructDef(it.name(), it.number(), it.formerNames(), fieldsOf(it), it.removed()));
      } else {
        types.add(type);
      }
    }
    Schema result =
        SchemaAccess.create(
            wide.name(), wide.version(), types, wide.removed(), wide.steps(), wide.addOns());
    check(result);
    return result;
  }

  /** A save fills in these defaults, and must not be the first to find one wrong. */
  private void check(Schema result) {
    Layouts layouts = new Layouts(result);
    FieldDefaults defaults = new FieldDefaults(result, text -> 1);
    for (Declaration type : result.declarations()) {
      for (Named member : TypeParts.members(type)) {
        if (member instanceof Field field && field.defaultValue() != null) {
          defaults.append(Column.empty(layouts.of(field.type())), field.defaultValue());
        }
      }
    }
  }

  private List<Field> fieldsOf(Composite owner) {
    List<Field> fields = new ArrayList<>();
    for (Field it : owner.fields()) {
      fields.add(
          new Field(
              it.name(),
              it.slot(),
              it.formerNames(),
              it.declaredType(),
              it.isKey(),
              statedDefault(owner, it)));
    }
    return fields;
  }

  private @Nullable Literal statedDefault(Composite owner, Field field) {
    Declaration knownOwner = known.find(owner.name());
    boolean isKnown = knownOwner != null && knownNames.ownMember(knownOwner, field.name()) != null;
    Schema source = isKnown ? known : stored;
    Literal value = field.defaultValue();
    if (value == null && !isKnown && field.type() instanceof Type.Enumeration enumeration) {
      // The default is the first constant, which may be another one in the save.
      EnumDef now = wide.enumDef(enumeration.name());
      if (sourceOf(now, stored) instanceof EnumDef old
          && !now.constants().get(0).answersTo(old.constants().get(0).name())) {
        value = new Literal.Atom(old.constants().get(0).name());
      }
    }
    return value == null ? null : adapt(value, field.type(), source);
  }

  private Literal adapt(Literal value, Type declared, Schema source) {
    if (++values > MAX_VALUES) {
      throw new IllegalArgumentException("its defaults have more than " + MAX_VALUES + " values");
    }
    Type type = declared.withoutMaybe();
    if (value instanceof Literal.Atom atom && type instanceof Type.Enumeration enumeration) {
      EnumDef.Constant constant = names.constant(wide.enumDef(enumeration.name()), atom.text());
      return constant == null ? value : new Literal.Atom(constant.name());
    } else if (value instanceof Literal.Items list && type instanceof Type.Struct struct) {
      return adaptStruct(list.items(), wide.structDef(struct.name()), source);
    } else if (value instanceof Literal.Items list && !TypeParts.of(type).isEmpty()) {
      List<Type> parts = TypeParts.of(type);
      List<Literal> items = new ArrayList<>();
      for (Literal item : list.items()) {
        items.add(adapt(item, parts.get(items.size() % parts.size()), source));
      }
      return new Literal.Items(items);
    }
    return value;
  }

  private Literal adaptStruct(List<Literal> given, StructDef now, Schema source) {
    Map<String, Literal> byName = new HashMap<>();
    if (sourceOf(now, source) instanceof StructDef old && old.fields().size() == given.size()) {
      for (int i = 0; i < given.size(); i++) {
        if (names.member(now, old.fields().get(i).name()) instanceof Field field) {
          byName.put(field.name(), adapt(given.get(i), field.type(), source));
        }
      }
    } else {
      throw new IllegalArgumentException("a default is not a value of the type " + now.name());
    }
    List<Literal> items = new ArrayList<>();
    for (Field field : now.fields()) {
      Literal item = byName.get(field.name());
      items.add(item != null ? item : defaultOf(now, field));
    }
    return new Literal.Items(items);
  }

  private Literal defaultOf(StructDef owner, Field field) {
    Literal value = statedDefault(owner, field);
    if (value == null && field.type() instanceof Type.Struct struct) {
      StructDef inner = wide.structDef(struct.name());
      List<Literal> items = new ArrayList<>();
      inner.fields().forEach(part -> items.add(defaultOf(inner, part)));
      values += items.size();
      return new Literal.Items(items);
    }
    value = value != null ? value : FieldDefaults.of(field.type(), wide);
    if (value == null) {
      throw new IllegalArgumentException(Boxes.nameOf(owner, field) + " has no default");
    }
    return value;
  }

  /** The type as another schema has it, under any of its names. */
  private static @Nullable Declaration sourceOf(Declaration now, Schema source) {
    Declaration found = source.find(now.name());
    for (String former : now.formerNames()) {
      found = found != null ? found : source.find(former);
    }
    return found;
  }
}
