package dev.savegraph.internal.note;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.schema.NameSyntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A side field that holds notes, with the field that they are about, by their positions. */
public record NoteColumn(ClassRange range, int position, int subject) {
  /** Those of a graph that have any note. */
  public static List<NoteColumn> of(ColumnGraph graph) {
    List<NoteColumn> all = new ArrayList<>();
    for (ClassRange range : graph.classes()) {
      for (int i = 0; i < range.columns().length; i++) {
        NoteColumn column = at(range, i);
        if (column != null && !((VectorColumn) range.columns()[i]).isBlank()) {
          all.add(column);
        }
      }
    }
    return all;
  }

  /** Null if the field at this position is not one for notes. */
  public static @Nullable NoteColumn at(ClassRange range, int position) {
    String side = range.type().fields().get(position).name();
    String name = subjectOf(side);
    if (name != null
        && range.columns()[position] instanceof VectorColumn notes
        && notes.element() == Element.STRING) {
      for (int i = 0; i < range.columns().length; i++) {
        if (range.type().fields().get(i).name().equals(name)) {
          return new NoteColumn(range, position, i);
        }
      }
    }
    return null;
  }

  /** The name of the field that a side field has notes on; null for any other field. */
  public static @Nullable String subjectOf(String side) {
    return side.equals(Note.DATA_NOTE_FIELD) ? Note.DATA_FIELD : NameSyntax.subjectOf(side);
  }

  /** For each row, the index of its note in the pool of strings, or 0. */
  public int[] cells() {
    return ((VectorColumn) range.columns()[position]).ints();
  }

  /** The value that the note in a row is about. */
  public ColumnCell value(ColumnGraph graph, int row) {
    return new ColumnCell(graph, range.columns()[subject], row);
  }

  /** The field that the notes are about, for messages. */
  public String subjectName() {
    return range.type().name() + "." + range.type().fields().get(subject).name();
  }
}
