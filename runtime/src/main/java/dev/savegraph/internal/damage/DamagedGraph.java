package dev.savegraph.internal.damage;

import static dev.savegraph.internal.damage.DamagedColumns.orZero;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.ExactStrings;
import dev.savegraph.internal.file.GraphReader;
import dev.savegraph.internal.file.OutsideTable;
import dev.savegraph.internal.file.TableFields;
import dev.savegraph.internal.file.UsedSideFields;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What can be read of a {@code Graph} table that is cut or damaged. Every column has the right
 * number of rows, but no value is checked, and a string that is lost is null.
 */
public final class DamagedGraph {
  /** The name of the classes that stand in for those whose tables are lost, to keep the IDs. */
  public static final String LOST_CLASS = "?";

  /** What was lost apart from cells, in words. */
  public final List<String> lostTables = new ArrayList<>();

  public final ColumnGraph columns;

  private final FlatReader in;
  private final int graph;
  private final long mostObjects;
  private final Descriptors descriptors;
  private final DamagedColumns reader;
  private final List<Found> found = new ArrayList<>();
  private final Deque<Found> open = new ArrayDeque<>();
  private boolean knowsLastId = true;

  /** A class whose objects and those of its subclasses have the IDs before {@code end}. */
  private record Found(ClassDef type, int table, int first, int end) {}

  DamagedGraph(FlatReader in, int graph, long length, Descriptors descriptors, Budget budget) {
    this.in = in;
    this.graph = graph;
    this.descriptors = descriptors;
    mostObjects = Math.min(length, ClassRange.MAX_OBJECTS);
    reader = new DamagedColumns(in, length, budget);
    List<ClassRange> classes = readClasses(budget);
    Layout layout = descriptors.layouts().of(Layouts.ROOTS);
    Column roots = reader.read(reader.child(graph, TableFields.GRAPH_ROOTS), layout, 1);
    String[] strings = readStrings(budget);
    columns =
        new ColumnGraph(
            descriptors.layouts(), classes, strings, (TableColumn) roots, readOutside(strings));
  }

  /** The rows of a vector or a collection that could not be read. */
  public BitSet unreadable(Column column) {
    return reader.unreadable.getOrDefault(column, new BitSet());
  }

  private List<ClassRange> readClasses(Budget budget) {
    int next = 1;
    for (ClassDef type : descriptors.classes()) {
      while (!open.isEmpty() && !descriptors.described().isA(type, open.element().type.name())) {
        next = close(next);
      }
      Found entry = find(type, next);
      if (entry != null) {
        standIn(next, entry.first);
        found.add(entry);
        open.push(entry);
        next = entry.first;
      }
    }
    while (!open.isEmpty()) {
      next = close(next);
    }
    budget.charge(64L * next, "the objects of the save");
    int[] ownCounts = new int[found.size()];
    for (int i = 0; i < ownCounts.length; i++) {
      ownCounts[i] =
          (i + 1 < ownCounts.length ? found.get(i + 1).first : next) - found.get(i).first;
    }
    List<ClassRange> ranges =
        ClassRange.number(found.stream().map(Found::type).collect(Collectors.toList()), ownCounts);
    for (int i = 0; i < ownCounts.length; i++) {
      readColumns(ranges.get(i), found.get(i).table);
    }
    return ranges;
  }

  private int close(int next) {
    int end = open.element().end;
    standIn(next, end);
    open.pop();
    return end;
  }

  /** Covers IDs that no table claims. Those at the start of a concrete class are its own. */
  @SuppressWarnings("ReferenceEquality") // Each entry is made once.
  private void standIn(int first, int end) {
    Found base = open.peek();
    boolean areOwn = base != null && base == found.get(found.size() - 1) && !base.type.isAbstract();
    if (first < end && !areOwn) {
      String name = base == null ? null : base.type.name();
      ClassDef type =
          new ClassDef(LOST_CLASS, 0, List.of(), false, name, List.of(), List.of(), List.of());
      found.add(new Found(type, 0, first, end));
    }
  }

