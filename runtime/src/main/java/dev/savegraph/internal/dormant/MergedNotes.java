package dev.savegraph.internal.dormant;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.note.ItemNotes;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.note.NoteColumn;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The notes on the items of collections that get hidden entries back. A live entry keeps the note
 * that this save gave it, and a hidden one that of the load, wherever each then lies.
 */
final class MergedNotes {
  /** Stands for a position that an entry did not have. */
  static final int NONE = -1;

  private final DormantIdMapper translation;
  private final ColumnGraph loaded;
  private final List<Place> places = new ArrayList<>();

  /** By the column and row of a collection, the live and the loaded position of each entry. */
  private final Map<Column, Map<Integer, int[]>> origins = new HashMap<>();

  private record Place(NoteColumn now, int row, NoteColumn old, int oldRow) {}

  /** Finds the fields of one load's hosts that have hidden parts, and notes on items. */
  MergedNotes(ColumnGraph graph, DormantIdMapper translation) {
    this.translation = translation;
    loaded = translation.share.split.graph;
    for (ClassRange source : loaded.classes()) {
      HiddenParts[] masks = translation.share.split.masksOf(source.type());
      ClassRange range = graph.range(source.type().name());
      for (int i = 0; masks != null && range != null && i < masks.length; i++) {
        NoteColumn old = masks[i].known == null ? null : NoteColumn.at(source, i);
        if (old != null) {
          addPlaces(new NoteColumn(range, i, old.subject()), old, masks[old.subject()]);
        }
      }
    }
  }

  private void addPlaces(NoteColumn now, NoteColumn old, HiddenParts mask) {
    for (int at = mask.touched.nextSetBit(0); at >= 0; at = mask.touched.nextSetBit(at + 1)) {
      int id = old.range().firstId() + at;
      if (translation.share.hosts.get(id) && translation.ids[id] > 0) {
        Place place = new Place(now, translation.ids[id] - now.range().firstId(), old, at);
        if (ItemNotes.mayBeIn(liveText(place)) || ItemNotes.mayBeIn(loadedText(place))) {
          places.add(place);
        }
      }
    }
  }

  private String liveText(Place place) {
    int index = place.now.cells()[place.row];
    return index == 0 ? Note.PLAIN.word : translation.strings.get(index);
  }

  private String loadedText(Place place) {
    int index = place.old.cells()[place.oldRow];
    return index == 0 ? Note.PLAIN.word : loaded.strings()[index];
  }

  /** Whether the merge must say where its entries come from. */
  boolean needsOrigins() {
    return !places.isEmpty();
  }

  /** {@code positions} has two for each entry of a merged collection: the live, then the loaded. */
  void setOrigins(Column collections, int row, int[] positions) {
    origins.computeIfAbsent(collections, any -> new HashMap<>()).put(row, positions);
  }

  /** A column gives way to one with the same rows. Those of boxes do so for each level of them. */
  void replace(Column before, Column after) {
    Map<Integer, int[]> rows = origins.remove(before);
    if (rows != null) {
      origins.put(after, rows);
    }
  }

  /** Writes the notes anew, once the values are merged. */
  void write(ColumnGraph stacked) {
    ColumnGraph graph =
        places.isEmpty() ? stacked : stacked.withStrings(translation.strings.toArray());
    for (Place place : places) {
      Note live = Note.parse(liveText(place));
      ColumnCell cell = place.now.value(graph, place.row);
      ColumnCell oldCell = place.old.value(loaded, place.oldRow);
      String text;
      try {
        text = merged(live, cell, Note.parse(loadedText(place)), oldCell).toString();
      } catch (IllegalArgumentException neverRead) {
        // The load did not need that note, and a broken one must not stand in the way of a save.
        text = merged(live, cell, Note.PLAIN, oldCell).toString();
      }
      if (!text.equals(liveText(place))) {
        place.now.cells()[place.row] = translation.strings.add(text);
      }
    }
  }

  private Note merged(Note live, ColumnCell cell, Note old, ColumnCell oldCell) {
    int[] from = cell.isNull ? null : origins.getOrDefault(cell.column, Map.of()).get(cell.row);
    if (from == null || !cell.isContainer()) {
      return live;
    }
    int inner = Wrapper.innerPosition(live);
    if (inner >= 0) {
      return live.around(inner, merged(live.note(inner), cell, old, oldCell));
    } else if (View.namesSharedValue(live) || live.is(Note.OBJECT)) {
      return live; // A load takes the items from elsewhere.
    }
    ItemNotes present = ItemNotes.readMoved(live, cell);
    ItemNotes before = ItemNotes.readMoved(onItems(old), oldCell);
    int stride = cell.isMap() ? 2 : 1;
    Note[] items = new Note[cell.partCount()];
    for (int i = 0; i < items.length; i++) {
      int livePosition = from[i / stride * 2];
      int oldPosition = from[i / stride * 2 + 1];
      int oldPart = oldPosition * stride + i % stride;
      if (livePosition == NONE) {
        items[i] = before.at(oldPart);
      } else {
        items[i] = present.at(livePosition * stride + i % stride, i);
        if (oldPosition != NONE) {
          items[i] = merged(items[i], cell.part(i), before.at(oldPart), oldCell.part(oldPart));
        }
      }
    }
    return present.with(items);
  }

  private static Note onItems(Note note) {
    int inner = Wrapper.innerPosition(note);
    return inner < 0 ? note : onItems(note.note(inner));
  }
}
