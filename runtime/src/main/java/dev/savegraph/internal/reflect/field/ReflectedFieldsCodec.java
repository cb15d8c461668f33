package dev.savegraph.internal.reflect.field;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.convert.AbsentFields;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.jdk.SuperCalls;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.Composite;
import dev.savegraph.type.StructDef;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of an existing class or struct, with the side fields that follow them. */
public abstract class ReflectedFieldsCodec extends FieldsCodec {
  public final JavaMembers members;

  // The positions of the side fields of the object as a whole. They are -1 below the topmost class.
  public final int held;
  public final int constant;
  public final int absent;
  public final int data;
  public final int dataNote;

  public final FieldsBinding binding;

  /** For each field, the position of its side field, or -1. */
  private final int[] notes;

  protected ReflectedFieldsCodec(
      Composite type, FieldsBinding binding, CodecFactory codecs, Layout.Table layout) {
    super(type, binding, codecs, layout);
    this.binding = binding;
    members = ((ReflectedBinding) binding).members();
    held = SideFields.position(type, Note.HELD_FIELD);
    constant = SideFields.position(type, SideFields.CONSTANT);
    absent = SideFields.position(type, AbsentFields.NAME);
    data = SideFields.position(type, Note.DATA_FIELD);
    dataNote = SideFields.position(type, Note.DATA_NOTE_FIELD);
    notes = new int[members.size()];
    for (int i = 0; i < notes.length; i++) {
      notes[i] = SideFields.position(type, NameSyntax.sideOf(type.fields().get(i).name()));
    }
  }

  /** The position of the side field with the notes on a field, or -1. */
  public int notesOf(int field) {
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

  public static @Nullable ReflectedFieldsCodec lastExisting(ClassModel model) {
    ReflectedFieldsCodec last = null;
    for (FieldsCodec level : model.levels) {
      last = level.withoutAddOns() instanceof ReflectedFieldsCodec own ? own : last;
    }
    return last;
  }
}
