package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value that a field starts as, as a literal or as rows of a column. */
public final class FieldDefaults {
  private static final Literal EMPTY = new Literal.Items(List.of());

  /** Where the strings of a column go. */
  public interface Pool {
    /** An index above 0 at which the pool has this text. */
    int add(String text);
  }

  private final Schema schema;
  private final Pool pool;

  public FieldDefaults(Schema schema, Pool pool) {
    this.schema = schema;
    this.pool = pool;
  }

  /** The stated default, or else that of the field's type; null if the field needs a target. */
  public static @Nullable Literal of(Field field, Schema schema) {
    return field.defaultValue() != null ? field.defaultValue() : of(field.type(), schema);
  }

  /** Zero, empty, null, the first constant or a struct of defaults; null if it needs a target. */
  public static @Nullable Literal of(Type type, Schema schema) {
    if (type.isNullable()) {
      return Literal.Null.NULL;
    } else if (type instanceof Type.Scalar) {
      return new Literal.Atom(type == Type.Scalar.BOOL ? "false" : "0");
    } else if (type == Type.Builtin.STRING || type == Type.Builtin.BYTES) {
      return new Literal.Atom("");
    } else if (type instanceof Type.Enumeration enumeration) {
      return new Literal.Atom(schema.enumDef(enumeration.name()).constants().get(0).name());
    } else if (type instanceof Type.Struct struct) {
      List<Literal> values = new ArrayList<>();
      for (Field field : schema.structDef(struct.name()).fields()) {
        Literal value = of(field, schema);
        if (value == null) {
          return null;
        }
        values.add(value);
      }
      return new Literal.Items(values);
    }
    return type instanceof Type.Sequence || type instanceof Type.Mapping ? EMPTY : null;
  }

  /**
   * Adds a row to a column.
   *
   * @throws IllegalArgumentException if the literal is not of the column's type, as may be the case
   *     with one from a file. The column is then of no more use.
   */
  public void append(Column column, Literal value) {
    Type type = column.layout().type();
    if (value == Literal.Null.NULL && !type.isNullable()) {
      throw mismatch(type);
    } else if (column instanceof VectorColumn vector) {
      int row = vector.grow(1);
      if (value != Literal.Null.NULL) {
        store(vector, row, text(value, type));
      }
      return;
    }
    TableColumn table = (TableColumn) column;
    Column[] children = table.children();
    if (type instanceof Type.Maybe) {
      if (value != Literal.Null.NULL) {
        append(children[1], value);
      }
    } else if (type == Type.Builtin.BYTES) {
      appendBytes((VectorColumn) children[1], text(value, type));
    } else {
      int first = table.layout().hasEnds() ? 1 : 0;
      int parts = children.length - first;
      if (!(value instanceof Literal.Items list)
          || (first == 0 ? list.items().size() != parts : list.items().size() % parts != 0)) {
        throw mismatch(type);
      }
      for (int i = 0; i < list.items().size(); i++) {
        append(children[first + i % parts], list.items().get(i));
      }
    }
    if (table.layout().hasEnds()) {
      table.ends().add(children[1].rows());
    }
  }

  /** A column that has one value in every row. Its memory is charged before it is taken. */
  public Column repeat(Layout layout, Literal value, int rows, Budget budget) {
    Column one = Column.empty(layout);
    append(one, value);
    return repeat(one, rows, budget);
  }

  private static Column repeat(Column unit, int times, Budget budget) {
    if (unit instanceof TableColumn table) {
      Column[] children = new Column[table.children().length];
      for (int i = 0; i < children.length; i++) {
        children[i] = repeat(table.children()[i], times, budget);
      }
      return new TableColumn(table.layout(), children);
    }
    VectorColumn part = (VectorColumn) unit;
    int length = part.rows();
    long total = (long) length * times;
    budget.charge(total * part.element().width(), "the defaults of fields that the save lacks");
    VectorColumn whole = new VectorColumn(part.layout());
    if (total == 0) {
      return whole;
    }
    whole.reserve(total);
    whole.appendRows(part, 0, length);
    while (whole.rows() < total) {
      whole.appendRows(whole, 0, (int) Math.min(whole.rows(), total - whole.rows()));
    }
    if (part.element() == Element.END) {
      int items = part.ints()[length - 1];
      int[] ends = whole.ints();
      for (int row = length; items > 0 && row < total; row++) {
        ends[row] = ends[row - length] + items;
      }
    }
    return whole;
  }

  private void store(VectorColumn vector, int row, String text) {
    Object array = vector.array();
    Type type = vector.layout().type();
    switch (vector.element()) {
      case BOOL -> ((boolean[]) array)[row] = text.equals("true");
      case FLOAT32 -> ((float[]) array)[row] = Float.parseFloat(text);
      case FLOAT64 -> ((double[]) array)[row] = Double.parseDouble(text);
      case UINT64 -> ((long[]) array)[row] = Long.parseUnsignedLong(text);
      case STRING -> vector.ints()[row] = pool.add(text);
      case ID -> throw mismatch(type);
      case ENUM -> {
        EnumDef owner = schema.enumDef(((Type.Enumeration) type).name());
        EnumDef.Constant constant = Named.find(owner.constants(), text);
        if (constant == null) {
          throw mismatch(type);
        }
        ((char[]) array)[row] = (char) constant.number();
      }
      default -> NumberWidening.store(array, row, Long.parseLong(text));
    }
  }

  private static void appendBytes(VectorColumn bytes, String hex) {
    int first = bytes.grow(hex.length() / 2);
    for (int i = 0; i < hex.length() / 2; i++) {
      NumberWidening.store(
          bytes.array(), first + i, Long.parseLong(hex.substring(2 * i, 2 * i + 2), 16));
    }
  }

  private static String text(Literal value, Type type) {
    if (value instanceof Literal.Atom atom) {
      return atom.text();
    }
    throw mismatch(type);
  }

  private static IllegalArgumentException mismatch(Type type) {
    return new IllegalArgumentException("a default is not a value of the type " + type);
  }
}
