package dev.savegraph.internal.compare;

import dev.savegraph.internal.extern.OrderKeeper;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.SerialProbe;
import dev.savegraph.internal.reflect.jdk.StableHash;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares arrays, and the JDK's collections by what they show: items, order and settings. */
final class ContainerComparison {
  /** The keys of a map or the items of a collection, in order. Only a map has values. */
  private record Contents(List<@Nullable Object> keys, List<@Nullable Object> values) {}

  private record Postponed(ValuePath place, Contents before, Contents after) {}

  private static final int LOOKED_AT = 64;

  private final GraphComparison graphs;

  /** Hash tables in another order. They wait until other paths have paired most of their keys. */
  private final Deque<Postponed> postponed = new ArrayDeque<>();

  ContainerComparison(GraphComparison graphs) {
    this.graphs = graphs;
  }

  /**
   * Whether a hash table has become one that keeps the saved order. A load does that on purpose,
   * where its own class could not.
   */
  static boolean isOrderKeeper(Object before, Object after) {
    boolean isLinkedTwin =
        (before.getClass() == HashMap.class && after.getClass() == LinkedHashMap.class)
            || (before.getClass() == HashSet.class && after.getClass() == LinkedHashSet.class);
    if (!isLinkedTwin) {
      boolean isSetOfMap = after.getClass().getName().equals("java.util.Collections$SetFromMap");
      return after instanceof OrderKeeper
          || (isSetOfMap && before instanceof ConcurrentHashMap.KeySetView);
    }
    Collection<?> keys = Items.keys(before);
    CollectionForm form =
        CollectionForm.of(
            before, Objects.requireNonNull(CollectionKind.of(before)), new SerialProbe());
    return !form.reproduces(keys, new StableHash())
        || !hashes(contentsOf(before).keys).equals(hashes(contentsOf(after).keys));
  }

  void compareArrays(ValuePath place, Object before, Object after) {
    int length = Array.getLength(before);
    if (length != Array.getLength(after)) {
      graphs.differences.add(
          place, "had a length of " + length + ", has " + Array.getLength(after));
    } else if (before instanceof Object[] || !Objects.deepEquals(before, after)) {
      for (int i = 0; i < length; i++) {
        graphs.compare(place.then("[" + i + "]"), Array.get(before, i), Array.get(after, i));
      }
    }
  }

  void compareCollections(ValuePath place, Object before, Object after) {
    Contents first = contentsOf(before);
    Contents second = contentsOf(after);
    if (hasSameSize(place, first, second)) {
      compareSettings(place, before, after);
      if (isHashOrdered(after)) {
        compareHashed(place, first, second, after instanceof IdentityHashMap);
      } else {
        compareInOrder(place, first, second, null);
      }
    }
  }

  /** Compares the entries of two tables of libGDX, whose slots depend on the hashes. */
  void compareSlots(ValuePath place, List<Field> slots, Object before, Object after) {
    Contents first = contentsOf(slots, before);
    Contents second = contentsOf(slots, after);
    if (hasSameSize(place, first, second)) {
      compareHashed(place, first, second, after.getClass().getName().endsWith(".IdentityMap"));
    }
  }

  private boolean hasSameSize(ValuePath place, Contents before, Contents after) {
    if (before.keys.size() != after.keys.size()) {
      graphs.differences.add(
          place, "had a size of " + before.keys.size() + ", has " + after.keys.size());
    }
    return before.keys.size() == after.keys.size();
  }

  private void compareHashed(
      ValuePath place, Contents first, Contents second, boolean isByIdentity) {
    List<Integer> hashes = hashes(first.keys);
    List<Integer> otherHashes = hashes(second.keys);
    if (!isByIdentity && hashes.equals(otherHashes)) {
      compareInOrder(place, first, second, null);
      return;
    }
    Collections.sort(hashes);
    Collections.sort(otherHashes);
    if (!isByIdentity && hashes.equals(otherHashes)) {
      graphs.differences.add(place, "iterates in another order");
    }
    postponed.add(new Postponed(place, first, second));
  }

  private void compareSettings(ValuePath place, Object before, Object after) {
    graphs.compare(place.then(".comparator()"), comparatorOf(before), comparatorOf(after));
    if (before.getClass().getName().startsWith("java.util.Collections$")) {
      // The form of a wrapper leads to the collection behind it, which others may share.
      graphs.compareForms(place, before, after, true);
    }
  }

