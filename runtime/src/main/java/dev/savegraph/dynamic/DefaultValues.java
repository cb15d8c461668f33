package dev.savegraph.dynamic;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.ShapeHistory;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The defaults of fields as values of an untyped graph. */
final class DefaultValues {
  private final TypeShapes shapes;
  private final Schema schema;

  private DefaultValues(TypeShapes shapes, Schema schema) {
    this.shapes = shapes;
    this.schema = schema;
  }

  /**
   * The default at the present stage of the load, made anew if it is mutable; null if there is
   * none.
   */
  static @Nullable Object of(FieldSlot slot) {
    if (slot.sharedDefault != null) {
      return slot.sharedDefault;
    }
    ShapeHistory.Declared source = slot.shape.history.nearest(slot, slot.shape.all.stage, true);
    if (source == null) {
      return null;
    }
    Field field = source.field();
    Literal literal = FieldDefaults.of(field, source.schema());
    Object value;
    try {
      value =
          literal == null
              ? null
              : new DefaultValues(slot.shape.all, source.schema()).value(literal, field.type());
    } catch (IllegalArgumentException e) {
      throw new DamagedSaveException("the default of " + slot + " is not of its type", e);
    }
    if (!ValueRewriter.isContainer(value) && !(value instanceof DynamicStruct)) {
      slot.sharedDefault = value;
    }
    return value;
  }

  private @Nullable Object value(Literal literal, Type declared) {
    Type type = declared.withoutMaybe();
    if (literal instanceof Literal.Atom atom) {
      if (type instanceof Type.Enumeration enumeration) {
        return DynamicConstant.of(
            shapes.shape(enumeration.name(), TypeShape.Kind.ENUM), atom.text());
      }
      return type == Type.Builtin.STRING ? atom.text() : parse(atom, type);
    }
    return literal instanceof Literal.Items list ? composite(list.items(), type) : null;
  }

  /** A scalar or bytes, by way of a column of one row. */
  private Object parse(Literal atom, Type type) {
    Column column = Column.empty(new Layouts(schema).of(type));
    new FieldDefaults(schema, text -> 1).append(column, atom);
    if (column instanceof TableColumn table) {
      VectorColumn bytes = (VectorColumn) table.items();
      return Arrays.copyOf((byte[]) bytes.array(), bytes.rows());
    }
    return PrimitiveArrays.get(((VectorColumn) column).array(), 0);
  }

  private Object composite(List<Literal> parts, Type type) {
    if (type instanceof Type.Sequence sequence) {
      Collection<@Nullable Object> items =
          sequence.kind() == Type.Sequence.Kind.SET ? new LinkedHashSet<>() : new ArrayList<>();
      for (Literal part : parts) {
        items.add(value(part, sequence.item()));
      }
      return ValueRewriter.asSequence(items, sequence);
    } else if (type instanceof Type.Mapping mapping && parts.size() % 2 == 0) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = 0; i < parts.size(); i += 2) {
        map.put(value(parts.get(i), mapping.key()), value(parts.get(i + 1), mapping.value()));
      }
      return map;
    } else if (type instanceof Type.Struct name) {
      List<Field> fields = schema.structDef(name.name()).fields();
      if (fields.size() == parts.size()) {
        DynamicStruct struct = struct(shapes, name.name());
        for (int i = 0; i < parts.size(); i++) {
          Field field = fields.get(i);
          struct.store(struct.shape.slot(field.name()), value(parts.get(i), field.type()));
        }
        return struct;
      }
    }
    throw new IllegalArgumentException("its parts are not those of a " + type);
  }

  /** A struct whose fields all read as their defaults. */
  static DynamicStruct struct(TypeShapes shapes, String name) {
    TypeShape shape = shapes.shape(name, TypeShape.Kind.STRUCT);
    shape.noteNew();
    return new DynamicStruct(shape, new Object[shape.slots.size()]);
  }
}
