package dev.savegraph.internal.reflect;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.Contents;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.reflect.jdk.SuperCalls;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.StructDef;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an existing class or struct, with the side fields that follow them. {@link
 * ReflectiveLoad} decides when each field of a class is loaded.
 */
final class ReflectedFieldsCodec extends FieldsCodec {
  final JavaMembers members;

  // The positions of the side fields of the object as a whole. They are -1 below the topmost class.
  final int held;
  final int constant;
  final int absent;
  final int data;
  final int dataNote;

  private final ReflectiveCodecFactory codecs;
  private final FieldsBinding binding;

  /** For each field, the position of its side field, or -1. */
  private final int[] notes;

  private final boolean hasValueFields;

  ReflectedFieldsCodec(
      Composite type, FieldsBinding binding, ReflectiveCodecFactory codecs, Layout.Table layout) {
    super(type, binding, codecs, layout);
    this.binding = binding;
    this.codecs = codecs;
    members = ((ReflectedBinding) binding).members();
    held = SideFields.position(type, SideFields.HELD);
    constant = SideFields.position(type, SideFields.CONSTANT);
    absent = SideFields.position(type, Converter.ABSENT);
    data = SideFields.position(type, SideFields.DATA);
    dataNote = SideFields.position(type, SideFields.DATA_NOTE);
    notes = new int[members.size()];
    boolean any = false;
    for (int i = 0; i < notes.length; i++) {
      notes[i] = SideFields.position(type, NameSyntax.sideOf(type.fields().get(i).name()));
      any |= codec(i) instanceof ValueCodec;
    }
    hasValueFields = any;
  }

  /** The position of the side field with the notes on a field, or -1. */
  int notesOf(int field) {
    return field == data ? dataNote : notes[field];
  }

  @Override
  public boolean constructs() {
    return type instanceof StructDef || members.isRecord();
  }

  @Override
  public boolean isLoadedInPlace(int field) {
    return field < notes.length && !constructs() && members.field(field).isFilledWhenLive();
  }

  @Override
  public @Nullable Object[] filledInPlace(int field, @Nullable Object[] values) {
    @Nullable Object[] filled = values.clone();
    for (int i = 0; i < filled.length; i++) {
      JavaField member = members.field(field);
      filled[i] =
          CollectionRule.canRefill(values[i], member.isRefilled || member.isSuper())
              ? SuperCalls.of(Objects.requireNonNull(values[i]))
              : null;
    }
    return filled;
  }

  @Override
  public void restore(Object[] objects, Block copy) {
    if (!constructs()) {
      super.restore(objects, copy);
    }
  }

  @Override
  @SuppressWarnings("NullAway") // The first count values are not null.
  public void write(
      @Nullable Object[] values, int count, int expected, TableColumn out, WriteContext context) {
    Column[] columns = out.children();
    for (int i = 0; expected > count && i < columns.length; i++) {
      columns[i].reserveRows(expected);
    }
    ClassModel model =
        type instanceof ClassDef && count > 0 ? context.bindings.modelOf(values[0]) : null;
    SaveNotes save = model != null && needsNotes(model) ? SaveNotes.of(codecs, context) : null;
    for (int i = notes.length; i < columns.length; i++) {
      if (save == null || (i != held && i != constant && i != data)) {
        addEmptyRows(columns[i], count);
      }
    }
    if (save != null && held >= 0) {
      save.block = new SavedBlock(save, codecs.existing(model), this, out, values, count);
      if (data >= 0) {
        ((ValueCodec) codec(data))
            .write(
                save.block.ownData(),
                count,
                columns[data],
                (VectorColumn) columns[dataNote],
                values,
                context);
      }
    }
    writeFields(values, count, columns, save == null ? null : save.block, context);
    if (save != null && lastExisting(model) == this) {
      save.block.writeHeld();
    }
  }

  private boolean needsNotes(ClassModel model) {
    boolean needs = !codecs.types.holders.near(codecs.existing(model).type).isEmpty();
    for (FieldsCodec level : model.levels) {
      needs |=
          level.withoutAddOns() instanceof ReflectedFieldsCodec own
              && (own.hasValueFields || own.data >= 0);
    }
    return needs;
  }

