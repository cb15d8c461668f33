package dev.savegraph.internal.registry;

import dev.savegraph.error.InvalidGraphException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map from a key, and the class that declares it, to a value. Not thread-safe. */
public final class KeyIndex {
  private final Map<Class<?>, Map<Object, Object>> tables = new HashMap<>();

  public @Nullable Object get(Class<?> scope, Object key) {
    Map<Object, Object> table = tables.get(scope);
    return table == null ? null : table.get(key);
  }

  /** For each key of a group, its value or null. */
  public @Nullable Object[] getAll(KeyGroup group) {
    @Nullable Object[] found = new Object[group.size()];
    Map<Object, Object> table = tables.get(group.scope());
    for (int i = 0; table != null && i < found.length; i++) {
      found[i] = table.get(group.keys()[i]);
    }
    return found;
  }

  /** The table of a class. If it is new, it has room for {@code expected} keys. */
  public Map<Object, Object> table(Class<?> scope, int expected) {
    Map<Object, Object> table = tables.get(scope);
    if (table == null) {
      table = new HashMap<>(expected + expected / 3 + 1);
      tables.put(scope, table);
    }
    return table;
  }

  /** Removes a key if it has this very object, whatever {@code equals} says of another. */
  boolean remove(Class<?> scope, Object key, Object object) {
    Map<Object, Object> table = table(scope, 0);
    return table.get(key) == object && table.remove(key) != null;
  }

  int size() {
    int size = 0;
    for (Map<Object, Object> table : tables.values()) {
      size += table.size();
    }
    return size;
  }

  /**
   * Removes and then adds objects. If a key would have two, or memory runs out, it changes nothing
   * and throws.
   */
  void update(List<KeyGroup> leaving, List<KeyGroup> coming) {
    Journal journal = new Journal(count(leaving) + count(coming));
    int removals = 0;
    try {
      for (KeyGroup group : leaving) {
        Map<Object, Object> table = table(group.scope(), 0);
        for (int i = 0; i < group.size(); i++) {
          if (table.get(group.keys()[i]) == group.objects()[i]) {
            journal.put(table, group.keys()[i], group.objects()[i], null);
            removals++;
          }
        }
      }
      for (KeyGroup group : coming) {
        Map<Object, Object> table = table(group.scope(), group.size());
        for (int i = 0; i < group.size(); i++) {
          Object other = table.get(group.keys()[i]);
          if (other == null) {
            journal.put(table, group.keys()[i], null, group.objects()[i]);
          } else if (other != group.objects()[i]) {
            throw taken(group, i);
          }
        }
      }
    } catch (RuntimeException | Error e) {
      journal.undo();
      throw e;
    }
    journal.dropEmpty(removals);
  }

  private static int count(List<KeyGroup> groups) {
    int count = 0;
    for (KeyGroup group : groups) {
      count += group.size();
    }
    return count;
  }

  /** Removes objects, even those whose keys have changed since they were added; all or none. */
  void purge(List<KeyGroup> groups) {
    List<KeyGroup> leaving = new ArrayList<>(groups);
    Set<Object> strays = Collections.newSetFromMap(new IdentityHashMap<>());
    for (KeyGroup group : groups) {
      @Nullable Object[] present = getAll(group);
      for (int i = 0; i < present.length; i++) {
        if (present[i] != group.objects()[i]) {
          strays.add(group.objects()[i]);
        }
      }
    }
    if (!strays.isEmpty()) {
      for (Map.Entry<Class<?>, Map<Object, Object>> table : tables.entrySet()) {
        for (Map.Entry<Object, Object> entry : table.getValue().entrySet()) {
          if (strays.contains(entry.getValue())) {
            Object[] key = {entry.getKey()};
            leaving.add(new KeyGroup(table.getKey(), key, new Object[] {entry.getValue()}));
          }
        }
      }
    }
    update(leaving, List.of());
  }

  static InvalidGraphException taken(KeyGroup group, int position) {
    return new InvalidGraphException(
        "another object is already live as " + group.describe(position));
  }

  /**
   * Changes to the tables that can be undone without memory. To that end a key that leaves keeps
   * its entry, with a null value, until the end.
   */
  @SuppressWarnings("NullAway")
  private static final class Journal {
    private final List<Map<Object, Object>> tables;
    private final Object[] keys;
    private final @Nullable Object[] oldValues;

    Journal(int capacity) {
      tables = new ArrayList<>(capacity);
      keys = new Object[capacity];
      oldValues = new Object[capacity];
    }

    void put(Map<Object, Object> table, Object key, @Nullable Object old, @Nullable Object value) {
      // Noted first, as a table that fails to grow has taken the entry already.
      keys[tables.size()] = key;
      oldValues[tables.size()] = old;
      tables.add(table);
      table.put(key, value);
    }

    void undo() {
      for (int i = tables.size() - 1; i >= 0; i--) {
        tables.get(i).replace(keys[i], oldValues[i]);
      }
      dropEmpty(tables.size());
    }

    /** Removes the entries that the first so many changes have left without a value. */
    void dropEmpty(int changes) {
      for (int i = 0; i < changes; i++) {
        tables.get(i).remove(keys[i], null);
      }
    }
  }
}
