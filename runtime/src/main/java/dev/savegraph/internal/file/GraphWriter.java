package dev.savegraph.internal.file;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the {@code Graph} table. */
final class GraphWriter {
  private final ColumnGraph graph;
  private final EncodedStrings strings;
  private final @Nullable TableColumn outside;

  /** The columns in each class's own table, in the order of the graph's classes. */
  private final List<TableColumn> tables = new ArrayList<>();

  private final Pages pages = new Pages();

  /** The columns in each annex, by the number of its class. */
  private final Map<Integer, TableColumn> annexes = new LinkedHashMap<>();

  private final Pages annexPages = new Pages();

  GraphWriter(ColumnGraph graph) {
    this.graph = graph;
    String[] pool = graph.strings();
    if (graph.outside().isEmpty()) {
      outside = null;
    } else {
      List<String> longer = new ArrayList<>(Arrays.asList(pool));
      outside = OutsideTable.of(graph.outside(), longer);
      pool = longer.toArray(pool);
    }
    strings = EncodedStrings.of(pool);
    SideColumns sides = SideColumns.of(graph);
    for (ClassRange range : graph.classes()) {
      pages.reserve(range.type().number());
      split(range, sides);
    }
  }

  /** Divides the columns of a class between its table and its annex. */
  private void split(ClassRange range, SideColumns sides) {
    ClassDef type = range.type();
    Layout.Table layout = graph.layouts().of(type);
    boolean hasAnnex = false;
    for (int i = 0; i < layout.children().size(); i++) {
      hasAnnex |= layout.children().get(i).slot() >= SchemaLimits.FIRST_ANNEX_SLOT;
    }
    if (!hasAnnex) {
      tables.add(new TableColumn(layout, range.columns()));
      return;
    }
    tables.add(part(range, 0, sides));
    TableColumn annex = part(range, SchemaLimits.FIRST_ANNEX_SLOT, sides);
    if (annex.children().length > 0) {
      annexes.put(type.number(), annex);
      annexPages.reserve(type.number());
      pages.reserve(TableFields.BOXES_ANNEXES);
    }
  }

  /** The columns that are written to the table whose field 0 stands for this slot. */
  private TableColumn part(ClassRange range, int firstSlot, SideColumns sides) {
    Layout.Table whole = graph.layouts().of(range.type());
    List<Layout.Child> fields = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < whole.children().size(); i++) {
      Layout.Child field = whole.children().get(i);
      int slot = field.slot() - firstSlot;
      if (slot >= 0
          && slot < SchemaLimits.FIRST_ANNEX_SLOT
          && !sides.omits(range.type(), range.type().fields().get(i))) {
        fields.add(new Layout.Child(field.name(), slot, field.layout()));
        columns.add(range.columns()[i]);
      }
    }
    return new TableColumn(new Layout.Table(whole.type(), fields), columns.toArray(new Column[0]));
  }

  long bound() {
    int slots = TableFields.GRAPH_FIRST_PAGE + pages.count();
    long bound =
        FlatWriter.tableBound(slots, slots) + strings.bound() + FlatWriter.bound(graph.roots());
    bound += outside == null ? 0 : FlatWriter.bound(outside);
    bound += strings.exact() == null ? 0 : FlatWriter.bound(strings.exact());
    bound += pages.bound();
    for (TableColumn table : tables) {
      // The first ID, the count and the offset in the page, beside the columns.
      bound += 12 + FlatWriter.bound(table);
    }
    if (!annexes.isEmpty()) {
      bound +=
          4 + FlatWriter.tableBound(annexPages.count(), annexPages.count()) + annexPages.bound();
      for (TableColumn annex : annexes.values()) {
        bound += 4 + FlatWriter.bound(annex);
      }
    }
    return Math.max(bound, graph.objectCount() + FlatWriter.tableBound(slots, slots));
  }

  int write(FlatWriter frame) {
    FlatBufferBuilder builder = frame.builder;
    for (int i = 0; i < tables.size(); i++) {
      ClassRange range = graph.classes().get(i);
      frame.startTable(tables.get(i).layout(), tables.get(i).children());
      builder.addInt(TableFields.CLASS_COUNT, range.count(), 0);
      builder.addInt(TableFields.CLASS_FIRST_ID, range.firstId(), 0);
      pages.put(range.type().number(), builder.endTable());
    }
    if (!annexes.isEmpty()) {
      for (Map.Entry<Integer, TableColumn> annex : annexes.entrySet()) {
        annexPages.put(annex.getKey(), frame.write(annex.getValue()));
      }
      pages.put(TableFields.BOXES_ANNEXES, FlatWriter.table(builder, annexPages.write(builder, 0)));
    }
    int[] fields = pages.write(builder, TableFields.GRAPH_FIRST_PAGE);
    fields[TableFields.GRAPH_OUTSIDE] = outside == null ? 0 : frame.write(outside);
    fields[TableFields.GRAPH_ROOTS] = frame.write(graph.roots());
    fields[TableFields.GRAPH_EXACT] = strings.exact() == null ? 0 : frame.write(strings.exact());
    fields[TableFields.GRAPH_STRINGS] = strings.write(frame);
    // Readers allow one object a byte. Only objects without fields or referrers can exceed that.
    builder.pad(Math.max(0, graph.objectCount() - builder.offset()));
    return FlatWriter.table(builder, fields);
  }
}
