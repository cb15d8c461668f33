package dev.savegraph.internal.save;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.type.ClassDef;
import java.util.BitSet;
import java.util.List;

/**
 * The objects that stay in a save after some that it had read have turned out to be orphans.
 *
 * @param classes the ranges of all that were read
 */
public record KeptObjects(List<ClassRange> classes, BitSet ids) {
  /** For each object of exactly this class that was read, its row among those that stay, or -1. */
  public int[] newRows(ClassDef type) {
    for (ClassRange range : classes) {
      if (range.type().name().equals(type.name())) {
        int[] rows = new int[range.ownCount()];
        for (int row = 0, next = 0; row < rows.length; row++) {
          rows[row] = ids.get(range.firstId() + row) ? next++ : -1;
        }
        return rows;
      }
    }
    return new int[0];
  }
}
