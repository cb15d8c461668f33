package dev.savegraph.tools.internal.diff;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.Type;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;

/**
 * One value of a {@link ComparedSave}, given by its column and row. An optional that is not null
 * stands for the value in it.
 */
record ComparedValue(ComparedSave save, Column column, int row) {
  enum Form {
    NULL,
    ATOM,
    OBJECT,
    BOX,
    STRUCT,
    BYTES,
    LIST,
    SET,
    MAP
  }

  ComparedValue {
    if (column instanceof TableColumn table
        && table.layout().type() instanceof Type.Maybe
        && table.start(row) < table.start(row + 1)) {
      row = table.start(row);
      column = table.items();
    }
  }

  /** A field of an object, or for a struct's row a field of that. */
  static ComparedValue of(ComparedSave save, ComparedSave.Part part, int id) {
    return new ComparedValue(save, part.column(), id - part.firstId());
  }

  Form form() {
    if (column instanceof VectorColumn vector) {
      if (vector.element() != Element.ID) {
        return vector.element() == Element.STRING && id() == 0 ? Form.NULL : Form.ATOM;
      } else if (id() == 0) {
        return Form.NULL;
      }
      return save.objects.isOutside(id())
          ? Form.ATOM
          : save.objects.isBox(id()) ? Form.BOX : Form.OBJECT;
    }
    Type type = column.layout().type();
    if (type instanceof Type.Sequence sequence) {
      return sequence.kind() == Type.Sequence.Kind.SET ? Form.SET : Form.LIST;
    } else if (type instanceof Type.Mapping) {
      return Form.MAP;
    }
    return type instanceof Type.Struct
        ? Form.STRUCT
        : type == Type.Builtin.BYTES ? Form.BYTES : Form.NULL;
  }

  int id() {
    return ((VectorColumn) column).ints()[row];
  }

  Object atom() {
    return Objects.requireNonNull(save.atom((VectorColumn) column, row));
  }

  ComparedValue unboxed() {
    return new ComparedValue(save, save.objects.kindOf(id()).boxed(), save.objects.rowOf(id()));
  }

  Map<String, ComparedSave.Part> parts() {
    return save.parts((TableColumn) column);
  }

  ByteBuffer bytes() {
    return ByteBuffer.wrap((byte[]) ((VectorColumn) items()).array(), start(), size());
  }

  int size() {
    return ((TableColumn) column).start(row + 1) - start();
  }

  /** The column of a sequence's items or of a map's keys. */
  Column items() {
    return ((TableColumn) column).items();
  }

  ComparedValue item(int index) {
    return new ComparedValue(save, items(), start() + index);
  }

  ComparedValue mapped(int index) {
    return new ComparedValue(save, ((TableColumn) column).values(), start() + index);
  }

  private int start() {
    return ((TableColumn) column).start(row);
  }
}
