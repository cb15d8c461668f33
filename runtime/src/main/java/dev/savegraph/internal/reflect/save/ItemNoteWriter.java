package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.note.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts the notes on the items of one collection around its own note, in the shortest form. */
final class ItemNoteWriter {
  private ItemNoteWriter() {}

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
      check = Note.extendCheck(check, item.size);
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
}
