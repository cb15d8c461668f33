package dev.savegraph.internal.dormant;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the items that a collection had when it was loaded are now, by their hashes. The time
 * is linear in the lengths.
 */
final class Alignment {
  private Alignment() {}

  /**
   * What tells a value after a change, as it has no identity: the hashes of the entries that lie in
   * it, by its position.
   */
  record Entries(IntFunction<long[]> old, IntFunction<long[]> now, Kind kind) {}

  enum Kind {
    COLLECTIONS,
    /** Structs, or the values of an {@code any}. */
    OTHER_ITEMS,
    /** Those of a map, whose positions say nothing. */
    VALUES
  }

  private record Pair(int old, int now) {}

  /**
   * For each old item, its present position or -1. No position occurs twice.
   *
   * @param entries null if an item that is new cannot be an old one, changed
   */
  static int[] of(long[] old, int oldCount, long[] now, @Nullable Entries entries) {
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
      if (entries != null && entries.kind == Kind.VALUES) {
        pairSimilar(places, taken, now.length, entries);
      } else if (entries != null) {
        pairChanged(places, taken, now.length, (surplus, isAtEnd) -> surplus == 0);
        pairSimilar(places, taken, now.length, entries);
        // Programs append. And an object is better in the next list than lost, unlike a field.
        pairChanged(
            places,
            taken,
            now.length,
            (surplus, isAtEnd) ->
                surplus == 0 || (surplus > 0 && (isAtEnd || entries.kind == Kind.COLLECTIONS)));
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

  /** Pairs a missing item with the new one that has most of its entries. */
  private static void pairSimilar(int[] places, BitSet taken, int count, Entries entries) {
    int[] missing = IntStream.range(0, places.length).filter(i -> places[i] < 0).toArray();
    if (missing.length == 0) {
      return;
    }
    Map<Long, Integer> formerHolders = soleHolders(Arrays.stream(missing), entries.old);
    Map<Long, Integer> holders =
        soleHolders(IntStream.range(0, count).filter(i -> !taken.get(i)), entries.now);
    Map<Pair, Integer> common = new LinkedHashMap<>();
    formerHolders.forEach(
        (entry, old) -> {
          if (holders.containsKey(entry)) {
            common.merge(new Pair(old, holders.get(entry)), 1, Integer::sum);
          }
        });
    List<Pair> pairs = new ArrayList<>(common.keySet());
    pairs.sort(Comparator.comparing((Pair pair) -> common.getOrDefault(pair, 0)).reversed());
    for (Pair pair : pairs) {
      if (places[pair.old] < 0 && !taken.get(pair.now)) {
        places[pair.old] = pair.now;
        taken.set(pair.now);
      }
    }
  }

  /** For each entry that only one of these items has, that item. Any other tells nothing. */
  private static Map<Long, Integer> soleHolders(IntStream items, IntFunction<long[]> entries) {
    Map<Long, Integer> holders = new LinkedHashMap<>();
    items.forEach(
        item -> {
          for (long entry : entries.apply(item)) {
            holders.merge(entry, item, (one, other) -> one.equals(other) ? one : -1);
          }
        });
    holders.values().removeIf(item -> item < 0);
    return holders;
  }

  /**
   * Pairs each run of missing items with the new ones that follow the same neighbour.
   *
   * @param fits is asked with how many more new ones there are, and whether they are the last
   */
  private static void pairChanged(
      int[] places, BitSet taken, int count, BiPredicate<Integer, Boolean> fits) {
    for (int from = 0, to; from < places.length; from = to + 1) {
      to = from;
      while (to < places.length && places[to] < 0) {
        to++;
      }
      if (to > from) {
        int first = from == 0 ? 0 : places[from - 1] + 1;
        int next = taken.nextSetBit(first);
        if (fits.test((next < 0 ? count : next) - first - (to - from), next < 0)) {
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
