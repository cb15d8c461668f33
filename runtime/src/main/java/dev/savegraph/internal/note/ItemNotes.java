package dev.savegraph.internal.note;

import dev.savegraph.internal.column.ItemSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
  private final Note whole;
  private final ItemSource cell;

  private ItemNotes(Note whole, ItemSource cell) {
    this.whole = whole;
    own = whole.isOnItems() ? whole.note(0) : whole;
    this.cell = cell;
  }

  /** A quick test of a note's text, which is false only if no part of it is on items. */
  public static boolean mayBeIn(String text) {
    return text.contains("at(") || text.contains("each(") || text.contains("under(");
  }

  /** {@code note} is one that {@link Note#isOnItems}. */
  public static ItemNotes read(Note note, ItemSource cell) {
    if (note.is(Note.AT)) {
      int check = cell.size();
      for (int i = 2; i < note.size(); i += 2) {
        int position = note.number(i);
        check =
            Note.extendCheck(
                check,
                position >= 0 && position < cell.partCount() ? cell.part(position).size() : -1);
      }
      if (check != note.number(1)) {
        throw new IllegalArgumentException("the items have been edited since it was written");
      }
    }
    return readMoved(note, cell);
  }

  /** Reads any note on a collection whose entries the caller has moved, and so checks nothing. */
  public static ItemNotes readMoved(Note note, ItemSource cell) {
    ItemNotes notes = new ItemNotes(note, cell);
    if (note.is(Note.EACH)) {
      notes.each[0] = note.note(1);
      notes.each[1] = note.note(2);
    } else if (note.is(Note.UNDER)) {
      for (int i = 1; i < note.size(); i += 2) {
        notes.byPositionOrKey.put(note.text(i), note.note(i + 1));
      }
    } else if (note.is(Note.AT)) {
      for (int i = 2; i < note.size(); i += 2) {
        notes.byPositionOrKey.put(note.number(i), note.note(i + 1));
      }
    }
    return notes;
  }

  /** The note on an item, or on a map's keys and values in turn. */
  public Note at(int position) {
    return at(position, position);
  }

  /** The same for an item that has moved since the note was written. */
  public Note at(int formerPosition, int position) {
    boolean isValue = cell.isMap() && position % 2 == 1;
    Note note = byPositionOrKey.get(formerPosition);
    if (note == null && isValue && !byPositionOrKey.isEmpty()) {
      note = byPositionOrKey.get(cell.part(position - 1).text());
    }
    return note != null ? note : each[isValue ? 1 : 0];
  }

  /** The whole note for items that have these notes. It keeps its form if that still fits. */
  public Note with(Note[] items) {
    List<Object> arguments = new ArrayList<>(List.of(own, 0));
    int check = cell.size();
    boolean fits = !whole.is(Note.AT);
    for (int i = 0; i < items.length; i++) {
      fits = fits && (items[i].equals(at(i)) || items[i].toString().equals(at(i).toString()));
      if (!items[i].isPlain()) {
        arguments.add(i);
        arguments.add(items[i]);
        check = Note.extendCheck(check, cell.part(i).size());
      }
    }
    arguments.set(1, check);
    return fits ? whole : arguments.size() == 2 ? own : new Note(Note.AT, arguments.toArray());
  }
}