  private static @Nullable Comparator<?> comparatorOf(Object collection) {
    if (collection instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (collection instanceof SortedMap<?, ?> map) {
      return map.comparator();
    }
    return collection instanceof PriorityQueue<?> queue ? queue.comparator() : null;
  }

  private static boolean isHashOrdered(Object collection) {
    return (collection instanceof Set || collection instanceof Map)
        && !(collection instanceof LinkedHashSet
            || collection instanceof LinkedHashMap
            || collection instanceof SortedSet
            || collection instanceof SortedMap);
  }

  /** Compares one of the postponed tables, and tells whether there was one. */
  boolean comparePostponed() {
    Postponed table = postponed.poll();
    if (table == null) {
      return false;
    }
    List<@Nullable Object> keys = table.before.keys;
    IdentityHashMap<@Nullable Object, Integer> free = new IdentityHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      free.put(table.after.keys.get(i), i);
    }
    int[] positions = new int[keys.size()];
    for (int i = 0; i < positions.length; i++) {
      Integer known = takeCounterpart(free, keys.get(i));
      positions[i] = known == null ? -1 : known;
    }
    pairByLooks(table, new TreeSet<>(free.values()), positions);
    compareInOrder(table.place, table.before, table.after, positions);
    return true;
  }

  private @Nullable Integer takeCounterpart(
      IdentityHashMap<@Nullable Object, Integer> free, @Nullable Object key) {
    Object counterpart = graphs.counterpartOf(key);
    return free.remove(counterpart == null ? key : counterpart);
  }

  /** Pairs keys that nothing else leads to: those that look alike first, and then the rest. */
  private void pairByLooks(Postponed table, Set<Integer> free, int[] positions) {
    Map<String, Deque<Integer>> byLooks = new HashMap<>();
    for (int position : free) {
      byLooks
          .computeIfAbsent(looks(table.after, position), key -> new ArrayDeque<>())
          .add(position);
    }
    for (int i = 0; i < positions.length; i++) {
      Deque<Integer> alike = positions[i] < 0 ? byLooks.get(looks(table.before, i)) : null;
      if (alike != null && !alike.isEmpty()) {
        positions[i] = alike.remove();
        free.remove(positions[i]);
      }
    }
    Iterator<Integer> rest = free.iterator();
    for (int i = 0; i < positions.length; i++) {
      positions[i] = positions[i] < 0 ? rest.next() : positions[i];
    }
  }

  /** The plain values that lie nearest to an entry. */
  private String looks(Contents contents, int position) {
    StringBuilder looks = new StringBuilder();
    List<@Nullable Object> seen = new ArrayList<>(contents.keys.subList(position, position + 1));
    if (!contents.values.isEmpty()) {
      seen.add(contents.values.get(position));
    }
    for (int i = 0; i < Math.min(seen.size(), LOOKED_AT); i++) {
      Object value = seen.get(i);
      looks.append(Differences.show(value, false)).append(',');
      if (value != null && !ClassLayout.isPlainValue(value) && !value.getClass().isArray()) {
        for (Field field : graphs.fieldsOf(value)) {
          seen.add(ClassLayout.read(field, value));
        }
      }
    }
    return looks.toString();
  }

  /** The positions say where the second collection has each key of the first; null for the same. */
  private void compareInOrder(
      ValuePath place, Contents before, Contents after, int @Nullable [] positions) {
    boolean isMap = !before.values.isEmpty();
    for (int i = 0; i < before.keys.size(); i++) {
      int position = positions == null ? i : positions[i];
      Object key = before.keys.get(i);
      graphs.compare(place.then((isMap ? "[key " : "[") + i + "]"), key, after.keys.get(position));
      if (isMap) {
        boolean isPlain = key == null || ClassLayout.isPlainValue(key);
        String step = "[" + (isPlain ? Differences.show(key, false) : "value " + i) + "]";
        graphs.compare(place.then(step), before.values.get(i), after.values.get(position));
      }
    }
  }

  private static Contents contentsOf(Object collection) {
    return collection instanceof Map<?, ?> map
        ? new Contents(new ArrayList<>(map.keySet()), new ArrayList<>(map.values()))
        : new Contents(new ArrayList<>((Collection<?>) collection), Collections.emptyList());
  }

  private static Contents contentsOf(List<Field> slots, Object table) {
    Contents contents = new Contents(new ArrayList<>(), new ArrayList<>());
    @Nullable Object[] keys =
        (Object[]) Objects.requireNonNull(ClassLayout.read(slots.get(0), table));
    for (int i = 0; i < keys.length; i++) {
      if (keys[i] != null) {
        contents.keys.add(keys[i]);
        if (slots.size() > 1) {
          contents.values.add(Array.get(ClassLayout.read(slots.get(1), table), i));
        }
      }
    }
    return contents;
  }

  private static List<Integer> hashes(List<@Nullable Object> keys) {
    return keys.stream().map(Objects::hashCode).collect(Collectors.toCollection(ArrayList::new));
  }
}
