package dev.savegraph.internal.dormant;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.convert.GrowingPool;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.ItemNotes;
import dev.savegraph.internal.note.LeavingItems;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.note.NoteColumn;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The notes on dormant fields of existing classes. A note names a shared value by a number, and an
 * object by its position in its owner's {@code $$held}. Each save gives out both anew for the live
 * objects, so neither may connect a dormant note with a live one.
 */
final class DormantNotes {
  private static final int PARSED_BYTES_PER_CHAR = 32;

  private DormantNotes() {}

  /** The numbers that one note names, in all its parts. */
  private static final class Names {
    final Set<Integer> mentioned = new HashSet<>();
    final Set<Integer> defined = new HashSet<>();
    final Set<Integer> omitted = new HashSet<>();
    boolean usesHeld;

    /** The whole note, if a part of it is on the items of a collection. */
    @Nullable Note onItems;

    void add(Note note) {
      usesHeld |= note.is(Note.OBJECT) || note.is(Note.SAME);
      if (View.namesSharedValue(note)) {
        mentioned.add(note.number(0));
        if (note.is(Note.SHARED) || note.is(Note.SAME)) {
          (note.is(Note.SAME) ? omitted : defined).add(note.number(0));
        }
      }
      note.parts().forEach(this::add);
    }
  }

  /**
   * Checks that a later save can write the dormant notes again.
   *
   * @param losses gains the dormant fields that will no longer share a value with a live one
   * @throws IllegalArgumentException if it could not
   */
  static void check(DormantPartition split, List<Loss> losses, Budget budget) {
    refuseDormantHeld(split);
    refuseUnreadData(split);
    refuseDormantInOwnLayout(split);
    Map<Column, BitSet> leaving = hiddenEntries(split);
    Map<Integer, Names> byText = new HashMap<>();
    Set<Integer> live = new HashSet<>();
    Set<Integer> defined = new HashSet<>();
    Map<NoteColumn, Map<Names, Integer>> hidden = new LinkedHashMap<>();
    for (NoteColumn column : NoteColumn.of(split.graph)) {
      HiddenParts[] masks = split.masksOf(column.range().type());
      boolean isUnknown = masks == null || masks[column.position()].known == null;
      for (int row = 0; row < column.range().count(); row++) {
        if (column.cells()[row] == 0) {
          continue;
        }
        Names names = byText.get(column.cells()[row]);
        if (names == null) {
          names = namesIn(split.graph.strings()[column.cells()[row]], budget);
          byText.put(column.cells()[row], names);
        }
        // Many rows can point at one long note.
        budget.charge(names.mentioned.size(), "the notes of the save");
        boolean isDormant = split.dormant.get(column.range().firstId() + row);
        if (isUnknown && !isDormant && names.usesHeld) {
          throw new IllegalArgumentException(
              column.subjectName() + " needs an object beside its value");
        } else if (isUnknown || isDormant) {
          hidden.computeIfAbsent(column, it -> new HashMap<>()).merge(names, 1, Integer::sum);
          defined.addAll(isDormant ? names.defined : Set.of());
        } else {
          live.addAll(names.mentioned);
          if (names.onItems != null
              && !fitsWithout(leaving, names.onItems, column.value(split.graph, row))) {
            throw new IllegalArgumentException(
                column.subjectName()
                    + " has an unknown entry whose collection is shared or needs an object");
          }
        }
      }
    }
    LossTotals parted = new LossTotals();
    hidden.forEach(
        (column, counts) ->
            counts.forEach(
                (names, count) -> {
                  if (!defined.containsAll(names.omitted)) {
                    throw new IllegalArgumentException(
                        column.subjectName() + " has its items only in a field of a live object");
                  } else if (names.mentioned.stream().anyMatch(live::contains)) {
                    parted.add(Loss.Kind.DROPPED_TARGET, column.subjectName(), count);
                  }
                }));
    parted.appendTo(losses);
  }

