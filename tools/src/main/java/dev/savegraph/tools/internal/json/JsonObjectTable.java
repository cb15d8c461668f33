package dev.savegraph.tools.internal.json;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.OutsideObject;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.ClassDef;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The objects of a JSON file by their IDs, and the checks that concern more than one of them. */
final class JsonObjectTable {
  final DynamicGraph graph;
  private final JsonIdIndex ids;
  private final List<Entry> entries = new ArrayList<>();

  /** By the name of the class that declares the key. */
  private final Map<String, Map<Object, Entry>> byKey = new HashMap<>();

  private final Map<OutsideObject, Long> outsidePlaces = new LinkedHashMap<>();

  /** The numbers of the targets of strong references, in the order of the file. */
  private int[] held = new int[16];

  private int heldCount;

  final Holder roots = new Holder();

  /** An object or the roots, which hold the targets {@code from} up to {@code to} of that list. */
  static class Holder {
    int from;
    int to;
  }

  static final class Entry extends Holder {
    final DynamicObject object;
    final ClassDef type;
    private final int number;
    private final long place;
    private boolean isReached;

    private Entry(int number, long place, DynamicObject object, ClassDef type) {
      this.number = number;
      this.place = place;
      this.object = object;
      this.type = type;
    }
  }

  JsonObjectTable(DynamicGraph graph, JsonIdIndex ids) {
    this.ids = ids;
    this.graph = graph;
  }

  /** Makes the next object of the file. */
  void add(ClassDef type, long place) {
    entries.add(new Entry(entries.size(), place, graph.create(type.name()), type));
  }

  List<Entry> entries() {
    return entries;
  }

  /** The object whose ID is the current token. */
  @Nullable Entry find(JsonInput in) throws IOException {
    int number = ids.find(in);
    return number < 0 ? null : entries.get(number);
  }

  /** The references up to {@link #endReferences} are this holder's. */
  void startReferences(Holder holder) {
    holder.from = heldCount;
  }

  void noteHeld(Entry target) {
    held = heldCount < held.length ? held : Arrays.copyOf(held, 2 * heldCount);
    held[heldCount++] = target.number;
  }

  void endReferences(Holder holder) {
    holder.to = heldCount;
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
        Entry target = entries.get(held[i]);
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
              + Quoting.value(ids.text(first.number))
              + (lost.size() > 1 ? " and " + (lost.size() - 1) + " more" : "")
              + "; refer to it (not by weak or crossref), or delete it");
    }
  }

  /** One that no other holds is the likely cause of the rest. */
  private Entry outermost(List<Entry> lost) {
    BitSet inner = new BitSet();
    lost.forEach(entry -> Arrays.stream(held, entry.from, entry.to).forEach(inner::set));
    return lost.stream().filter(entry -> !inner.get(entry.number)).findFirst().orElse(lost.get(0));
  }

  private static String where(Entry entry) {
    return "the object on line " + JsonInput.line(entry.place);
  }
}
