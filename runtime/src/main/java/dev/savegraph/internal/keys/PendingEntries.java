package dev.savegraph.internal.keys;

import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entries that a load is to put into one set or map, kept until the keys can be hashed. */
public final class PendingEntries {
  /** How long a chain may be of keys that only differ by what other sets and maps hold. */
  public static final int MAX_ROUNDS = 100;

  private final Object target;
  private final @Nullable Object[] keys;
  private final @Nullable Object @Nullable [] values;
  private final Column column;
  private final int row;
  private final HashCollisions collisions;

  /** {@code values} is null for a set. */
  public PendingEntries(
      Object target,
      @Nullable Object[] keys,
      @Nullable Object @Nullable [] values,
      Column column,
      int row,
      HashCollisions collisions) {
    this.target = target;
    this.keys = keys;
    this.values = values;
    this.column = column;
    this.row = row;
    this.collisions = collisions;
  }

  /** Fills the target, whose keys are complete. */
  public void fillNow() {
    fill();
    if (keySet().size() != keys.length) {
      throw fault();
    }
  }

  /**
   * Fills collections whose keys hold objects. A key's hash may read another of them, in any order,
   * so those that then cannot find their keys are filled again until all can.
   */
  public static void fillAll(List<PendingEntries> all) {
    List<PendingEntries> wrong = all;
    int unchanged = 0;
    for (int round = 0; !wrong.isEmpty(); round++) {
      if (round == MAX_ROUNDS || unchanged == 2) {
        throw wrong.get(0).fault();
      }
      boolean changed = false;
      // Going both ways in turn settles a chain of dependencies that runs either way.
      for (int i = 0; i < wrong.size(); i++) {
        PendingEntries entries = wrong.get(round % 2 == 0 ? i : wrong.size() - 1 - i);
        int before = entries.keySet().size();
        entries.fill();
        changed |= entries.keySet().size() != before;
      }
      unchanged = changed ? 0 : unchanged + 1;
      wrong = new ArrayList<>();
      for (PendingEntries entries : all) {
        if (!entries.isComplete()) {
          wrong.add(entries);
        }
      }
    }
  }

  /** The fault of a collection, or of a key's own code, that threw while it was filled. */
  public static CellFault refused(Column column, int row, RuntimeException cause) {
    return new CellFault(
        column, row, "could not be filled: " + Quoting.line(cause.toString()), cause);
  }

  private void fill() {
    try {
      keySet().clear();
      if (collisions.admit(keys)) {
        addAll();
      }
    } catch (RuntimeException e) {
      throw refused(column, row, e);
    }
  }

  @SuppressWarnings("unchecked") // The schema, not Java's generics, says what the entries are.
  private void addAll() {
    for (int i = 0; i < keys.length; i++) {
      if (values == null) {
        ((Collection<@Nullable Object>) target).add(keys[i]);
      } else {
        ((Map<@Nullable Object, @Nullable Object>) target).put(keys[i], values[i]);
      }
    }
  }

  private boolean isComplete() {
    Collection<?> present = keySet();
    boolean complete = present.size() == keys.length;
    for (int i = 0; complete && i < keys.length; i++) {
      complete = present.contains(keys[i]);
    }
    return complete;
  }

  private Collection<?> keySet() {
    return values == null ? (Collection<?>) target : ((Map<?, ?>) target).keySet();
  }

  private CellFault fault() {
    if (!collisions.admit(keys)) {
      return HashCollisions.fault(column, row);
    }
    return keySet().size() != keys.length
        ? DistinctKeys.repeated(column, row)
        : new CellFault(column, row, "has a key whose hashCode changes when the key is added");
  }
}
