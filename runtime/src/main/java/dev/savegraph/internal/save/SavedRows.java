package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.IdTable;
import java.util.List;

/** Finds objects in a save that has been walked. It is only valid during a listener's call. */
public final class SavedRows {
  private final Capture walk;
  private final List<Capture> together;

  /** For each block of provisional IDs, the row of its first object. */
  private final int[] firstRows;

  SavedRows(Capture walk, List<Capture> together) {
    this.walk = walk;
    this.together = together;
    firstRows = new int[walk.ids.blockCount()];
    for (ClassBucket bucket : walk.buckets) {
      for (int row = 0; row < bucket.count; row += BlockPool.BLOCK) {
        firstRows[bucket.blockOfRow(row)] = row;
      }
    }
  }

  /** The position of an object among the save's objects of exactly its class, or -1. */
  public int rowOf(Object object) {
    int id = walk.ids.find(object);
    return id == 0 ? -1 : firstRows[id >>> BlockPool.BLOCK_BITS] + (id & IdTable.POSITION_MASK);
  }

  /** Whether this save, or one that is captured with it, holds an object. */
  public boolean isInAny(Object object) {
    return PendingReferences.isIn(together, object);
  }
}
