package dev.savegraph.internal.reflect;

import dev.savegraph.internal.reflect.note.Note;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The notes on the items of one collection, which are written around its own note. Another program
 * may have edited the items, so those that go by position carry a check.
 */
final class ItemNotes {
  /** The note on the collection itself. */
  final Note own;

  /** For keys or items, and for values. */
  private final Note[] each = {Note.PLAIN, Note.PLAIN};

  private final Map<Object, Note> byPositionOrKey = new HashMap<>();
  private final Cell cell;

  private ItemNotes(Note own, Cell cell) {
    this.own = own;
    this.cell = cell;
  }

  static boolean isSuch(Note note) {
    return note.is(Note.EACH) || note.is(Note.UNDER) || note.is(Note.AT);
  }

  static Note write(ValueNode parent, List<ValueNode> items, Note own) {
    List<Object> arguments = new ArrayList<>(List.of(own));
    int stride = parent.isMap ? 2 : 1;
    String[] texts = new String[stride];
    Note[] firsts = {Note.PLAIN, Note.PLAIN};
    int[] counts = new int[stride];
    boolean isUniform = true;
    boolean isByKey = parent.hasTextKeys;
    List<Note> notes = new ArrayList<>();
    int check = parent.size;
    for (ValueNode item : items) {
      Note note = item.toNote();
      notes.add(note);
      int side = item.position % stride;
      if (counts[side]++ == 0) {
        firsts[side] = note;
        texts[side] = note.toString();
      }
      isUniform = isUniform && texts[side].equals(note.toString());
      isByKey &= side == 1;
      check = mix(check, item.size);
    }
    for (int count : counts) {
      isUniform &= count == 0 || (count == parent.size && count > 1);
    }
    if (isUniform) {
      return new Note(Note.EACH, own, firsts[0]).around(firsts[1]);
    } else if (!isByKey) {
      arguments.add(check);
    }
    for (int i = 0; i < notes.size(); i++) {
      arguments.add(
          isByKey ? Objects.requireNonNull(items.get(i).key) : (Object) items.get(i).position);
      arguments.add(notes.get(i));
    }
    return new Note(isByKey ? Note.UNDER : Note.AT, arguments.toArray());
  }

  private static int mix(int check, int size) {
    return (31 * check + size) & Integer.MAX_VALUE;
  }

  /** {@code note} is one that {@link #isSuch}. */
  static ItemNotes read(Note note, Cell cell) {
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
            mix(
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
  Note at(int position) {
    boolean isValue = cell.isMap() && position % 2 == 1;
    Note note = byPositionOrKey.get(position);
    if (note == null && isValue && !byPositionOrKey.isEmpty()) {
      note = byPositionOrKey.get(cell.part(position - 1).text());
    }
    return note != null ? note : each[isValue ? 1 : 0];
  }
}