  /** The table of a class, if it has one whose IDs fit among those before it. */
  private @Nullable Found find(ClassDef type, int next) {
    Found base = open.peek();
    try {
      int table = GraphReader.paged(in, graph, TableFields.GRAPH_FIRST_PAGE, type.number());
      if (table == 0) {
        return null;
      }
      int first = in.int32Field(table, TableFields.CLASS_FIRST_ID);
      int count = countOf(type, table);
      if (Objects.equals(type.base(), base == null ? null : base.type.name())
          && first >= next
          && count > 0
          && (long) first + count <= (base == null ? mostObjects + 1 : base.end)) {
        knowsLastId |= base == null;
        return new Found(type, table, first, first + count);
      }
    } catch (DamagedSaveException e) {
      // The class is reported below, as one with impossible IDs is.
    }
    knowsLastId &= base != null;
    boolean mayStay = base != null && !base.type.isAbstract();
    lostTables.add(
        "the table of "
            + Boxes.nameOf(type)
            + ", with any objects that it had"
            + (mayStay
                ? "; some may now be of the class " + Objects.requireNonNull(base).type.name()
                : ""));
    return null;
  }

  /** The stated count, unless no column agrees with it and one states another. */
  private int countOf(ClassDef type, int table) {
    int stated = in.int32Field(table, TableFields.CLASS_COUNT);
    int count = stated;
    for (Layout.Child field : descriptors.layouts().of(type).children()) {
      int rows = reader.statedRows(reader.child(table, field.slot()), field.layout());
      if (rows == stated) {
        return stated;
      }
      count = rows > 0 ? rows : count;
    }
    return count;
  }

  private void readColumns(ClassRange range, int table) {
    ClassDef type = range.type();
    for (int i = 0; i < range.columns().length; i++) {
      Layout.Child field = descriptors.layouts().of(type).children().get(i);
      int annexSlot = field.slot() - SchemaLimits.FIRST_ANNEX_SLOT;
      int position =
          annexSlot < 0
              ? reader.child(table, field.slot())
              : reader.child(annexOf(type), annexSlot);
      range.columns()[i] =
          descriptors.sides().omits(type, type.fields().get(i))
              ? UsedSideFields.empty(field.layout(), range.count())
              : reader.read(position, field.layout(), range.count());
    }
  }

  private int annexOf(ClassDef type) {
    int annexes =
        orZero(
            () ->
                GraphReader.paged(
                    in, graph, TableFields.GRAPH_FIRST_PAGE, TableFields.BOXES_ANNEXES));
    return orZero(() -> GraphReader.paged(in, annexes, 0, type.number()));
  }

  private String[] readStrings(Budget budget) {
    int pool = reader.child(graph, TableFields.GRAPH_STRINGS);
    int count = pool == 0 ? 0 : Math.min(in.statedLength(pool), in.room(pool, 4));
    budget.chargeStrings(Math.max(0, count));
    String[] strings = new String[Math.max(1, count)];
    strings[0] = "";
    for (int i = 1; i < count; i++) {
      int entry = pool + 4 + 4 * i;
      int position = orZero(() -> in.follow(entry));
      int length = position == 0 ? -1 : in.statedLength(position);
      // The NUL after a string shows that its offset and its length are likely to be right.
      if (length >= 0 && length < in.room(position, 1) && in.bytes()[position + 4 + length] == 0) {
        budget.charge(2L * length, "the strings of the save");
        try {
          strings[i] = in.string(position);
        } catch (DamagedSaveException e) {
          // It stays null, and is reported with the cells that name it.
        }
      }
    }
    try {
      Column[] exact = triple(TableFields.GRAPH_EXACT, ExactStrings.LAYOUT);
      if (exact != null) {
        ExactStrings.restore(exact, strings);
      }
    } catch (DamagedSaveException e) {
      lostTables.add("the table of exact strings, so half of a surrogate pair may now be U+FFFD");
    }
    return strings;
  }

  private List<OutsideTarget> readOutside(String[] strings) {
    try {
      Column[] table = triple(TableFields.GRAPH_OUTSIDE, OutsideTable.LAYOUT);
      if (table == null) {
        return List.of();
      } else if (knowsLastId) {
        return OutsideTable.read(table, descriptors.described(), strings);
      }
    } catch (DamagedSaveException e) {
      // It is reported below, as a table is whose IDs cannot be told.
    }
    lostTables.add("the table of the targets of links, and of cross references to other saves");
    return List.of();
  }

  private Column @Nullable [] triple(int slot, Layout.Table layout) {
    int table = in.child(graph, slot);
    return table == 0 ? null : new GraphReader(in, graph, descriptors).readTable(table, layout);
  }
}