  static @Nullable ReflectedFieldsCodec lastExisting(ClassModel model) {
    ReflectedFieldsCodec last = null;
    for (FieldsCodec level : model.levels) {
      last = level.withoutAddOns() instanceof ReflectedFieldsCodec own ? own : last;
    }
    return last;
  }

  @SuppressWarnings("NullAway") // The first count values are not null.
  private void writeFields(
      @Nullable Object[] values,
      int count,
      Column[] columns,
      @Nullable SavedBlock block,
      WriteContext context) {
    int lent = context.scratch.lent();
    Object[] arrays = new Object[notes.length];
    int firstRow = 0;
    for (int i = 0; i < arrays.length; i++) {
      if (codec(i) == null) {
        firstRow = ((VectorColumn) columns[i]).grow(count);
        arrays[i] = ((VectorColumn) columns[i]).array();
      } else {
        arrays[i] = context.scratch.borrow(count);
      }
    }
    binding.save(values, BindingAccess.get().newBlock(arrays, firstRow, count));
    for (int i = 0; i < arrays.length; i++) {
      if (block != null) {
        block.adjust(members.field(i), arrays[i], firstRow);
      }
      if (block != null && notes[i] >= 0 && codec(i) instanceof ValueCodec codec) {
        codec.write(
            (Object[]) arrays[i],
            count,
            columns[i],
            (VectorColumn) columns[notes[i]],
            values,
            context);
      } else if (codec(i) != null) {
        codec(i).write((Object[]) arrays[i], count, columns[i], context);
      }
    }
    context.scratch.release(context.scratch.lent() - lent);
  }

  static void addEmptyRows(Column side, int count) {
    int end = side instanceof TableColumn table ? table.start(table.rows()) : 0;
    VectorColumn vector = side instanceof TableColumn table ? table.ends() : (VectorColumn) side;
    int first = vector.grow(count);
    Arrays.fill(vector.ints(), first, first + count, end);
  }

  /** Makes structs. */
  @Override
  public void read(
      Column[] columns, int from, int count, @Nullable Object[] values, ReadContext context) {
    load(null, null, columns, from, count, values, context);
  }

  /**
   * Gives objects their fields, or makes records or structs.
   *
   * @param wanted which fields, or null for all
   * @param owners the class of the objects, with their notes; null for structs
   */
  @SuppressWarnings("NullAway") // A class's binding gets objects, and a struct's makes them.
  void load(
      boolean @Nullable [] wanted,
      LoadedClass.@Nullable Level owners,
      Column[] columns,
      int from,
      int count,
      @Nullable Object[] values,
      ReadContext context) {
    int waiting = context.waiting.size();
    int lent = context.scratch.lent();
    Object[] arrays = new Object[notes.length];
    for (int i = 0; i < arrays.length; i++) {
      if (wanted != null && !wanted[i]) {
        continue;
      } else if (codec(i) == null) {
        arrays[i] = ((VectorColumn) columns[i]).array();
        continue;
      }
      @Nullable Object[] block = context.scratch.borrow(count);
      arrays[i] = block;
      if (owners != null && codec(i) instanceof ValueCodec noted) {
        if (noted.readPlain(owners, from, count, block, context)) {
          continue;
        }
        ValueReader reader = ReflectiveLoad.of(context).reader;
        for (int k = 0; k < count; k++) {
          block[k] = reader.read(owners.site(i, from + k));
        }
      } else {
        codec(i).read(columns[i], from, count, block, context);
      }
    }
    boolean hasLateItems = members.isRecord() && context.waiting.size() > waiting;
    if (hasLateItems) {
      DeferredWork.fillIfPossible(context.waiting.subList(waiting, context.waiting.size()));
    }
    try {
      binding.load(values, BindingAccess.get().newBlock(arrays, from, count));
    } catch (RowFailure failure) {
      throw failure.at(columns, from);
    }
    for (int i = 0; members.isRecord() && i < arrays.length; i++) {
      if (codec(i) instanceof ValueCodec && (hasLateItems || members.field(i).holdsExtern())) {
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
