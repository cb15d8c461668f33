package dev.savegraph.internal.load;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.note.NoteColumn;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.Comparators;
import dev.savegraph.internal.reflect.jdk.FixedCollection;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Named;
import java.util.HashMap;
import java.util.Map;

/**
 * Refuses notes that need what a conversion has dropped. A load finds that out as it makes the
 * objects, but an upgrade makes none, and would replace a save with one that no build can load.
 */
final class UpgradedNotes {
  private final ColumnGraph graph;
  private final NoteColumn column;

  private UpgradedNotes(ColumnGraph graph, NoteColumn column) {
    this.graph = graph;
    this.column = column;
  }

  static void check(ColumnGraph graph, Budget budget) {
    Map<Integer, Note> parsed = new HashMap<>();
    for (NoteColumn column : NoteColumn.of(graph)) {
      UpgradedNotes notes = new UpgradedNotes(graph, column);
      for (int row = 0; row < column.range().count(); row++) {
        int index = column.cells()[row];
        String text = index == 0 ? "" : graph.strings()[index];
        budget.charge(text.length() / 64, "the notes of the save"); // Rows can share a long note.
        if (text.contains("('") || text.contains("object(")) {
          Note note = parsed.computeIfAbsent(index, any -> Note.parseOrPlain(text, budget));
          notes.check(note, row, /* isCode= */ column.value(graph, row).isNull);
        }
      }
    }
  }

  private void check(Note note, int row, boolean isCode) {
    CollectionKind kind = CollectionKind.named(note.word);
    if (note.is(Note.ARRAY) || (kind != null && kind.setting == CollectionKind.Setting.ENUM)) {
      String name = note.size() > 0 && note.arguments()[0] instanceof String text ? text : "";
      name = name.replace("[]", "");
      if (Named.find(graph.schema().removed(), name) != null) {
        throw refusal("the type " + Quoting.value(name));
      }
    } else if (note.is(Note.OBJECT)
        && note.startsWithNumber()
        && (isCode || note.hidesItems())
        && !isHeld(row, note.number(0))) {
      throw refusal(isCode ? "a comparator or another object" : "an object with its items");
    }
    boolean takesCode =
        note.is(Comparators.REVERSED)
            || FixedCollection.named(note.word) == FixedCollection.HEAP
            || (kind != null && kind.setting == CollectionKind.Setting.COMPARATOR);
    for (Note part : note.parts()) {
      check(part, row, takesCode);
    }
  }

  private boolean isHeld(int row, int position) {
    int id = column.range().firstId() + row;
    for (ClassRange level = column.range(); level != null; level = level.base()) {
      for (int i = 0; i < level.columns().length; i++) {
        if (level.type().fields().get(i).name().equals(Note.HELD_FIELD)) {
          ColumnCell held = new ColumnCell(graph, level.columns()[i], id - level.firstId());
          return position >= 0 && position < held.partCount() && !held.part(position).isNull;
        }
      }
    }
    return false;
  }

  private IncompatibleSaveException refusal(String needed) {
    return new IncompatibleSaveException(
        column.subjectName()
            + " needs "
            + needed
            + ", which is removed, so the upgraded save would not load. To keep its plain value,"
            + " set "
            + column.range().type().fields().get(column.position()).name()
            + " to null in a migration");
  }
}
