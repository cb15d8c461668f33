package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.TableColumn;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a load in which constructors have put one collection into two fields that the load then
 * fills. Comparing all collections is slow, so it is done only after a sign of sharing: a
 * collection that was not empty at first, or that ends with the wrong size.
 */
final class SharedRefillCheck implements DeferredWork.FinalCheck {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Rows(TableColumn column, int from, @Nullable Object[] targets) {}

  private final List<Rows> all = new ArrayList<>();
  private boolean isSuspect;

  /** The check of the load that a codec is reading for. */
  static SharedRefillCheck of(ReadContext context) {
    DeferredWork deferred = context.deferred();
    if (deferred.finalCheck == null) {
      deferred.finalCheck = new SharedRefillCheck();
    }
    return (SharedRefillCheck) deferred.finalCheck;
  }

  /** Call it before the collections are filled. */
  void add(TableColumn column, int from, int count, @Nullable Object[] targets) {
    all.add(new Rows(column, from, Arrays.copyOf(targets, count)));
    for (int i = 0; i < count; i++) {
      isSuspect |= size(targets[i]) != 0;
    }
  }

  @Override
  public void adopt(DeferredWork.FinalCheck check) {
    SharedRefillCheck other = (SharedRefillCheck) check;
    all.addAll(other.all);
    isSuspect |= other.isSuspect;
  }

  @Override
  public void run() {
    for (Rows rows : all) {
      int[] ends = rows.column.ends().ints();
      int start = rows.column.start(rows.from);
      for (int i = 0; i < rows.targets.length; start = ends[rows.from + i], i++) {
        isSuspect |= size(rows.targets[i]) != ends[rows.from + i] - start;
      }
    }
    if (isSuspect) {
      compare();
    }
  }

  private void compare() {
    IdentityHashMap<@Nullable Object, Rows> seen = new IdentityHashMap<>();
    for (Rows rows : all) {
      for (int i = 0; i < rows.targets.length; i++) {
        Rows first = seen.put(rows.targets[i], rows);
        if (first != null) {
          int other = 0;
          while (first.targets[other] != rows.targets[i]) {
            other++;
          }
          throw new CellFault(
              rows.column,
              rows.from + i,
              "gets the same collection from its constructor as",
              first.column,
              first.from + other,
              ". Mark the field `@copied`, and a load gives each its own");
        }
      }
    }
  }

  private static int size(@Nullable Object target) {
    // Asking for a class is much faster than asking for an interface.
    if (target instanceof ArrayList<?> list) {
      return list.size();
    } else if (target instanceof ArrayDeque<?> deque) {
      return deque.size();
    } else if (target instanceof HashMap<?, ?> map) {
      return map.size();
    } else if (target instanceof Collection<?> items) {
      return items.size();
    }
    return target instanceof Map<?, ?> map ? map.size() : 0;
  }
}
