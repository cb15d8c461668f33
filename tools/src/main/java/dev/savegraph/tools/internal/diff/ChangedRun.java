package dev.savegraph.tools.internal.diff;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A stretch of a sequence in which so many items differ that one line should stand for them: the
 * old items from {@code oldFrom} up to {@code oldTo} became the new ones from {@code from} up to
 * {@code to}.
 */
record ChangedRun(int oldFrom, int oldTo, int from, int to) {
  private static final int LEAST_CHANGES = 16;

  /** Among items that were all replaced, a few in a row are equal by chance. */
  private static final int MOST_EQUAL = 4;

  /** The runs in order, from the hashes of the items and the new position of each old one. */
  static Deque<ChangedRun> find(long[] before, long[] after, int[] partners) {
    Deque<ChangedRun> runs = new ArrayDeque<>();
    ChangedRun open = null;
    int changes = 0;
    int i = 0;
    int j = 0;
    while (i < before.length || j < after.length) {
      boolean isRemoved = i < before.length && partners[i] == SequenceAlignment.NONE;
      boolean isPaired = i < before.length && partners[i] == j;
      if (i < before.length && !isRemoved && partners[i] < j) {
        // Items have changed places, which a range cannot express.
        return new ArrayDeque<>();
      }
      int nextOld = isRemoved || isPaired ? i + 1 : i;
      int next = isRemoved ? j : j + 1;
      if (!isPaired || before[i] != after[j]) {
        if (open == null || j - open.to > MOST_EQUAL) {
          open = new ChangedRun(i, i, j, j);
          changes = 0;
        }
        open = new ChangedRun(open.oldFrom, nextOld, open.from, next);
        if (++changes > LEAST_CHANGES) {
          runs.removeLast();
        }
        if (changes >= LEAST_CHANGES) {
          runs.add(open);
        }
      }
      i = nextOld;
      j = next;
    }
    return runs;
  }

  /** The first and the last index, in the new sequence unless the items were only removed. */
  String indices() {
    return from < to ? from + ".." + (to - 1) : oldFrom + ".." + (oldTo - 1);
  }
}
