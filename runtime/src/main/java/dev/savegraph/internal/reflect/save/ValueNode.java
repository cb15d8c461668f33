package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence of a collection, an array or another value with an identity in a save. Its note
 * can only be written when the walk has ended, as a later field may turn out to share the value.
 */
final class ValueNode {
  /** The position of what a wrapper wraps or an extern is stored as: it has its parent's cell. */
  static final int INNER = -1;

  /** The field of one object that is being written. */
  static final class Site {
    final Column column;
    final int row;
    final JavaField field;

    // These are null in a struct, which has no side fields.
    @Nullable VectorColumn notes;
    @Nullable Object owner;
    @Nullable ExistingClass ownerClass;
    @Nullable SavedBlock block;

    /** The position of the owner in its block. */
    int index;

    /** Whether the owner is a constant, which a load finds as it is. */
    boolean isConstant;

    Site(Column column, int row, JavaField field) {
      this.column = column;
      this.row = row;
      this.field = field;
    }

    boolean isCertain() {
      return ownerClass != null && ownerClass.isCertain(field);
    }
  }

  final Site site;
  final @Nullable ValueNode parent;
  final int position;
  final Object value;

  /** The key under which a map has the value. */
  @Nullable Object key;

  /** What it says of itself, apart from what it wraps, its items and its sharing. */
  Note form = Note.PLAIN;

  /** A note that goes around the form, such as the name of a static field. */
  @Nullable Note outer;

  /** The number of items or entries in its cell. */
  int size;

  boolean isMap;
  boolean hasTextKeys;

  /** Whether the walk is still within its items. */
  boolean isOpen;

  /** Whether its cell is left empty, as another of the same column has the items. */
  boolean isOmitted;

  /** Whether only another occurrence knows all that is needed to make the value. */
  boolean isBorrowed;

  /** The first occurrence of the value. The fields below are used only there. */
  ValueNode first = this;

  /** Above 0 if the value is shared. */
  int number;

  /** The later occurrences that are each the first in their column. */
  @Nullable List<ValueNode> copies;

  /** What an extern was stored as. */
  @Nullable Object stored;

  private @Nullable ValueNode inner;
  private @Nullable List<ValueNode> noted;
  private boolean isMarked;

  ValueNode(Site site, @Nullable ValueNode parent, int position, Object value) {
    this.site = site;
    this.parent = parent;
    this.position = position;
    this.value = value;
  }

  /** Says that this needs a note. {@code fields} gains the node of its field, if that had none. */
  void mark(List<ValueNode> fields) {
    for (ValueNode node = this; node != null && !node.isMarked; node = node.parent) {
      node.isMarked = true;
      ValueNode above = node.parent;
      if (above == null) {
        fields.add(node);
      } else if (node.position == INNER) {
        above.inner = node;
      } else {
        above.noted = above.noted == null ? new ArrayList<>() : above.noted;
        above.noted.add(node);
      }
    }
  }

  /** The occurrence that has the items in this column, if there is one. */
  @Nullable ValueNode copyIn(Column column) {
    ValueNode found = site.column == column ? this : null;
    for (int i = 0; found == null && copies != null && i < copies.size(); i++) {
      found = copies.get(i).site.column == column ? copies.get(i) : null;
    }
    return found;
  }

  Note toNote() {
    if (isOmitted) {
      return new Note(Note.SAME, first.number);
    }
    Note note = inner == null ? form : form.around(inner.toNote());
    note = noted == null ? note : ItemNoteWriter.write(this, noted, note);
    note = outer == null ? note : outer.around(note);
    if (first.number == 0) {
      return note;
    }
    return isBorrowed
        ? new Note(Note.COPY, first.number)
        : new Note(Note.SHARED, first.number).around(note);
  }

  /** {@code problem} continues a sentence that starts with the path to this value. */
  CellFault fault(String problem, @Nullable Throwable cause) {
    StringBuilder steps = new StringBuilder();
    for (ValueNode node = this; node.parent != null; node = node.parent) {
      if (node.position != INNER) {
        steps.insert(0, node.step(node.parent.isMap));
      }
    }
    String text = steps.length() == 0 ? problem : steps + " " + problem;
    return cause == null
        ? new CellFault(site.column, site.row, text)
        : new CellFault(site.column, site.row, text, cause);
  }

  CellFault fault(String problem) {
    return fault(problem, null);
  }

  private String step(boolean isInMap) {
    if (!isInMap) {
      return "[" + position + "]";
    } else if (key instanceof String || key instanceof Number) {
      return "[" + Quoting.value(key) + "]";
    }
    return (position % 2 == 0 ? ".keys[" : ".values[") + position / 2 + "]";
  }
}
