package dev.savegraph.internal.note;

import dev.savegraph.internal.column.ColumnCell;
import java.util.HashMap;
import java.util.Map;

/**
 * The notes on the items of one collection, which are written around its own note. Another program
 * may have edited the items, so those that go by position carry a check.
 */
public final class ItemNotes {
  /** The note on the collection itself. */
  public final Note own;

  /** For keys or items, and for values. */
  private final Note[] each = {Note.PLAIN, Note.PLAIN};

  private final Map<Object, Note> byPositionOrKey = new HashMap<>();
  private final ColumnCell cell;

  private ItemNotes(Note own, ColumnCell cell) {
    this.own = own;
    this.cell = cell;
  }

  /** {@code note} is one that {@link Note#isOnItems}. */
  public static ItemNotes read(Note note, ColumnCell cell) {
    ItemNotes notes = new ItemNotes(note.note(0), cell);
    if (note.is(Note.EACH)) {
      notes.each[0] = note.note(1);
      notes.each[1] = note.note(2);
    } else if (note.is(Note.UNDER)) {
      for (int i = 1; i < note.size(); i += 2) {
        notes.byPositionOrKey.put(note.text(i), note.note(i + 1));
      }
    } else {
      int check = cell.size();
      for (int i = 2; i < note.size(); i += 2) {
        int position = note.number(i);
        notes.byPositionOrKey.put(position, note.note(i + 1));
        check =
            Note.extendCheck(
                check,
                position >= 0 && position < cell.partCount() ? cell.part(position).size() : -1);
      }
      if (check != note.number(1)) {
        throw new IllegalArgumentException("the items have been edited since it was written");
      }
    }
    return notes;
  }

  /** The note on an item, or on a map's keys and values in turn. */
  public Note at(int position) {
    boolean isValue = cell.isMap() && position % 2 == 1;
    Note note = byPositionOrKey.get(position);
    if (note == null && isValue && !byPositionOrKey.isEmpty()) {
      note = byPositionOrKey.get(cell.part(position - 1).text());
    }
    return note != null ? note : each[isValue ? 1 : 0];
  }
}
