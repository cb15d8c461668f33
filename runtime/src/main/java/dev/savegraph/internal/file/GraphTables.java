package dev.savegraph.internal.file;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.flat.FlatTables;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a {@code Graph}, with a gap for each vector and for the IDs of each class. They
 * depend only on which classes and columns a file has, so most saves reuse those of the one before.
 */
final class GraphTables {
  final byte[] bytes;

  /** The place of the {@code Graph} table. */
  final int graphTable;

  final int stringsGap;

  /** One for each vector, in the order of {@link #vectors}. */
  final int[] vectorGaps;

  final int[] firstIdGaps;
  final int[] countGaps;

  private final ClassDef[] classes;

  /** For each class and field, whether it is a side field that the file does not have. */
  private final boolean[][] isOmitted;

  private final boolean hasExact;
  private final boolean hasOutside;
  private boolean mayHaveSides;

  GraphTables(ColumnGraph graph, boolean hasExact) {
    this.hasExact = hasExact;
    hasOutside = !graph.outside().isEmpty();
    classes = new ClassDef[graph.classes().size()];
    isOmitted = new boolean[classes.length][];
    firstIdGaps = new int[classes.length];
    countGaps = new int[classes.length];
    TableBuilder built = new TableBuilder();
    UsedSideFields sides = UsedSideFields.of(graph);
    Pages pages = new Pages();
    Pages annexes = null;
    for (int i = 0; i < classes.length; i++) {
      ClassDef type = graph.classes().get(i).type();
      classes[i] = type;
      List<Layout.Child> fields = graph.layouts().of(type).children();
      isOmitted[i] = new boolean[fields.size()];
      List<int[]> own = new ArrayList<>();
      List<int[]> annexed = new ArrayList<>();
      for (int k = 0; k < fields.size(); k++) {
        isOmitted[i][k] = sides.omits(type, type.fields().get(k));
        mayHaveSides |= type.fields().get(k).isSide();
        int slot = fields.get(k).slot();
        if (slot < SchemaLimits.FIRST_ANNEX_SLOT) {
          own.add(built.field(slot, fields.get(k).layout()));
        } else if (!isOmitted[i][k]) {
          annexed.add(built.field(slot - SchemaLimits.FIRST_ANNEX_SLOT, fields.get(k).layout()));
        }
      }
      built.start(own, TableFields.CLASS_COUNT);
      countGaps[i] = built.tables.gap(TableFields.CLASS_COUNT);
      firstIdGaps[i] = built.tables.gap(TableFields.CLASS_FIRST_ID);
      pages.put(type.number(), built.tables.builder.endTable());
      if (!annexed.isEmpty()) {
        annexes = annexes == null ? new Pages() : annexes;
        built.start(annexed, 0);
        annexes.put(type.number(), built.tables.builder.endTable());
      }
    }
    if (annexes != null) {
      pages.put(TableFields.BOXES_ANNEXES, built.tables.table(annexes.write(built.tables, 0)));
    }
    int[] fields = pages.write(built.tables, TableFields.GRAPH_FIRST_PAGE);
    fields[TableFields.GRAPH_ROOTS] = built.table(graph.roots().layout());
    fields[TableFields.GRAPH_OUTSIDE] = hasOutside ? built.table(OutsideTable.LAYOUT) : 0;
    fields[TableFields.GRAPH_EXACT] = hasExact ? built.table(ExactStrings.LAYOUT) : 0;
    built.tables.start(fields);
    stringsGap = built.tables.gap(TableFields.GRAPH_STRINGS);
    graphTable = built.tables.builder.endTable();
    bytes = built.tables.toBytes();
    vectorGaps = Arrays.copyOf(built.gaps, built.vectors);
  }

  /**
   * Whether these serve another graph of the same layouts, given that it has the same side fields.
   */
  @SuppressWarnings("ReferenceEquality") // A schema has one object for each class.
  boolean fit(ColumnGraph graph) {
    boolean fit =
        graph.classes().size() == classes.length && hasOutside == !graph.outside().isEmpty();
    for (int i = 0; fit && i < classes.length; i++) {
      fit = graph.classes().get(i).type() == classes[i];
    }
    return fit;
  }

  /** Whether every graph that they fit has the same descriptors. */
  boolean decideDescriptors() {
    return !hasOutside && !mayHaveSides;
  }

  boolean hasExact() {
    return hasExact;
  }

  /** The vectors that the file has, of a graph and of the two tables that it may need. */
  VectorColumn[] vectors(
      ColumnGraph graph, @Nullable TableColumn outside, @Nullable TableColumn exact) {
    VectorColumn[] vectors = new VectorColumn[vectorGaps.length];
    int count = 0;
    for (int i = 0; i < classes.length; i++) {
      Column[] columns = graph.classes().get(i).columns();
      for (int k = 0; k < columns.length; k++) {
        count = isOmitted[i][k] ? count : collect(columns[k], vectors, count);
      }
    }
    collect(exact, vectors, collect(outside, vectors, collect(graph.roots(), vectors, count)));
    return vectors;
  }

  private static int collect(@Nullable Column column, VectorColumn[] vectors, int first) {
    int next = first;
    if (column instanceof VectorColumn vector) {
      vectors[next++] = vector;
    } else if (column instanceof TableColumn table) {
      for (Column child : table.children()) {
        next = collect(child, vectors, next);
      }
    }
    return next;
  }

  /** The tables while they are being built. */
  private static final class TableBuilder {
    final FlatTables tables = new FlatTables();
    int[] gaps = new int[32];
    int vectors;

    /** Writes the tables within a column, and returns the column as a field of its parent. */
    int[] field(int slot, Layout layout) {
      if (layout instanceof Layout.Table table) {
        return new int[] {slot, table(table)};
      }
      gaps = vectors < gaps.length ? gaps : Arrays.copyOf(gaps, 2 * vectors);
      return new int[] {slot, ~vectors++};
    }

    int table(Layout.Table layout) {
      List<int[]> fields = new ArrayList<>();
      for (Layout.Child child : layout.children()) {
        fields.add(field(child.slot(), child.layout()));
      }
      start(fields, 0);
      return tables.builder.endTable();
    }

    /**
     * Opens a table that has at least the slots up to {@code lastSlot}.
     *
     * @param fields each a slot, and the place of a table or the complement of a vector's number
     */
    void start(List<int[]> fields, int lastSlot) {
      int highest = lastSlot;
      for (int[] field : fields) {
        highest = Math.max(highest, field[0]);
      }
      tables.builder.startTable(highest + 1);
      for (int i = fields.size() - 1; i >= 0; i--) {
        int[] field = fields.get(i);
        if (field[1] < 0) {
          gaps[~field[1]] = tables.gap(field[0]);
        } else {
          tables.builder.addOffset(field[0], field[1], 0);
        }
      }
    }
  }
}
