package dev.savegraph.internal.reach;

import java.util.Arrays;

/** For each object, those that refer to it, as a linked list of edges. The edge 0 ends a list. */
public final class ReverseEdges {
  private final int[] first;
  private int[] next;
  private int[] referrers;
  private int count;

  /** {@code expected} is the number of edges that it takes before it has to grow. */
  public ReverseEdges(int idLimit, int expected) {
    first = new int[idLimit];
    next = new int[expected + 1];
    referrers = new int[expected + 1];
  }

  public void add(int referrer, int target) {
    if (++count == next.length) {
      next = Arrays.copyOf(next, 2 * count);
      referrers = Arrays.copyOf(referrers, 2 * count);
    }
    next[count] = first[target];
    referrers[count] = referrer;
    first[target] = count;
  }

  public int first(int target) {
    return first[target];
  }

  public int next(int edge) {
    return next[edge];
  }

  public int referrer(int edge) {
    return referrers[edge];
  }
}
