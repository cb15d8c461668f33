package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.field.JavaField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The field of one object or struct that is being loaded. */
final class LoadSite {
  /** Which of the values that the field holds already may be filled, and not replaced. */
  enum Reuse {
    NONE,
    /** Only a collection in the field itself: that is all that a failed load can undo. */
    LIVE,
    /** The value of the field, whatever it is. */
    FIELD,
    /** Its items too, since something that is not saved may be bound to them. */
    ALL
  }

  final JavaField field;
  final Column column;
  final int row;
  Note note = Note.PLAIN;
  Reuse reuse = Reuse.NONE;

  /** Null in a struct. */
  @Nullable LoadedClass owners;

  int ownerId;

  /** The numbers of the shared values that the note mentions. */
  @Nullable List<Integer> shared;

  LoadSite(JavaField field, Column column, int row) {
    this.field = field;
    this.column = column;
    this.row = row;
  }

  /** The object, if it exists before its fields are loaded. */
  @Nullable Object owner() {
    return owners == null ? null : owners.load.context.objects.get(ownerId);
  }

  /** What the field holds now. */
  @Nullable Object current() {
    Object owner = field.isData() ? null : owner();
    return owner == null ? null : field.get(owner);
  }

  /**
   * Whether the schema or the class leaves no doubt that the constructor's collection is the right
   * one.
   */
  boolean isTrusted() {
    return owners != null && owners.type != null && (field.isRefilled || field.hasOneSource);
  }
}
