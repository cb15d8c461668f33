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
  private final Map<Class<?>, KeyTable<Object>> tables = new HashMap<>();

  public @Nullable Object get(Class<?> scope, Object key) {
    KeyTable<Object> table = tables.get(scope);
    return table == null ? null : table.get(key);
  }

  /** For each key of a group, its value or null. */
  public @Nullable Object[] getAll(KeyGroup group) {
    KeyTable<Object> table = tables.get(group.scope());
    return table == null ? new Object[group.size()] : table.getAll(group.keys());
  }

  /** The table of a class. If it is new, it has room for {@code expected} keys. */
  public KeyTable<Object> table(Class<?> scope, int expected) {
    KeyTable<Object> table = tables.get(scope);
    if (table == null) {
      table = new KeyTable<>(expected);
      tables.put(scope, table);
    }
    return table;
  }

  /** Removes a key if it has this very object, whatever {@code equals} says of another. */
  boolean remove(Class<?> scope, Object key, Object object) {
    KeyTable<Object> table = table(scope, 0);
    if (table.get(key) != object) {
      return false;
    }
    table.remove(key);
    return true;
  }

  /** Whether it has never had a key. Unlike {@link #size}, this allocates nothing. */
  boolean isUnused() {
    return tables.isEmpty();
  }

  int size() {
    int size = 0;
    for (KeyTable<Object> table : tables.values()) {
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
        KeyTable<Object> table = table(group.scope(), 0);
        for (int i = 0; i < group.size(); i++) {
          if (table.get(group.keys()[i]) == group.objects()[i]) {
            journal.put(table, group.keys()[i], group.objects()[i], null);
            removals++;
          }
        }
      }
      for (KeyGroup group : coming) {
        KeyTable<Object> table = table(group.scope(), group.size());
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

  static int count(List<KeyGroup> groups) {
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
      for (Map.Entry<Class<?>, KeyTable<Object>> table : tables.entrySet()) {
        table
            .getValue()
            .forEach(
                (key, object) -> {
                  if (object != null && strays.contains(object)) {
                    leaving.add(
                        new KeyGroup(table.getKey(), new Object[] {key}, new Object[] {object}));
                  }
                });
      }
    }
    update(leaving, List.of());
  }

  private static InvalidGraphException taken(KeyGroup group, int position) {
    return new InvalidGraphException(
        "another object is already live as " + group.describe(position));
  }

  /**
   * Changes to the tables that can be undone without memory. To that end a key that leaves keeps
   * its entry, with a null value, until the end.
   */
  @SuppressWarnings("NullAway")
  private static final class Journal {
    private final List<KeyTable<Object>> tables;
    private final Object[] keys;
    private final @Nullable Object[] oldValues;

    Journal(int capacity) {
      tables = new ArrayList<>(capacity);
      keys = new Object[capacity];
      oldValues = new Object[capacity];
    }

    void put(KeyTable<Object> table, Object key, @Nullable Object old, @Nullable Object value) {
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
        if (tables.get(i).get(keys[i]) == null) {
          tables.get(i).remove(keys[i]);
        }
      }
    }
  }
}
