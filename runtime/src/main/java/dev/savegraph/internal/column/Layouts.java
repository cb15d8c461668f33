package dev.savegraph.internal.column;

import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lowers the types of one schema to vectors and tables. Thread-safe. */
public final class Layouts {
  /** The type of the one row that holds a save's named roots. */
  public static final Type ROOTS =
      new Type.Mapping(Type.Builtin.STRING, new Type.Maybe(Type.Builtin.ANY));

  private final Schema schema;
  private final Layout roots;
  private final Map<String, Layout.Table> composites = new ConcurrentHashMap<>();

  private final Map<String, BitSet> constants = new ConcurrentHashMap<>();

  public Layouts(Schema schema) {
    this.schema = schema;
    roots = of(ROOTS);
  }

  public Schema schema() {
    return schema;
  }

  /** The layout of {@link #ROOTS}. */
  public Layout roots() {
    return roots;
  }

  /** The columns of the fields that a class or struct declares, in the order of its fields. */
  public Layout.Table of(Composite composite) {
    Layout.Table table = composites.get(composite.name());
    if (table == null) {
      List<Layout.Child> children = new ArrayList<>();
      for (Field field : composite.fields()) {
        children.add(new Layout.Child(field.name(), field.slot(), of(field.type())));
      }
      Type type =
          composite instanceof ClassDef
              ? new Type.Reference(Type.Reference.Kind.STRONG, composite.name())
              : new Type.Struct(composite.name());
      table = new Layout.Table(type, List.copyOf(children));
      composites.put(composite.name(), table);
    }
    return table;
  }

  /** The numbers of an enum's constants. The set is shared, and must not be changed. */
  public BitSet numbersOf(String enumName) {
    BitSet numbers = constants.get(enumName);
    if (numbers == null) {
      numbers = new BitSet();
      for (EnumDef.Constant constant : schema.enumDef(enumName).constants()) {
        numbers.set(constant.number());
      }
      constants.put(enumName, numbers);
    }
    return numbers;
  }

  /** The column of a stored type. */
  public Layout of(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return new Layout.Vector(type, Element.of(scalar));
    } else if (type instanceof Type.Enumeration) {
      return new Layout.Vector(type, Element.ENUM);
    } else if (type == Type.Builtin.STRING) {
      return new Layout.Vector(type, Element.STRING);
    } else if (type == Type.Builtin.ANY || type instanceof Type.Reference) {
      return new Layout.Vector(type, Element.ID);
    } else if (type == Type.Builtin.BYTES) {
      return withItems(type, new Layout.Vector(Type.Scalar.UINT8, Element.OCTET));
    } else if (type instanceof Type.Struct struct) {
      return of(schema.structDef(struct.name()));
    } else if (type instanceof Type.Sequence sequence) {
      return withItems(type, of(sequence.item()));
    } else if (type instanceof Type.Mapping map) {
      Layout.Child keys = new Layout.Child("keys", 1, of(map.key()));
      Layout.Child values = new Layout.Child("values", 2, of(map.value()));
      return new Layout.Table(type, List.of(ends(type), keys, values));
    } else if (type instanceof Type.Maybe maybe) {
      Layout value = of(maybe.value());
      // Strings and IDs have a null of their own. Any other optional is a list of at most one.
      return value instanceof Layout.Vector vector
              && (vector.element() == Element.STRING || vector.element() == Element.ID)
          ? new Layout.Vector(type, vector.element())
          : withItems(type, value);
    }
    throw new IllegalArgumentException(type + " is not a stored type");
  }

  private static Layout withItems(Type type, Layout items) {
    return new Layout.Table(type, List.of(ends(type), new Layout.Child("items", 1, items)));
  }

  private static Layout.Child ends(Type type) {
    return new Layout.Child("ends", 0, new Layout.Vector(type, Element.END));
  }
}
