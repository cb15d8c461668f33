package dev.savegraph.internal.dormant;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds where the items that a collection had when it was loaded are now, by their hashes. The time
 * is linear in the lengths.
 */
final class Alignment {
  private Alignment() {}

  /**
   * For each old item, its present position or -1. No position occurs twice.
   *
   * @param pairsChanged whether an item that is new where an old one is missing counts as that one,
   *     changed. That suits values, which have no identity to tell
   */
  static int[] of(long[] old, int oldCount, long[] now, boolean pairsChanged) {
    int[] places = new int[oldCount];
    int start = 0;
    for (; start < oldCount && start < now.length && old[start] == now[start]; start++) {
      places[start] = start;
    }
    int oldEnd = oldCount;
    int end = now.length;
    while (oldEnd > start && end > start && old[oldEnd - 1] == now[end - 1]) {
      places[--oldEnd] = --end;
    }
    Arrays.fill(places, start, oldEnd, -1);
    if (oldEnd > start && end > start) {
      BitSet taken = new BitSet();
      taken.set(0, start);
      taken.set(end, now.length);
      // Equal items, such as the nulls of empty slots, have stayed where they were if they can.
      for (int i = start; oldEnd == end && i < end; i++) {
        if (old[i] == now[i]) {
          places[i] = i;
          taken.set(i);
        }
      }
      matchMoved(old, now, places, taken);
      if (pairsChanged) {
        pairChanged(places, taken, now.length);
      }
    }
    return places;
  }

  private static void matchMoved(long[] old, long[] now, int[] places, BitSet taken) {
    Map<Long, Deque<Integer>> free = new HashMap<>();
    for (int i = taken.nextClearBit(0); i < now.length; i = taken.nextClearBit(i + 1)) {
      free.computeIfAbsent(now[i], hash -> new ArrayDeque<>(1)).add(i);
    }
    for (int i = 0; i < places.length; i++) {
      Deque<Integer> equal = places[i] < 0 ? free.get(old[i]) : null;
      if (equal != null && !equal.isEmpty()) {
        places[i] = equal.remove();
        taken.set(places[i]);
      }
    }
  }

  /**
   * Pairs each run of missing items with the new ones that follow the same neighbour, if there are
   * as many. More new ones will do at the end, where programs append. With fewer, nothing tells
   * which of the old ones have gone.
   */
  private static void pairChanged(int[] places, BitSet taken, int count) {
    for (int from = 0, to; from < places.length; from = to + 1) {
      to = from;
      while (to < places.length && places[to] < 0) {
        to++;
      }
      if (to > from) {
        int first = from == 0 ? 0 : places[from - 1] + 1;
        int next = taken.nextSetBit(first);
        if (next < 0 ? count - first >= to - from : next - first == to - from) {
          for (int i = from; i < to; i++) {
            places[i] = first + i - from;
            taken.set(places[i]);
          }
        }
      }
    }
  }

  /** Where an item goes that has no old neighbour left before it: in front of the next one. */
  static int firstPlace(int[] places) {
    for (int place : places) {
      if (place >= 0) {
        return place;
      }
    }
    return 0;
  }
}
