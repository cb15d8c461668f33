package dev.savegraph.internal.keys;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import java.util.Collection;
import java.util.HashSet;

/** The keys of a set or map that is being saved, and the checks that loading will make on them. */
public record DistinctKeys(Collection<?> keys, Column column, int row, HashCollisions collisions) {
  public void checkHashes() {
    if (keys.size() > HashCollisions.FREE
        && !HashCollisions.areSpread(keys)
        && !collisions.admit(keys.toArray())) {
      throw HashCollisions.fault(column, row);
    }
  }

  public void check() {
    checkHashes();
    if (new HashSet<>(keys).size() != keys.size()) {
      throw repeated(column, row);
    }
  }

  public static CellFault repeated(Column column, int row) {
    return new CellFault(column, row, "has two keys that are equal, so one of them would be lost");
  }
}
