package dev.savegraph.tools.internal.json;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.OutsideObject;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.ClassDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects of a JSON file by their IDs, and the checks that concern more than one of them. */
final class JsonObjectTable {
  final DynamicGraph graph;
  private final Map<String, Entry> byId = new HashMap<>();
  private final List<Entry> entries = new ArrayList<>();

  /** By the name of the class that declares the key. */
  private final Map<String, Map<Object, Entry>> byKey = new HashMap<>();

  private final Map<OutsideObject, Long> outsidePlaces = new LinkedHashMap<>();

  /** The targets of strong references, in the order of the file. */
  private final List<Entry> held = new ArrayList<>();

  final Holder roots = new Holder();

  /** An object or the roots, which hold the targets {@code from} up to {@code to} of that list. */
  static class Holder {
    int from;
    int to;
  }

  static final class Entry extends Holder {
    final DynamicObject object;
    final ClassDef type;
    private final String id;
    private final long place;
    private boolean isReached;

    private Entry(String id, long place, DynamicObject object, ClassDef type) {
      this.id = id;
      this.place = place;
      this.object = object;
      this.type = type;
    }
  }

  JsonObjectTable(DynamicGraph graph) {
    this.graph = graph;
  }

  void add(String id, ClassDef type, long place, JsonInput in) throws InvalidJsonException {
    Entry entry = new Entry(id, place, graph.create(type.name()), type);
    Entry first = byId.putIfAbsent(id, entry);
    if (first != null) {
      throw in.error(place, "the $id " + Quoting.value(id) + " is already that of " + where(first));
    }
    entries.add(entry);
  }

  List<Entry> entries() {
    return entries;
  }

  @Nullable Entry find(String id) {
    return byId.get(id);
  }

  /** The references up to {@link #endReferences} are this holder's. */
  void startReferences(Holder holder) {
    holder.from = held.size();
  }

  void noteHeld(Entry target) {
    held.add(target);
  }

  void endReferences(Holder holder) {
    holder.to = held.size();
  }

  void noteOutside(OutsideObject target, long place) {
    outsidePlaces.putIfAbsent(target, place);
  }

  /** For an object whose fields are set. */
  void checkKey(Entry entry, JsonInput in) throws InvalidJsonException {
    DynamicObject object = entry.object;
    Object key = object.key();
    Entry first = key == null ? null : keysOf(object).putIfAbsent(key, entry);
    if (key != null && first != null) {
      throw in.error(
          entry.place, "the key " + Quoting.value(key) + " is already that of " + where(first));
    }
  }

  private Map<Object, Entry> keysOf(DynamicObject object) {
    ClassDef owner = graph.schema().keyOwner(graph.schema().classDef(object.typeName()));
    return byKey.computeIfAbsent(Objects.requireNonNull(owner).name(), name -> new HashMap<>());
  }

  /** Refuses what a save would leave out or take for something else. */
  void checkWhole(JsonInput in) throws InvalidJsonException {
    for (Map.Entry<OutsideObject, Long> outside : outsidePlaces.entrySet()) {
      Entry twin = keysOf(outside.getKey()).get(outside.getKey().key());
      if (twin != null) {
        throw in.error(
            outside.getValue(), "this is the key of " + where(twin) + "; refer to it with $ref");
      }
    }
    Deque<Holder> pending = new ArrayDeque<>(List.of(roots));
    while (!pending.isEmpty()) {
      Holder holder = pending.remove();
      for (int i = holder.from; i < holder.to; i++) {
        Entry target = held.get(i);
        if (!target.isReached) {
          target.isReached = true;
          pending.add(target);
        }
      }
    }
    List<Entry> lost = entries.stream().filter(entry -> !entry.isReached).toList();
    if (!lost.isEmpty()) {
      Entry first = outermost(lost);
      throw in.error(
          first.place,
          "no root leads to "
              + Quoting.value(first.id)
              + (lost.size() > 1 ? " and " + (lost.size() - 1) + " more" : "")
              + "; refer to it (not by weak or crossref), or delete it");
    }
  }

  /** One that no other holds is the likely cause of the rest. */
  private Entry outermost(List<Entry> lost) {
    Set<Entry> inner = new HashSet<>();
    lost.forEach(entry -> inner.addAll(held.subList(entry.from, entry.to)));
    return lost.stream().filter(entry -> !inner.contains(entry)).findFirst().orElse(lost.get(0));
  }

  private static String where(Entry entry) {
    return "the object on line " + JsonInput.line(entry.place);
  }
}
