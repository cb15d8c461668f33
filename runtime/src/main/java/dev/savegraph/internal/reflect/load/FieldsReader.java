package dev.savegraph.internal.reflect.load;

import dev.savegraph.binding.Contents;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.prefetch.Prefetch;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.JavaMembers;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.RowFailure;
import dev.savegraph.internal.reflect.field.ValueCodec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Loads the fields that one existing class or struct declares, for a block of rows. */
public final class FieldsReader {
  private FieldsReader() {}

  /**
   * Gives objects their fields, or makes records or structs.
   *
   * @param wanted which fields, or null for all
   * @param owners the class of the objects, with their notes; null for structs
   */
  @SuppressWarnings("NullAway") // A class's binding gets objects, and a struct's makes them.
  public static void read(
      ReflectedFieldsCodec fields,
      boolean @Nullable [] wanted,
      LoadedClass.@Nullable Level owners,
      Column[] columns,
      int from,
      int count,
      @Nullable Object[] values,
      ReadContext context) {
    JavaMembers members = fields.members;
    int waiting = context.waiting.size();
    int lent = context.scratch.lent();
    Object[] arrays = new Object[members.size()];
    for (int i = 0; i < arrays.length; i++) {
      if (wanted != null && !wanted[i]) {
        continue;
      } else if (fields.codec(i) == null) {
        arrays[i] = ((VectorColumn) columns[i]).array();
        continue;
      }
      @Nullable Object[] block = context.scratch.borrow(count);
      arrays[i] = block;
      if (owners != null && fields.codec(i) instanceof ValueCodec noted) {
        if (owners.isPlain(noted.field, from, count)) {
          noted.plain.read(columns[i], from, count, block, context);
          continue;
        }
        ValueReader reader = ReflectiveLoad.of(context).reader;
        for (int k = 0; k < count; k++) {
          block[k] = reader.read(owners.site(i, from + k));
        }
      } else {
        fields.codec(i).read(columns[i], from, count, block, context);
      }
    }
    boolean hasLateItems = members.isRecord() && context.waiting.size() > waiting;
    if (hasLateItems) {
      DeferredWork.fillIfPossible(context.waiting.subList(waiting, context.waiting.size()));
    }
    assign(fields, arrays, columns, from, count, values);
    for (int i = 0; members.isRecord() && i < arrays.length; i++) {
      if (fields.codec(i) instanceof ValueCodec
          && (hasLateItems || members.field(i).holdsExtern())) {
        Object[] kept = new Object[count];
        members.field(i).get(values, count, kept, 0);
        Object[] given = Arrays.copyOf((Object[]) arrays[i], count);
        context
            .deferred()
            .add(DeferredWork.Stage.CHECKS, new CopyCheck(given, kept, columns[i], from));
      }
    }
    context.scratch.release(context.scratch.lent() - lent);
  }

  /** Gives objects the plain values of all their fields. */
  static void readPlain(
      ReflectedFieldsCodec fields,
      Column[] columns,
      int from,
      int count,
      @Nullable Object[] objects,
      ReadContext context) {
    int lent = context.scratch.lent();
    Object[] arrays = new Object[fields.members.size()];
    for (int i = 0; i < arrays.length; i++) {
      Codec codec = fields.codec(i) instanceof ValueCodec noted ? noted.plain : fields.codec(i);
      arrays[i] =
          codec == null ? ((VectorColumn) columns[i]).array() : context.scratch.borrow(count);
      if (codec != null) {
        codec.read(columns[i], from, count, (Object[]) arrays[i], context);
      }
      if (fields.members.field(i).valueType.holdsObject()) {
        // The binding's casts will look at each of them.
        context.prefetched += Prefetch.objects((Object[]) arrays[i], count);
      }
    }
    assign(fields, arrays, columns, from, count, objects);
    context.scratch.release(context.scratch.lent() - lent);
  }

  @SuppressWarnings("NullAway") // A class's binding gets objects, and a struct's makes them.
  private static void assign(
      ReflectedFieldsCodec fields,
      Object[] arrays,
      Column[] columns,
      int from,
      int count,
      @Nullable Object[] values) {
    try {
      fields.binding.load(values, BindingAccess.get().newBlock(arrays, from, count));
    } catch (RowFailure failure) {
      throw failure.at(columns, from);
    }
  }

  public static void readWithoutNotes(
      JavaField field,
      Column in,
      int from,
      int count,
      @Nullable Object[] values,
      ReadContext context) {
    ValueReader reader = ReflectiveLoad.of(context).reader;
    for (int i = 0; i < count; i++) {
      values[i] = reader.read(new LoadSite(field, in, from + i));
    }
  }

  /** A record's constructor may have copied a collection that was not complete yet. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record CopyCheck(Object[] given, Object[] kept, Column column, int from)
      implements DeferredWork.Task {
    @Override
    public void run() {
      for (int i = 0; i < given.length; i++) {
        if (given[i] != kept[i]
            && !(Contents.equals(given[i], kept[i]) && Contents.equals(kept[i], given[i]))) {
          throw new CellFault(
              column,
              from + i,
              "was copied by the record's constructor before its content was loaded; let the"
                  + " constructor keep what it is given, or make the record a class");
        }
      }
    }
  }
}
