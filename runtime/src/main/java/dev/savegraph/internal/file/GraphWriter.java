package dev.savegraph.internal.file;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.TableColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the {@code Graph} table. */
final class GraphWriter {
  private final ColumnGraph graph;
  private final EncodedStrings strings;
  private final @Nullable TableColumn outside;

  /** For each page of classes, the offset of each class's table; null if it has none. */
  private final int[][] pages;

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
    int highest = 0;
    for (ClassRange range : graph.classes()) {
      highest = Math.max(highest, range.type().number());
    }
    pages = new int[highest / Slots.PAGE_SIZE + 1][];
    for (ClassRange range : graph.classes()) {
      int page = range.type().number() / Slots.PAGE_SIZE;
      pages[page] = pages[page] == null ? new int[Slots.PAGE_SIZE] : pages[page];
    }
  }

  long bound() {
    int slots = Slots.GRAPH_FIRST_PAGE + pages.length;
    long bound = Frame.tableBound(slots, slots) + strings.bound() + Frame.bound(graph.roots());
    bound += outside == null ? 0 : Frame.bound(outside);
    bound += strings.exact() == null ? 0 : Frame.bound(strings.exact());
    for (int[] page : pages) {
      bound += page == null ? 0 : Frame.tableBound(0, Slots.PAGE_SIZE);
    }
    for (ClassRange range : graph.classes()) {
      // The first ID, the count and the offset in the page, beside the columns.
      bound += 12 + Frame.bound(graph.layouts().of(range.type()), range.columns());
    }
    return Math.max(bound, graph.objectCount() + Frame.tableBound(slots, slots));
  }

  int write(Frame frame) {
    FlatBufferBuilder builder = frame.builder;
    for (ClassRange range : graph.classes()) {
      frame.startTable(graph.layouts().of(range.type()), range.columns());
      builder.addInt(Slots.CLASS_COUNT, range.count(), 0);
      builder.addInt(Slots.CLASS_FIRST_ID, range.firstId(), 0);
      int number = range.type().number();
      pages[number / Slots.PAGE_SIZE][number % Slots.PAGE_SIZE] = builder.endTable();
    }
    int[] fields = new int[Slots.GRAPH_FIRST_PAGE + pages.length];
    for (int page = 0; page < pages.length; page++) {
      fields[Slots.GRAPH_FIRST_PAGE + page] = pages[page] == null ? 0 : table(builder, pages[page]);
    }
    fields[Slots.GRAPH_OUTSIDE] = outside == null ? 0 : frame.write(outside);
    fields[Slots.GRAPH_ROOTS] = frame.write(graph.roots());
    fields[Slots.GRAPH_EXACT] = strings.exact() == null ? 0 : frame.write(strings.exact());
    fields[Slots.GRAPH_STRINGS] = strings.write(frame);
    // Readers allow one object a byte. Only objects without fields or referrers can exceed that.
    builder.pad(Math.max(0, graph.objectCount() - builder.offset()));
    return table(builder, fields);
  }

  private static int table(FlatBufferBuilder builder, int[] offsets) {
    int slots = offsets.length;
    while (offsets[slots - 1] == 0) {
      slots--;
    }
    builder.startTable(slots);
    for (int slot = slots - 1; slot >= 0; slot--) {
      builder.addOffset(slot, offsets[slot], 0);
    }
    return builder.endTable();
  }
}
