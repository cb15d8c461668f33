package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reflect.bind.ExistingBindings;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.ValueCodec;
import dev.savegraph.type.ClassDef;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Saves the fields that one existing class or struct declares, for a block of objects. */
@SuppressWarnings("NullAway") // The first count objects are not null.
public final class FieldsWriter {
  private FieldsWriter() {}

  /** {@code expected} rows, these included, are known to be coming. */
  public static void write(
      ExistingBindings bindings,
      ReflectedFieldsCodec fields,
      @Nullable Object[] objects,
      int count,
      int expected,
      Column[] columns,
      WriteContext context) {
    ClassModel model =
        fields.type instanceof ClassDef && count > 0 ? context.bindings.modelOf(objects[0]) : null;
    ExistingClass type = model == null ? null : bindings.existing(model);
    ReflectiveSave save =
        type != null && type.mayUseSideFields() ? ReflectiveSave.of(bindings, context) : null;
    for (int i = 0; i < columns.length; i++) {
      if (i < fields.members.size()) {
        columns[i].reserveRows(Math.max(expected, count));
      } else if (save == null || (i != fields.held && i != fields.data)) {
        addEmptyRows(columns[i], count);
      }
    }
    if (save != null && fields.held >= 0) {
      save.block = new SavedBlock(save, type, fields, columns, objects, count);
      if (fields.data >= 0) {
        ValueCodec data = (ValueCodec) fields.codec(fields.data);
        writeValues(
            save,
            data,
            save.block.ownData(),
            count,
            columns[fields.data],
            (VectorColumn) columns[fields.dataNote]);
      }
    }
    writeMembers(fields, objects, count, columns, save, context);
    if (save != null && ReflectedFieldsCodec.lastExisting(model) == fields) {
      save.block.writeHeld();
    }
  }

  private static void writeMembers(
      ReflectedFieldsCodec fields,
      @Nullable Object[] objects,
      int count,
      Column[] columns,
      @Nullable ReflectiveSave save,
      WriteContext context) {
    int lent = context.scratch.lent();
    Object[] arrays = new Object[fields.members.size()];
    int firstRow = 0;
    for (int i = 0; i < arrays.length; i++) {
      if (fields.codec(i) == null) {
        // The room is reserved, and the binding writes every row.
        firstRow = columns[i].rows();
        columns[i].setRows(firstRow + count);
        arrays[i] = ((VectorColumn) columns[i]).array();
      } else {
        arrays[i] = context.scratch.borrow(count);
      }
    }
    fields.binding.save(objects, BindingAccess.get().newBlock(arrays, firstRow, count));
    for (int i = 0; i < arrays.length; i++) {
      Codec codec = fields.codec(i);
      if (save != null) {
        save.block.adjust(fields.members.field(i), arrays[i], firstRow);
      }
      if (save != null && fields.notesOf(i) >= 0 && codec instanceof ValueCodec noted) {
        writeValues(
            save,
            noted,
            (Object[]) arrays[i],
            count,
            columns[i],
            (VectorColumn) columns[fields.notesOf(i)]);
      } else if (codec != null) {
        codec.write((Object[]) arrays[i], count, columns[i], context);
      }
    }
    context.scratch.release(context.scratch.lent() - lent);
  }

  /**
   * Replaces the values of one field with their plain forms, and writes those.
   *
   * @param notes the side field, which has its rows for them already; null in a struct
   */
  public static void writeValues(
      ReflectiveSave save,
      ValueCodec codec,
      @Nullable Object[] values,
      int count,
      Column out,
      @Nullable VectorColumn notes) {
    JavaField field = codec.field;
    FieldRows rows = new FieldRows(field, out, notes, notes == null ? null : save.block);
    int next = 0;
    while (next < count) {
      int end = save.seen.addUsual(rows, values, next, count);
      // One value that is not usual seldom comes alone, so the next few are not tried.
      for (next = end; next < Math.min(count, end + 16); next++) {
        if (values[next] != null) {
          values[next] =
              save.writer.lower(field.valueType, values[next], rows.site(next), null, 0, null);
        }
      }
    }
    save.requireANote(rows, values, count);
    codec.plain.write(values, count, out, save.context);
  }

  static void addEmptyRows(Column side, int count) {
    int end = side instanceof TableColumn table ? table.start(table.rows()) : 0;
    VectorColumn vector = side instanceof TableColumn table ? table.ends() : (VectorColumn) side;
    if (end == 0) {
      vector.addZeros(count);
    } else {
      int first = vector.grow(count);
      Arrays.fill(vector.ints(), first, first + count, end);
    }
  }
}