  /** Makes the notes of the shown part of a graph fit its collections, which lack some entries. */
  static ColumnGraph withoutHiddenEntries(
      DormantPartition split, ColumnGraph shown, Budget budget) {
    Map<Column, BitSet> leaving = hiddenEntries(split);
    LeavingItems entries =
        new LeavingItems() {
          @Override
          protected boolean leaves(Type collection, Column parts, int row, boolean isValue) {
            BitSet hidden = leaving.get(parts);
            return hidden != null && hidden.get(row);
          }
        };
    GrowingPool strings = new GrowingPool(shown.strings());
    for (NoteColumn column : leaving.isEmpty() ? List.<NoteColumn>of() : NoteColumn.of(shown)) {
      ClassRange whole = Objects.requireNonNull(split.graph.range(column.range().type().name()));
      String side = column.range().type().fields().get(column.position()).name();
      int position = whole.type().fields().indexOf(Named.find(whole.type().fields(), side));
      NoteColumn source = Objects.requireNonNull(NoteColumn.at(whole, position));
      int[] cells = column.cells();
      for (int row = 0, id = whole.firstId(); row < column.range().count(); row++, id++) {
        id = split.dormant.nextClearBit(id);
        if (cells[row] != 0 && strings.get(cells[row]).contains("at(")) {
          ColumnCell value = source.value(split.graph, id - whole.firstId());
          cells[row] = strings.add(entries.renumbered(strings.get(cells[row]), value, budget));
        }
      }
    }
    return shown.withStrings(strings.toArray());
  }

  private static boolean isPartlyOnItems(Note note) {
    return note.isOnItems() || note.parts().stream().anyMatch(DormantNotes::isPartlyOnItems);
  }

  /**
   * For the columns of the items or keys of collections, the entries that the program does not see.
   */
  private static Map<Column, BitSet> hiddenEntries(DormantPartition split) {
    Map<Column, BitSet> leaving = new HashMap<>();
    for (ClassRange range : split.graph.classes()) {
      HiddenParts[] masks = split.masksOf(range.type());
      if (masks != null) {
        addHiddenEntries(masks, range.columns(), leaving);
      }
    }
    return leaving;
  }

  private static void addHiddenEntries(
      HiddenParts[] masks, Column[] columns, Map<Column, BitSet> leaving) {
    for (int i = 0; i < masks.length; i++) {
      if (columns[i] instanceof TableColumn table && !masks[i].touched.isEmpty()) {
        if (!masks[i].leaving.isEmpty()) {
          leaving.put(table.items(), masks[i].leaving);
        }
        addHiddenEntries(masks[i].children, table.children(), leaving);
      }
    }
  }

  /** Whether the notes on items fit their collections, and no hidden entry depends on them. */
  private static boolean fitsWithout(Map<Column, BitSet> leaving, Note note, ColumnCell cell) {
    if (!note.isOnItems()) {
      return note.parts().stream().allMatch(part -> fitsWithout(leaving, part, cell));
    }
    ItemNotes items = ItemNotes.read(note, cell);
    BitSet hidden = cell.isContainer() ? leaving.get(cell.parts(0)) : null;
    boolean fits = true;
    for (int i = 0; fits && i < cell.partCount(); i++) {
      if (hidden != null && hidden.get(cell.start() + (cell.isMap() ? i / 2 : i))) {
        Names names = new Names();
        names.add(items.at(i));
        fits = names.mentioned.isEmpty() && !names.usesHeld;
      } else {
        fits = fitsWithout(leaving, items.at(i), cell.part(i));
      }
    }
    return fits;
  }

  /** A live field would load as a plain value, and be saved as one. */
  private static void refuseDormantHeld(DormantPartition split) {
    for (ClassRange range : split.graph.classes()) {
      HiddenParts[] masks = split.masksOf(range.type());
      for (int i = 0; masks != null && i < masks.length; i++) {
        if (range.type().fields().get(i).name().equals(Note.HELD_FIELD) && masks[i].known != null) {
          BitSet rows = (BitSet) masks[i].touched.clone();
          rows.andNot(split.dormantRows(range, range.count()));
          if (!rows.isEmpty()) {
            throw new IllegalArgumentException(
                "a collection of a " + range.type().name() + " needs an unknown object");
          }
        }
      }
    }
  }

  /** A live object would lack what it has written itself, which may be all of its state. */
  private static void refuseUnreadData(DormantPartition split) {
    for (ClassRange range : split.graph.classes()) {
      HiddenParts[] masks = split.masksOf(range.type());
      for (int i = 0; masks != null && i < masks.length; i++) {
        if (masks[i].known == null && range.type().fields().get(i).name().equals(Note.DATA_FIELD)) {
          for (int row = 0, id = range.firstId(); row < range.count(); row++, id++) {
            if (!split.dormant.get(id)
                && new ColumnCell(split.graph, range.columns()[i], row).size() > 0) {
              throw new IllegalArgumentException(
                  split.graph.rangeOf(id).type().name() + " " + Note.UNREAD_DATA);
            }
          }
        }
      }
    }
  }

