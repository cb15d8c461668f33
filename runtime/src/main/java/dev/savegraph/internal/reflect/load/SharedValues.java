package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.note.ItemNotes;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of a load that several cells hold. One cell of each is loaded. Another program may
 * have edited the others, so each is compared with that one, and is loaded apart if it differs, as
 * one value with the copies that equal it.
 */
final class SharedValues {
  /** One shared value, and the cell that it is loaded from. */
  static final class Group {
    final LoadSite site;
    final ValueType valueType;
    final ColumnCell cell;
    final Note note;

    /** Whether the value is that of the field, perhaps within wrappers, and not an item in it. */
    final boolean isWhole;

    /** How many wrappers lie around it. */
    final int depth;

    @Nullable Object value;
    boolean isLoading;
    private @Nullable Long hash;

    Group(LoadSite site, ValueType valueType, ColumnCell cell, Note note, int depth) {
      this.site = site;
      this.valueType = valueType;
      this.cell = cell;
      this.note = note;
      this.depth = depth;
      isWhole = depth >= 0;
    }

    boolean isAt(ColumnCell other) {
      return cell.column == other.column && cell.row == other.row;
    }

    /** What a constructor made is best loaded where it lies, as others may be bound to it. */
    private int rank() {
      boolean isKept = site.field.isFinal() || site.field.isRefilled;
      boolean isBound =
          site.owners != null && site.owners.type != null && !site.owners.type.unsaved.isEmpty();
      return !isWhole
          ? 0
          : site.field.isSuper() ? 5 : 1 + (depth > 0 ? 0 : (isKept ? 1 : 0) + (isBound ? 2 : 0));
    }
  }

  private static final int NOTE_BYTES = 8;

  private final ReflectiveLoad load;
  private final Map<Integer, Group> groups = new HashMap<>();

  /** For each number, the copies that differ from the one of its group, by their hashes. */
  private final Map<Integer, Map<Long, Group>> variants = new HashMap<>();

  /** For each column, the rows that were left empty, and the number of their value. */
  private final IdentityHashMap<Column, Map<Integer, Integer>> omitted = new IdentityHashMap<>();

  /** The fields whose notes mention a shared value, by their column and row. */
  final IdentityHashMap<Column, Map<Integer, LoadSite>> sites = new IdentityHashMap<>();

  /** Whether any note asks for what a constructor made. */
  boolean needsConstructors;

  SharedValues(ReflectiveLoad load) {
    this.load = load;
  }

  @Nullable Group group(int number) {
    return groups.get(number);
  }

  /** Reads the note on a field. */
  void add(LoadSite site) {
    try {
      add(
          site,
          site.field.valueType,
          new ColumnCell(load.graph, site.column, site.row),
          site.note,
          0);
    } catch (IllegalArgumentException e) {
      throw ValueReader.misfit(site, e);
    }
    if (site.shared != null) {
      sites.putIfAbsent(site.column, new HashMap<>());
      sites.get(site.column).put(site.row, site);
    }
  }

  /** {@code depth} counts the wrappers around a field's value, and is negative among items. */
  private void add(LoadSite site, ValueType valueType, ColumnCell cell, Note note, int depth) {
    // Many rows can point at one long note.
    load.budget.charge(NOTE_BYTES * (1L + note.size()), "the notes of the save");
    needsConstructors |= note.is(Note.OWN);
    if (View.namesSharedValue(note)) {
      site.shared = site.shared == null ? new ArrayList<>() : site.shared;
      site.shared.add(note.number(0));
    }
    if (note.is(Note.SHARED) && !cell.isNull) {
      Group known = groups.get(note.number(0));
      Group group = new Group(site, valueType, cell, note.note(1), depth);
      if (known == null || group.rank() > known.rank()) {
        groups.put(note.number(0), group);
      }
    } else if (note.is(Note.SAME)) {
      omitted.putIfAbsent(cell.column, new HashMap<>());
      omitted.get(cell.column).put(cell.row, note.number(0));
    }
    if (note.isOnItems()) {
      ItemNotes items = ItemNotes.read(note, cell);
      add(site, valueType, cell, items.own, depth);
      load.budget.charge(cell.partCount(), "the notes of the save");
      for (int i = 0; i < cell.partCount(); i++) {
        if (!items.at(i).isPlain()) {
          add(site, valueType.part(i), cell.part(i), items.at(i), -1);
        }
      }
      return;
    }
    boolean isExtern = note.is(Note.EXTERN);
    for (Note part : note.parts()) {
      int inner = isExtern || depth < 0 ? -1 : depth + (Wrapper.named(note.word) == null ? 0 : 1);
      add(site, isExtern ? valueType.part(0) : valueType, cell, part, inner);
    }
  }

