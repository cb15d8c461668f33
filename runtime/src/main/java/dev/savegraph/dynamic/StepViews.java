package dev.savegraph.dynamic;

import dev.savegraph.binding.Contents;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.shape.FieldSlot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of existing classes that are views of a map, such as its {@code keySet()}. Each is
 * saved as a copy, which must follow what steps do to the map, or it would load apart from it.
 */
final class StepViews {
  private final Map<Integer, Deque<Holder>> maps = new HashMap<>();
  private final Map<Holder, Shown> views = new LinkedHashMap<>();

  /** The copies that steps have read, as they were then. */
  private final Map<Holder, @Nullable Object> read = new HashMap<>();

  /** A field by its name, as its object may get another class. */
  private record Holder(DynamicObject object, String field) {
    /** Null if the object or its field is gone. */
    @Nullable FieldSlot slot() {
      return object.isDeleted() ? null : object.shape.knownSlot(field);
    }

    boolean stays() {
      FieldSlot slot = slot();
      return slot != null && slot.current() != null;
    }
  }

  /** What a field shows, and of which shared map. */
  private record Shown(View view, int number) {}

  /** Takes in one part of the note on a field. */
  void add(Note note, DynamicObject object, FieldSlot slot) {
    View view = View.named(note.word);
    if (view != null && view != View.ENTRIES && note.startsWithNumber()) {
      views.put(new Holder(object, slot.name), new Shown(view, note.number(0)));
    } else if (note.is(Note.SHARED) && note.startsWithNumber()) {
      maps.computeIfAbsent(note.number(0), any -> new ArrayDeque<>(1))
          .add(new Holder(object, slot.name));
    }
  }

  void beforeGet(DynamicObject object, FieldSlot slot) {
    Holder holder = new Holder(object, slot.name);
    if (views.containsKey(holder) && !isEdited(holder, slot)) {
      follow(holder, slot);
      read.put(holder, ValueRewriter.copy(object.read(slot)));
    }
  }

  /** A step gives the field a value of its own. */
  void release(DynamicObject object, FieldSlot slot) {
    views.remove(new Holder(object, slot.name));
  }

  void finish() {
    for (Holder holder : views.keySet()) {
      FieldSlot slot = holder.slot();
      if (slot != null && slot.current() != null && !isEdited(holder, slot)) {
        follow(holder, slot);
      }
    }
  }

  private boolean isEdited(Holder holder, FieldSlot slot) {
    return read.containsKey(holder) && !Contents.equals(read.get(holder), holder.object.read(slot));
  }

  private void follow(Holder holder, FieldSlot slot) {
    Shown shown = Objects.requireNonNull(views.get(holder));
    Holder source = holderOf(shown.number);
    FieldSlot mapSlot = source == null ? null : source.slot();
    if (source != null
        && mapSlot != null
        && mapSlot.isTouched()
        && ValueRewriter.copy(source.object.read(mapSlot)) instanceof Map<?, ?> map) {
      holder.object.store(slot, itemsOf(shown.view, map));
      slot.touch();
    }
  }

  /** The first holder of a map that a load will still have, or else the last one. */
  private @Nullable Holder holderOf(int number) {
    Deque<Holder> holders = maps.get(number);
    while (holders != null && holders.size() > 1 && !holders.element().stays()) {
      holders.remove();
    }
    return holders == null ? null : holders.element();
  }

  private static Object itemsOf(View view, Map<?, ?> map) {
    List<Object> keys = new ArrayList<>(map.keySet());
    if (view == View.DESCENDING || view == View.DESCENDING_KEYS) {
      Collections.reverse(keys);
    }
    if (view != View.DESCENDING) {
      return view == View.VALUES ? new ArrayList<>(map.values()) : new LinkedHashSet<>(keys);
    }
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    keys.forEach(key -> entries.put(key, map.get(key)));
    return entries;
  }
}