  /**
   * In what a class writes itself, and in the array behind a collection such as libGDX's, only the
   * class knows what a position means. No save could tell where a dormant object belongs.
   */
  private static void refuseDormantInOwnLayout(DormantPartition split) {
    for (ClassRange range : split.graph.classes()) {
      HiddenParts[] masks = split.masksOf(range.type());
      for (int i = 0; masks != null && i < masks.length; i++) {
        Field field = range.type().fields().get(i);
        boolean isData = field.name().equals(Note.DATA_FIELD);
        if (masks[i].known == null || !(isData || isBackingArray(range, field))) {
          continue;
        }
        BitSet rows = masks[i].touched;
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
          int id = range.firstId() + row;
          ColumnCell cell = new ColumnCell(split.graph, range.columns()[i], row);
          int dormant = split.dormant.get(id) ? 0 : dormantIn(split, cell, isData);
          if (dormant != 0) {
            throw new IllegalArgumentException(
                PathFinder.describe(split.graph, id)
                    + " has a dormant "
                    + split.graph.rangeOf(dormant).type().name().replace("$", "")
                    + (isData ? " among the values that it writes itself" : " in " + field.name())
                    + ", where a save could not find its place again");
          }
        }
      }
    }
  }

  /**
   * Whether a field is the array behind a collection: an {@code Object[]}, or one beside a {@code
   * size}, as in a heap. Only an existing class has side fields.
   */
  private static boolean isBackingArray(ClassRange range, Field field) {
    List<Field> fields = range.type().fields();
    return field.type().withoutMaybe() instanceof Type.Sequence array
        && array.kind() == Type.Sequence.Kind.ARRAY
        && (array.item().withoutMaybe() == Type.Builtin.ANY || Named.find(fields, "size") != null)
        && Named.find(fields, NameSyntax.sideOf(field.name())) != null;
  }

  /** The ID of a dormant object among the items, or 0. */
  private static int dormantIn(DormantPartition split, ColumnCell cell, boolean isDeep) {
    int found = 0;
    for (int i = 0; found == 0 && i < cell.partCount(); i++) {
      ColumnCell part = cell.part(i);
      found = split.dormant.get(part.id) ? part.id : isDeep ? dormantIn(split, part, true) : 0;
    }
    return found;
  }

  private static Names namesIn(String text, Budget budget) {
    budget.charge((long) PARSED_BYTES_PER_CHAR * (text.length() + 8), "the notes of the save");
    Names names = new Names();
    try {
      Note note = Note.parse(text);
      names.add(note);
      names.onItems = isPartlyOnItems(note) ? note : null;
      return names;
    } catch (IllegalArgumentException notANote) {
      return new Names(); // Another language may use the side field for something else.
    }
  }

  /** Gives the shared values of each load negative numbers of their own, which no live one has. */
  static void renumber(ColumnGraph graph, List<DormantIdMapper> translations) {
    List<NoteColumn> columns = NoteColumn.of(graph);
    int taken = 0;
    for (DormantIdMapper translation : translations) {
      int first = -1 - taken;
      Map<Integer, Integer> numbers = new HashMap<>();
      Map<Integer, Integer> rewritten = new HashMap<>();
      for (NoteColumn column : columns) {
        for (int row = 0; row < column.range().count(); row++) {
          if (translation.addedStrings.get(column.cells()[row])) {
            column.cells()[row] =
                rewritten.computeIfAbsent(
                    column.cells()[row], index -> rewrite(index, translation, numbers, first));
          }
        }
      }
      taken += numbers.size();
    }
  }

  private static int rewrite(
      int index, DormantIdMapper translation, Map<Integer, Integer> numbers, int first) {
    String text = translation.strings.get(index);
    try {
      String now = renumbered(Note.parse(text), numbers, first).toString();
      return now.equals(text) ? index : translation.strings.add(now);
    } catch (IllegalArgumentException notANote) {
      return index;
    }
  }

  private static Note renumbered(Note note, Map<Integer, Integer> numbers, int first) {
    Object[] arguments = note.arguments();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Note part) {
        arguments[i] = renumbered(part, numbers, first);
      } else if (i == 0 && View.namesSharedValue(note)) {
        numbers.putIfAbsent(note.number(0), first - numbers.size());
        arguments[0] = Objects.requireNonNull(numbers.get(note.number(0)));
      }
    }
    return new Note(note.word, arguments);
  }
}