  /** Whether a cell holds what the one that a group is loaded from does. */
  boolean isCopy(ColumnCell cell, Group group) {
    return group.isAt(cell) || hash(cell) == hash(group);
  }

  /** The group of the copies that equal this one, which differs from that of its own group. */
  Group variant(LoadSite site, ValueType valueType, ColumnCell cell, Note shared) {
    variants.putIfAbsent(shared.number(0), new HashMap<>());
    Map<Long, Group> byHash = variants.get(shared.number(0));
    Group own = new Group(site, valueType, cell, shared.note(1), -1);
    Group known = byHash.putIfAbsent(hash(cell), own);
    return known == null ? own : known;
  }

  /** Whether a cell holds what a view of a group's map shows, in any order. */
  boolean isView(ColumnCell cell, View view, Group map) {
    if (view == View.ENTRIES || !map.cell.isMap()) {
      return cell.size() == 0 && map.cell.isMap();
    }
    long difference = 0;
    for (int i = 0; cell.size() == map.cell.size() && i < map.cell.partCount(); i++) {
      boolean isShown = view == View.DESCENDING || (view == View.VALUES) == (i % 2 == 1);
      difference += isShown ? hash(map.cell.part(i)) : 0;
      difference -= i < cell.partCount() ? hash(cell.part(i)) : 0;
    }
    return cell.size() == map.cell.size() && difference == 0;
  }

  private long hash(Group group) {
    if (group.hash == null) {
      group.hash = 0L; // A value that holds itself meets this.
      group.hash = hash(group.cell);
    }
    return group.hash;
  }

  /** The same for equal content, whether it lies in boxes or in columns of its own type. */
  private long hash(ColumnCell cell) {
    if (cell.isNull) {
      return 1;
    } else if (cell.column instanceof VectorColumn vector) {
      String text = cell.text();
      return text != null
          ? load.hashOfText(vector.ints()[cell.row])
          : mix(2, bits(vector.array(), cell.row));
    }
    TableColumn table = (TableColumn) cell.column;
    long hash = 3;
    if (!table.layout().hasEnds()) {
      for (Column field : table.children()) {
        hash = mix(hash, hash(new ColumnCell(load.graph, field, cell.row)));
      }
      return hash;
    }
    Map<Integer, Integer> rows = cell.size() == 0 ? omitted.get(table) : null;
    Group group = rows == null ? null : groups.get(rows.get(cell.row));
    if (group != null) {
      return hash(group);
    }
    for (int i = 0, count = cell.isMap() ? cell.partCount() : cell.size(); i < count; i++) {
      hash = mix(hash, hash(cell.part(i)));
    }
    return hash;
  }

  private static long bits(Object array, int row) {
    if (array instanceof boolean[] flags) {
      return flags[row] ? 1 : 0;
    } else if (array instanceof float[] || array instanceof double[]) {
      return Double.doubleToLongBits(Array.getDouble(array, row));
    }
    return Array.getLong(array, row);
  }

  /** The finalizer of SplitMix64. */
  static long mix(long hash, long value) {
    long bits = hash * 0x9E3779B97F4A7C15L + value;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
