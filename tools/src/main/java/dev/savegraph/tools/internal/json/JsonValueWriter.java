package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.tools.internal.index.ObjectIndex;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of a graph as JSON. A value in an {@code any} is written in place, and an
 * object as a reference.
 */
public final class JsonValueWriter {
  private final ObjectIndex objects;
  private final IntFunction<String> names;
  private final JsonGenerator out;

  /** {@code names} gives the {@code $id} of each object. */
  public JsonValueWriter(ObjectIndex objects, IntFunction<String> names, JsonGenerator out) {
    this.names = names;
    this.objects = objects;
    this.out = out;
  }

  public void writeObject(int id) throws IOException {
    ObjectIndex.Kind kind = objects.kindOf(id);
    out.writeStartObject();
    out.writeStringField(JsonNotation.ID, names.apply(id));
    out.writeStringField(JsonNotation.CLASS, kind.name());
    for (ObjectIndex.Member member : kind.members()) {
      if (!member.field().isSide()) {
        out.writeFieldName(member.field().name());
        write(member.column(), id - member.firstId());
      }
    }
    writeSideFields(kind, id);
    out.writeEndObject();
  }

  private void writeSideFields(ObjectIndex.Kind kind, int id) throws IOException {
    boolean started = false;
    for (ObjectIndex.Member member : kind.members()) {
      int row = id - member.firstId();
      if (member.field().isSide() && !ObjectIndex.isEmpty(member.column(), row)) {
        if (!started) {
          out.writeObjectFieldStart(JsonNotation.SIDE);
          started = true;
        }
        out.writeFieldName(member.field().name());
        write(member.column(), row);
      }
    }
    if (started) {
      out.writeEndObject();
    }
  }

  public void write(Column column, int row) throws IOException {
    if (column instanceof VectorColumn vector) {
      writeElement(vector, row);
      return;
    }
    TableColumn table = (TableColumn) column;
    Column[] children = table.children();
    Type type = table.layout().type();
    if (type instanceof Type.Struct) {
      out.writeStartObject();
      for (int i = 0; i < children.length; i++) {
        out.writeFieldName(table.layout().children().get(i).name());
        write(children[i], row);
      }
      out.writeEndObject();
      return;
    }
    int from = table.start(row);
    int to = table.start(row + 1);
    if (type == Type.Builtin.BYTES) {
      out.writeBinary((byte[]) ((VectorColumn) children[1]).array(), from, to - from);
    } else if (type instanceof Type.Mapping) {
      writeMap(children[1], children[2], from, to);
    } else if (type instanceof Type.Sequence) {
      out.writeStartArray();
      for (int item = from; item < to; item++) {
        write(children[1], item);
      }
      out.writeEndArray();
    } else if (from == to) {
      out.writeNull();
    } else {
      write(children[1], from);
    }
  }

  private void writeMap(Column keys, Column values, int from, int to) throws IOException {
    Type keyType = keys.layout().type().withoutMaybe();
    boolean hasNames = keyType == Type.Builtin.STRING || keyType == Type.Builtin.ANY;
    for (int entry = from; hasNames && entry < to; entry++) {
      hasNames = stringAt((VectorColumn) keys, entry) != null;
    }
    if (hasNames) {
      out.writeStartObject();
      for (int entry = from; entry < to; entry++) {
        out.writeFieldName(stringAt((VectorColumn) keys, entry));
        write(values, entry);
      }
      out.writeEndObject();
      return;
    }
    out.writeStartArray();
    for (int entry = from; entry < to; entry++) {
      out.writeStartArray();
      write(keys, entry);
      write(values, entry);
      out.writeEndArray();
    }
    out.writeEndArray();
  }

  /** The string in a column of strings or of {@code any}; null for all else. */
  private @Nullable String stringAt(VectorColumn column, int row) {
    int cell = column.ints()[row];
    if (column.element() == Element.STRING) {
      return cell == 0 ? null : objects.graph.strings()[cell];
    }
    return objects.isBox(cell)
            && objects.kindOf(cell).boxed().layout().type() == Type.Builtin.STRING
        ? stringAt((VectorColumn) objects.kindOf(cell).boxed(), objects.rowOf(cell))
        : null;
  }

  private void writeElement(VectorColumn column, int row) throws IOException {
    Object array = column.array();
    Type type = column.layout().type();
    switch (column.element()) {
      case BOOL -> out.writeBoolean(((boolean[]) array)[row]);
      case CHAR -> out.writeString((char[]) array, row, 1);
      case FLOAT32 -> JsonNotation.writeFloat(((float[]) array)[row], out);
      case FLOAT64 -> JsonNotation.writeDouble(((double[]) array)[row], out);
      case ENUM -> out.writeString(objects.constant(column, row));
      case STRING -> out.writeString(stringAt(column, row));
      case ID -> writeId(column.ints()[row], type.withoutMaybe());
      default -> JsonNotation.writeInteger(PrimitiveArrays.getLong(array, row), type, out);
    }
  }

  private void writeId(int id, Type type) throws IOException {
    if (id == 0) {
      out.writeNull();
    } else if (objects.isOutside(id)) {
      writeOutsider(objects.outsider(id), ((Type.Reference) type).kind());
    } else if (objects.isBox(id)) {
      writeBox(objects.kindOf(id), objects.rowOf(id));
    } else {
      out.writeStartObject();
      out.writeStringField(JsonNotation.REF, names.apply(id));
      out.writeEndObject();
    }
  }

  private void writeOutsider(OutsideTarget target, Type.Reference.Kind kind) throws IOException {
    out.writeStartObject();
    if (kind == Type.Reference.Kind.LINK) {
      out.writeFieldName(JsonNotation.LINK);
    } else {
      out.writeStringField(JsonNotation.CLASS, target.type().name());
      out.writeFieldName(JsonNotation.KEY);
    }
    if (target.key() instanceof Long number) {
      Type keyType = ObjectIndex.keyField(objects.graph.schema(), target.type()).type();
      JsonNotation.writeInteger(number, keyType, out);
    } else {
      out.writeString((String) target.key());
    }
    out.writeEndObject();
  }

  private void writeBox(ObjectIndex.Kind box, int row) throws IOException {
    Type type = box.boxed().layout().type();
    if (type == Type.Scalar.BOOL
        || type == Type.Scalar.INT32
        || type == Type.Builtin.STRING
        || type instanceof Type.Sequence) {
      write(box.boxed(), row);
      return;
    }
    out.writeStartObject();
    out.writeFieldName(box.name().substring(1));
    write(box.boxed(), row);
    out.writeEndObject();
  }
}
