package dev.savegraph.tools.internal.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Lines up two lists of hashes. Each result has, for each old position, a new one or {@link #NONE}.
 * Few edits are found exactly, and many in nearly linear time.
 */
final class SequenceAlignment {
  static final int NONE = -1;

  /** The search for the fewest edits takes time in proportion to this times the length. */
  private static final int MAX_EDITS = 256;

  private final long[] old;
  private final long[] now;
  private final int[] partners;

  private SequenceAlignment(long[] old, long[] now) {
    this.old = old;
    this.now = now;
    partners = new int[old.length];
    Arrays.fill(partners, NONE);
  }

  /** Pairs equal items, without crossing. */
  static int[] inOrder(long[] old, long[] now) {
    SequenceAlignment alignment = new SequenceAlignment(old, now);
    if (!alignment.pairExactly(0, old.length, 0, now.length)) {
      alignment.pairAroundAnchors();
    }
    return alignment.partners;
  }

  /** Adds the pairs of equal items that have moved, the first with the first. */
  static int[] addMoved(int[] partners, long[] old, long[] now) {
    if (countPaired(partners) == Math.min(old.length, now.length)) {
      return partners;
    }
    BitSet taken = taken(partners);
    Map<Long, Integer> first = new HashMap<>();
    int[] next = new int[now.length];
    for (int j = now.length - 1; j >= 0; j--) {
      if (!taken.get(j)) {
        next[j] = Objects.requireNonNullElse(first.put(now[j], j), NONE);
      }
    }
    for (int i = 0; i < old.length; i++) {
      if (partners[i] == NONE) {
        partners[i] = first.getOrDefault(old[i], NONE);
        if (partners[i] != NONE) {
          first.put(old[i], next[partners[i]]);
        }
      }
    }
    return partners;
  }

  /** Adds pairs of unequal items: each with the free one that follows its predecessor's partner. */
  static int[] addReplaced(int[] partners, int newLength) {
    BitSet taken = taken(partners);
    for (int i = 0; i < partners.length; i++) {
      int j = i == 0 ? 0 : partners[i - 1] + 1;
      if (partners[i] == NONE && (i == 0 || j > 0) && j < newLength && !taken.get(j)) {
        partners[i] = j;
        taken.set(j);
      }
    }
    return partners;
  }

  /** The pairs, equal or not, that leave the fewest differences. They do not cross. */
  static int[] forReport(long[] old, long[] now) {
    int[] partners = inOrder(old, now);
    int equal = countPaired(partners);
    addReplaced(partners, now.length);
    int edits = old.length + now.length - equal - countPaired(partners);
    if (old.length == now.length && edits > 0) {
      int inPlace = 0;
      for (int i = 0; i < old.length; i++) {
        inPlace += old[i] == now[i] ? 0 : 1;
      }
      if (inPlace <= edits) {
        Arrays.setAll(partners, i -> i);
      }
    }
    return partners;
  }

  static int countPaired(int[] partners) {
    int count = 0;
    for (int partner : partners) {
      count += partner == NONE ? 0 : 1;
    }
    return count;
  }

  /** The new positions that have a partner. */
  static BitSet taken(int[] partners) {
    BitSet taken = new BitSet();
    for (int partner : partners) {
      if (partner != NONE) {
        taken.set(partner);
      }
    }
    return taken;
  }

  /** Myers's search for the fewest insertions and deletions; false if they are too many. */
  private boolean pairExactly(int oldFrom, int oldTo, int newFrom, int newTo) {
    while (oldFrom < oldTo && newFrom < newTo && old[oldFrom] == now[newFrom]) {
      partners[oldFrom++] = newFrom++;
    }
    while (oldFrom < oldTo && newFrom < newTo && old[oldTo - 1] == now[newTo - 1]) {
      partners[--oldTo] = --newTo;
    }
    int width = oldTo - oldFrom;
    int height = newTo - newFrom;
    if (width == 0 || height == 0) {
      return true;
    }
    // After d edits, of which s are deletions: how many old items can be left behind.
    List<int[]> reach = new ArrayList<>();
    for (int d = 0; d <= MAX_EDITS; d++) {
      int[] furthest = new int[d + 1];
      reach.add(furthest);
      for (int s = 0; s <= d; s++) {
        int x = startOfRun(reach, d, s);
        int shift = d - 2 * s;
        while (x < width && x + shift < height && old[oldFrom + x] == now[newFrom + x + shift]) {
          x++;
        }
        furthest[s] = x;
        if (x >= width && x + shift >= height) {
          traceBack(reach, s, oldFrom, newFrom);
          return true;
        }
      }
    }
    return false;
  }

  private static boolean endsInDeletion(List<int[]> reach, int d, int s) {
    return s == d || (s > 0 && reach.get(d - 1)[s - 1] >= reach.get(d - 1)[s]);
  }

  private static int startOfRun(List<int[]> reach, int d, int s) {
    if (d == 0) {
      return 0;
    }
    return endsInDeletion(reach, d, s) ? reach.get(d - 1)[s - 1] + 1 : reach.get(d - 1)[s];
  }

  private void traceBack(List<int[]> reach, int deletions, int oldFrom, int newFrom) {
    for (int d = reach.size() - 1, s = deletions; d > 0; d--) {
      for (int x = startOfRun(reach, d, s); x < reach.get(d)[s]; x++) {
        partners[oldFrom + x] = newFrom + x + d - 2 * s;
      }
      s -= endsInDeletion(reach, d, s) ? 1 : 0;
    }
  }

  /** Takes the longest rising run of items that occur once in each list, and fills its gaps. */
  private void pairAroundAnchors() {
    Map<Long, Integer> inOld = positionsOfUnique(old);
    Map<Long, Integer> inNew = positionsOfUnique(now);
    int[] lastOld = new int[old.length];
    int[] lastNew = new int[old.length];
    int[] target = new int[old.length];
    int[] previous = new int[old.length];
    int longest = 0;
    for (int i = 0; i < old.length; i++) {
      target[i] = inOld.getOrDefault(old[i], NONE) == i ? inNew.getOrDefault(old[i], NONE) : NONE;
      if (target[i] != NONE) {
        int length = ~Arrays.binarySearch(lastNew, 0, longest, target[i]);
        previous[i] = length == 0 ? NONE : lastOld[length - 1];
        lastOld[length] = i;
        lastNew[length] = target[i];
        longest = Math.max(longest, length + 1);
      }
    }
    Arrays.fill(partners, NONE);
    int oldTo = old.length;
    int newTo = now.length;
    for (int i = longest == 0 ? NONE : lastOld[longest - 1]; i != NONE; i = previous[i]) {
      partners[i] = target[i];
      pairExactly(i + 1, oldTo, target[i] + 1, newTo);
      oldTo = i;
      newTo = target[i];
    }
    pairExactly(0, oldTo, 0, newTo);
  }

  private static Map<Long, Integer> positionsOfUnique(long[] hashes) {
    Map<Long, Integer> positions = new HashMap<>();
    for (int i = 0; i < hashes.length; i++) {
      positions.merge(hashes[i], i, (first, second) -> NONE);
    }
    return positions;
  }
}
