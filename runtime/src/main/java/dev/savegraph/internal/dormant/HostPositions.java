package dev.savegraph.internal.dormant;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import java.util.BitSet;

/** Where the objects of one load's dormant data are in one save. All IDs are of that load. */
final class HostPositions {
  final DormantData data;

  /** The whole graph of the load, under the schema of the save once that is known. */
  final DormantPartition split;

  /** The hosts that the save holds. */
  final BitSet hosts = new BitSet();

  /** The targets of cross references that the save does not hold, and that a load will find. */
  final BitSet elsewhere = new BitSet(0);

  /** Whether a root of the save hosts the dormant roots. */
  boolean isOfARoot;

  /** For each object, 1 plus its position among those of exactly its class, or 0. */
  private final int[] rows;

  HostPositions(DormantData data) {
    this(data, data.split);
  }

  private HostPositions(DormantData data, DormantPartition split) {
    this.data = data;
    this.split = split;
    rows = new int[split.graph.objectCount() + 1];
  }

  void note(int id, int row) {
    rows[id] = row + 1;
  }

  boolean holds(int id) {
    return rows[id] != 0;
  }

  /** The position of an object among the save's objects of exactly its class, or -1. */
  int rowOf(int id) {
    return rows[id] - 1;
  }

  /** The same in a copy of the graph that is converted to a still wider schema. */
  HostPositions under(Layouts wide, Layouts known) {
    if (split.graph.layouts() == wide && split.known == known) {
      return this;
    }
    ColumnGraph converted = DormantMerge.convertCopy(split.graph, wide);
    HostPositions moved = new HostPositions(data, new DormantPartition(converted, known));
    moved.hosts.set(DormantData.ROOTS, hosts.get(DormantData.ROOTS));
    for (ClassRange from : split.graph.classes()) {
      ClassRange to = converted.range(from.type().name());
      for (int row = 0; to != null && row < from.ownCount(); row++) {
        int id = from.firstId() + row;
        int newId = to.firstId() + row;
        moved.rows[newId] = rows[id];
        moved.hosts.set(newId, hosts.get(id));
        moved.elsewhere.set(newId, elsewhere.get(id));
        moved.split.dormant.set(newId, split.dormant.get(id));
      }
    }
    moved.split.mask();
    return moved;
  }
}
