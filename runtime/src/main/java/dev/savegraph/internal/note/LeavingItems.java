package dev.savegraph.internal.note;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the notes that go by position true when entries leave their collections, as those with a
 * cleared or dropped target do. It runs just before they leave, and a subclass says which will.
 */
public abstract class LeavingItems {
  /** The shared values that have a copy which stays, and the fields that have lost a copy. */
  private final Set<Integer> copied = new HashSet<>();

  private final Map<Integer, ColumnCell> lostIn = new HashMap<>();

  /** The shared values that a holder without a copy needs. */
  private final Set<Integer> needed = new HashSet<>();

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Change(int[] cells, int row, int index) {}

  /** Whether an item, a key or a value takes its entry out of a collection of this type. */
  protected abstract boolean leaves(Type collection, Column parts, int row, boolean isValue);

  /** False spares a look at the notes of a field of this type. */
  protected boolean mayLoseEntries(Type field) {
    return true;
  }

  /**
   * Changes the side fields in place, and returns the pool that they then need.
   *
   * @param keepsCopies whether to throw a {@link CellFault} if the last copy of a value would leave
   */
  public final String[] renumber(ColumnGraph graph, Budget budget, boolean keepsCopies) {
    String[] pool = graph.strings();
    List<String> added = new ArrayList<>();
    List<Change> changes = new ArrayList<>();
    for (NoteColumn column : NoteColumn.of(graph)) {
      int[] cells = column.cells();
      Type type = column.range().columns()[column.subject()].layout().type();
      for (int row = 0, rows = mayLoseEntries(type) ? column.range().count() : 0;
          row < rows;
          row++) {
        String text = cells[row] == 0 ? "" : pool[cells[row]];
        if (text.indexOf('(') >= 0 && (keepsCopies || text.contains("at("))) {
          String now = renumbered(text, column.value(graph, row), budget);
          if (!now.equals(text)) {
            changes.add(new Change(cells, row, pool.length + added.size()));
            added.add(now);
          }
        }
      }
    }
    for (Map.Entry<Integer, ColumnCell> lost : lostIn.entrySet()) {
      if (keepsCopies && needed.contains(lost.getKey()) && !copied.contains(lost.getKey())) {
        throw lost.getValue()
            .fault(
                "shares a large value, whose items would be saved only under weak keys that are"
                    + " cleared; remove those entries before the save");
      }
    }
    String[] longer = added.isEmpty() ? pool : Arrays.copyOf(pool, pool.length + added.size());
    for (int i = 0; i < added.size(); i++) {
      longer[pool.length + i] = added.get(i);
      changes.get(i).cells[changes.get(i).row] = changes.get(i).index;
    }
    return longer;
  }

  /** The note on one field, as it must be once the entries have left. */
  public final String renumbered(String text, ColumnCell field, Budget budget) {
    long bytes = (long) Note.PARSED_BYTES_PER_CHAR * text.length();
    budget.requireRoom(bytes, "the notes of the save");
    budget.charge(text.length(), "the notes of the save");
    try {
      return renumbered(Note.parse(text), field, field, false).toString();
    } catch (IllegalArgumentException notANote) {
      return text; // Only a load that needs it refuses it.
    }
  }

  /** {@code isLost} says that the cell lies in an entry that leaves. */
  private Note renumbered(Note note, ColumnCell cell, ColumnCell field, boolean isLost) {
    if (note.is(Note.SHARED) && isLost) {
      lostIn.put(note.number(0), field);
    } else if (note.is(Note.SHARED)) {
      copied.add(note.number(0));
    } else if (!isLost && (note.is(Note.SAME) || note.is(Note.ENTRIES))) {
      needed.add(note.number(0));
    }
    Object[] arguments = note.arguments();
    if (!note.isOnItems()) {
      for (int i = 0; i < arguments.length; i++) {
        if (arguments[i] instanceof Note part) {
          arguments[i] = renumbered(part, cell, field, isLost);
        }
      }
      return new Note(note.word, arguments);
    }
    ItemNotes items = ItemNotes.read(note, cell);
    List<Object> listed = new ArrayList<>();
    int stride = cell.isMap() ? 2 : 1;
    int check = sizeAfter(cell);
    boolean isSame = true;
    for (int i = 0, position = 0; i < cell.partCount(); i++) {
      boolean isLeaving = leaves(cell, i / stride);
      Note before = items.at(i);
      Note after =
          before.isPlain() ? before : renumbered(before, cell.part(i), field, isLost || isLeaving);
      if (!isLeaving && !before.isPlain()) {
        listed.add(position);
        listed.add(after);
        check = Note.extendCheck(check, sizeAfter(cell.part(i)));
        isSame = isSame && after.toString().equals(before.toString());
      }
      position += isLeaving ? 0 : 1;
    }
    arguments[0] = renumbered(items.own, cell, field, isLost);
    if (isSame && !note.is(Note.AT)) {
      return new Note(note.word, arguments);
    }
    listed.add(0, arguments[0]);
    listed.add(1, check);
    return new Note(Note.AT, listed.toArray());
  }

  private boolean leaves(ColumnCell collection, int entry) {
    Type type = collection.column.layout().type();
    int row = collection.start() + entry;
    return leaves(type, collection.parts(0), row, false)
        || (collection.isMap() && leaves(type, collection.parts(1), row, true));
  }

  private int sizeAfter(ColumnCell cell) {
    int size = cell.size();
    for (int i = 0; cell.isContainer() && i < cell.size(); i++) {
      size -= leaves(cell, i) ? 1 : 0;
    }
    return size;
  }
}
