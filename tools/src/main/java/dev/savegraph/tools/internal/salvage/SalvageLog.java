package dev.savegraph.tools.internal.salvage;

import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.tools.internal.index.ObjectIndex;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The changes that a rescue made, each with the objects that it concerns. */
final class SalvageLog {
  private static final int MOST_NAMED = 5;

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  private static final class Entry {
    final BitSet owners = new BitSet();
    long count;
  }

  /** Notes a change to some rows within a field whose first row is that of {@code firstId}. */
  void note(String change, NestedColumn site, int firstId, BitSet rows) {
    if (!rows.isEmpty()) {
      Entry entry = entries.computeIfAbsent(change, key -> new Entry());
      entry.count += rows.cardinality();
      int[] owners = site.fieldRows();
      rows.stream().forEach(row -> entry.owners.set(firstId + owners[row]));
    }
  }

  /** A line for each change so far. The graph must still have the IDs that were noted. */
  void moveTo(List<String> lines, ColumnGraph graph, BitSet nameless) {
    ObjectIndex objects = new ObjectIndex(graph);
    entries.forEach(
        (change, entry) -> {
          List<String> names =
              entry.owners.stream()
                  .filter(id -> objects.isObject(id) && !nameless.get(id))
                  .limit(MOST_NAMED)
                  .mapToObj(id -> Quoting.line(objects.nameOf(id)))
                  .toList();
          int more = entry.owners.cardinality() - names.size();
          String where =
              " (in " + String.join(", ", names) + (more > 0 ? " and " + more + " more" : "") + ")";
          lines.add(change + ": " + entry.count + (names.isEmpty() ? "" : where));
        });
    entries.clear();
  }
}
