package dev.savegraph.internal.file;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.flat.FlatWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the {@code Graph} table. */
final class GraphWriter {
  final GraphTables tables;
  final EncodedStrings strings;
  private final ColumnGraph graph;
  private final VectorColumn[] vectors;

  /** {@code known} are tables that {@linkplain GraphTables#fit fit} the graph, if there are any. */
  GraphWriter(ColumnGraph graph, @Nullable GraphTables known, @Nullable EarlyStrings early) {
    this.graph = graph;
    String[] pool = graph.strings();
    TableColumn outside = null;
    if (!graph.outside().isEmpty()) {
      List<String> longer = new ArrayList<>(Arrays.asList(pool));
      outside = OutsideTable.of(graph.outside(), longer);
      pool = longer.toArray(pool);
    }
    strings = EncodedStrings.of(pool, early);
    boolean hasExact = strings.exact() != null;
    tables =
        known != null && known.hasExact() == hasExact ? known : new GraphTables(graph, hasExact);
    vectors = tables.vectors(graph, outside, strings.exact());
  }

  /** Where the graph ends if it is written from this position. */
  long end(long start) {
    long end = start + tables.bytes.length;
    for (VectorColumn vector : vectors) {
      end = FlatWriter.afterVector(end, vector.element().width(), vector.rows());
    }
    // Readers allow one object a byte. Only objects without fields or referrers can exceed that.
    return Math.max(strings.end(end), start + graph.objectCount());
  }

  /** Writes the graph, and makes a gap lead to it. */
  void write(FlatWriter out, int gap) {
    int end = out.append(tables.bytes);
    out.link(gap, end - tables.graphTable);
    for (int i = 0; i < tables.countGaps.length; i++) {
      ClassRange range = graph.classes().get(i);
      out.put(end - tables.firstIdGaps[i], range.firstId());
      out.put(end - tables.countGaps[i], range.count());
    }
    for (int i = 0; i < vectors.length; i++) {
      out.write(end - tables.vectorGaps[i], vectors[i]);
    }
    strings.write(out, end - tables.stringsGap);
  }
}
