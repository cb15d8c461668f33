package dev.savegraph.internal.file;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code Graph} table, and checks that its columns have the right numbers of rows. */
public final class GraphReader {
  private final FlatReader in;
  private final GraphContent content;
  private final int graph;
  private final Descriptors descriptors;

  /** The memory of the side columns that the file omits, which is charged with the objects. */
  private long omittedBytes;

  /** After {@link #read}, a length that no string exceeds. */
  int longestString;

  public GraphReader(FlatReader in, int graph, Descriptors descriptors) {
    this.in = in;
    content = new GraphContent(in);
    this.graph = graph;
    this.descriptors = descriptors;
  }

  /** {@code checksSeal} says that the buffer is a sealed file whose content is not checked yet. */
  ColumnGraph read(Budget budget, boolean checksSeal) {
    List<ClassRange> classes = readClasses(budget);
    int vector = in.requiredChild(graph, TableFields.GRAPH_STRINGS, "the string pool");
    budget.chargeStrings(in.vectorLength(vector, 4));
    DecodedStrings pool = new DecodedStrings(in, vector);
    int table = in.child(graph, TableFields.GRAPH_EXACT);
    Column[] exact = table == 0 ? null : children(table, ExactStrings.LAYOUT, "exact");
    table = in.child(graph, TableFields.GRAPH_OUTSIDE);
    Column[] outside = table == 0 ? null : children(table, OutsideTable.LAYOUT, "outside");
    Layouts layouts = descriptors.layouts();
    table = in.requiredChild(graph, TableFields.GRAPH_ROOTS, "the table of roots");
    Column roots = column(table, layouts.roots(), "roots");
    checkRows(roots, 1, "roots");
    content.read(pool, checksSeal);
    String[] strings = pool.strings;
    if (strings.length == 0 || !strings[0].isEmpty()) {
      throw FlatReader.damaged("the string pool does not start with an empty entry");
    }
    longestString = exact == null ? pool.longest : Integer.MAX_VALUE;
    if (exact != null) {
      ExactStrings.restore(exact, strings);
    }
    List<OutsideTarget> targets =
        outside == null ? List.of() : OutsideTable.read(outside, descriptors.described(), strings);
    return new ColumnGraph(layouts, classes, strings, (TableColumn) roots, targets);
  }

  /** Reads only the columns of one table. */
  public Column[] readTable(int table, Layout.Table layout) {
    Column[] columns = children(table, layout, "");
    content.read(null, false);
    return columns;
  }

  private List<ClassRange> readClasses(Budget budget) {
    List<ClassDef> candidates = descriptors.classes();
    List<ClassDef> present = new ArrayList<>();
    int[] tables = new int[candidates.size()];
    int pageNumber = -1;
    int page = 0;
    for (ClassDef type : candidates) {
      if (type.number() / TableFields.PAGE_SIZE != pageNumber) {
        pageNumber = type.number() / TableFields.PAGE_SIZE;
        page = in.child(graph, TableFields.GRAPH_FIRST_PAGE + pageNumber);
      }
      int table = page == 0 ? 0 : in.child(page, type.number() % TableFields.PAGE_SIZE);
      if (table != 0) {
        tables[present.size()] = table;
        present.add(type);
      }
    }
    // In pre-order, a class's own objects reach up to the first of the next class.
    int[] ownCounts = new int[present.size()];
    for (int i = 0; i < ownCounts.length; i++) {
      int count = in.int32Field(tables[i], TableFields.CLASS_COUNT);
      int first = in.int32Field(tables[i], TableFields.CLASS_FIRST_ID);
      int next =
          i + 1 < ownCounts.length
              ? in.int32Field(tables[i + 1], TableFields.CLASS_FIRST_ID)
              : first + count;
      if (count <= 0 || first <= 0 || next < first || next - 1 > in.length()) {
        throw wrongIds(present.get(i));
      }
      ownCounts[i] = next - first;
    }
    List<ClassRange> ranges = ClassRange.number(present, ownCounts);
    for (int i = 0; i < ownCounts.length; i++) {
      readClass(ranges.get(i), tables[i], budget);
    }
    return ranges;
  }

  /** The table of this number in the pages that start at a slot of a table, or 0. */
  public static int paged(FlatReader in, int pages, int firstSlot, int number) {
    int page = pages == 0 ? 0 : in.child(pages, firstSlot + number / TableFields.PAGE_SIZE);
    return page == 0 ? 0 : in.child(page, number % TableFields.PAGE_SIZE);
  }

  private void readClass(ClassRange range, int table, Budget budget) {
    ClassDef type = range.type();
    if (range.firstId() != in.int32Field(table, TableFields.CLASS_FIRST_ID)
        || range.count() != in.int32Field(table, TableFields.CLASS_COUNT)
        || (type.base() != null && range.base() == null)
        || (type.isAbstract() && range.ownCount() > 0)) {
      throw wrongIds(type);
    }
    List<Layout.Child> fields = descriptors.layouts().of(type).children();
    Column[] columns = range.columns();
    for (int i = 0; i < columns.length; i++) {
      Layout.Child field = fields.get(i);
      if (field.slot() < SchemaLimits.FIRST_ANNEX_SLOT) {
        columns[i] = child(table, field.slot(), field, type.name());
      } else if (descriptors.sides().omits(type, type.fields().get(i))) {
        omittedBytes += 4L * range.count();
        budget.requireRoom(omittedBytes, "the empty side fields of the save");
        columns[i] = UsedSideFields.empty(field.layout(), range.count());
      } else {
        int annex =
            paged(
                in,
                paged(in, graph, TableFields.GRAPH_FIRST_PAGE, TableFields.BOXES_ANNEXES),
                0,
                type.number());
        columns[i] = child(annex, field.slot() - SchemaLimits.FIRST_ANNEX_SLOT, field, type.name());
      }
      checkRows(columns[i], range.count(), type.name());
    }
  }

  private Column column(int position, Layout layout, String owner) {
    if (layout instanceof Layout.Vector vector) {
      return content.locate(vector, position);
    }
    in.claim(4);
    Layout.Table table = (Layout.Table) layout;
    int firstVector = content.count();
    Column[] children = children(position, table, owner);
    int rows = children[0].rows();
    if (table.hasEnds()) {
      rows = content.lastInt(firstVector);
    }
    for (int i = 1; i < children.length; i++) {
      checkRows(children[i], rows, owner);
    }
    return new TableColumn(table, children);
  }

  private Column[] children(int table, Layout.Table layout, String owner) {
    Column[] children = new Column[layout.children().size()];
    for (int i = 0; i < children.length; i++) {
      Layout.Child child = layout.children().get(i);
      children[i] = child(table, child.slot(), child, owner);
    }
    return children;
  }

  private Column child(int table, int slot, Layout.Child child, String owner) {
    int position = table == 0 ? 0 : in.child(table, slot);
    if (position == 0) {
      throw FlatReader.damaged("the column " + child.name() + " in " + owner + " is missing");
    }
    return column(position, child.layout(), owner);
  }

  private static void checkRows(Column column, int rows, String owner) {
    if (column.rows() != rows) {
      throw FlatReader.damaged(
          "a column in " + owner + " has " + column.rows() + " rows, not " + rows);
    }
  }

  private static RuntimeException wrongIds(ClassDef type) {
    return FlatReader.damaged("the first ID or the count of " + type.name() + " is wrong");
  }
}
