package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.column.ItemSource;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.ItemNotes;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.shape.FieldSlot;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value as it was when its note last fitted it. Notes name items by position or key, so this is
 * what tells where they belong once a step has added, removed or moved entries.
 */
final class StepItems implements ItemSource {
  private static final int NONE = -1;
  private static final int BYTES_PER_ITEM = 64;

  final Note note;
  final @Nullable Object value;
  private final int size;
  private final List<StepItems> parts = new ArrayList<>(0);

  /** The part of the note that is on the items; null if there is none, or it does not fit them. */
  private @Nullable Note onItems;

  private StepItems(Note note, @Nullable Object value) {
    this.note = note;
    this.value = value;
    if (value instanceof Map<?, ?> map) {
      size = map.size();
    } else if (value instanceof Collection<?> items) {
      size = items.size();
    } else {
      size = ValueRewriter.isContainer(value) ? Array.getLength(value) : 0;
    }
  }

  static StepItems of(Note note, @Nullable Object value, Budget budget) {
    StepItems seen = new StepItems(note, value);
    for (Note layer : StepNotes.layers(note)) {
      if (layer.isOnItems() && ValueRewriter.isContainer(value)) {
        seen.readParts(layer, budget);
        break;
      }
    }
    return seen;
  }

  static StepItems withoutNotes(@Nullable Object value) {
    StepItems items = new StepItems(Note.PLAIN, value);
    items.addPlainParts();
    return items;
  }

  private void readParts(Note layer, Budget budget) {
    budget.charge((long) BYTES_PER_ITEM * size, "the notes of the save");
    addPlainParts();
    ItemNotes notes;
    try {
      notes = ItemNotes.read(layer, this);
    } catch (IllegalArgumentException editedElsewhere) {
      return; // It stays as it is, for the load to refuse.
    }
    for (int i = 0; i < parts.size(); i++) {
      parts.set(i, of(notes.at(i), parts.get(i).value, budget));
    }
    onItems = layer;
  }

  private void addPlainParts() {
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        parts.add(new StepItems(Note.PLAIN, entry.getKey()));
        parts.add(new StepItems(Note.PLAIN, entry.getValue()));
      }
    } else {
      for (Object item : Objects.requireNonNull(ValueRewriter.items(value))) {
        parts.add(new StepItems(Note.PLAIN, item));
      }
    }
  }

  boolean hasNotedItems() {
    return onItems != null;
  }

  /** Visits the collections with notes that lie in this one, at any depth. */
  void forEachInner(BiConsumer<Object, StepItems> visitor) {
    for (StepItems part : parts) {
      if (!part.note.isPlain() && part.value != null && ValueRewriter.isContainer(part.value)) {
        visitor.accept(part.value, part);
        part.forEachInner(visitor);
      }
    }
  }

  /**
   * The note for what has become of the value, in this field.
   *
   * @param isKnown tells the collections that were read somewhere, and so are no changed items
   */
  Note noteFor(@Nullable Object present, FieldSlot field, Predicate<@Nullable Object> isKnown) {
    if (!isSameKind(value, present)) {
      return Note.PLAIN;
    } else if (onItems == null) {
      return note;
    }
    StepItems now = withoutNotes(present);
    if (now.isMap() != isMap()) {
      return StepNotes.replaced(note, onItems, onItems.note(0));
    }
    int stride = isMap() ? 2 : 1;
    Note[] notes = new Note[now.partCount()];
    int[] keys = null;
    for (int side = 0; side < stride; side++) {
      List<StepItems> before = side(side);
      List<StepItems> after = now.side(side);
      int[] from =
          new Matching(before, after, isKnown).find(keys, isMap(), onItems.is(Note.EACH), field);
      Note forNew = onItems.is(Note.EACH) ? ownPart(onItems.note(1 + side)) : Note.PLAIN;
      for (int i = 0; i < from.length; i++) {
        notes[i * stride + side] =
            from[i] == NONE
                ? forNew
                : before.get(from[i]).noteFor(after.get(i).value, field, isKnown);
      }
      keys = from;
    }
    return StepNotes.replaced(note, onItems, ItemNotes.readMoved(onItems, now).with(notes));
  }

  /** Whether a note on one value can be about the other. An {@code any} may get any kind. */
  static boolean isSameKind(@Nullable Object one, @Nullable Object other) {
    return (one == null) == (other == null)
        && ValueRewriter.isContainer(one) == ValueRewriter.isContainer(other)
        && one instanceof Number == other instanceof Number
        && one instanceof String == other instanceof String;
  }

  /** A note without the positions, which mean nothing in another collection. */
  private static Note ownPart(Note note) {
    for (Note layer : StepNotes.layers(note)) {
      if (layer.is(Note.AT)) {
        return StepNotes.replaced(note, layer, layer.note(0));
      }
    }
    return note;
  }

  /** The items or keys for 0, and the values for 1. */
  private List<StepItems> side(int side) {
    List<StepItems> found = new ArrayList<>(size);
    for (int i = side; i < parts.size(); i += isMap() ? 2 : 1) {
      found.add(parts.get(i));
    }
    return found;
  }

  @Override
  public boolean isMap() {
    return value instanceof Map;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int partCount() {
    return parts.size();
  }

  @Override
  public StepItems part(int position) {
    return parts.get(position);
  }

  @Override
  public @Nullable String text() {
    return value instanceof String text ? text : null;
  }

  /** Finds which of the former items each present one is, by the surest sign first. */
  private static final class Matching {
    private final List<StepItems> before;
    private final List<StepItems> after;
    private final Predicate<@Nullable Object> isKnown;
    private final int[] from;
    private final BitSet taken = new BitSet();

    Matching(List<StepItems> before, List<StepItems> after, Predicate<@Nullable Object> isKnown) {
      this.isKnown = isKnown;
      this.before = before;
      this.after = after;
      from = new int[after.size()];
      Arrays.fill(from, NONE);
    }

    /** For the values of a map, {@code keys} is the result for its keys. */
    int[] find(int @Nullable [] keys, boolean isMap, boolean areAlike, FieldSlot field) {
      byValue(new IdentityHashMap<>(), true);
      boolean isSameSize = before.size() == after.size();
      for (int i = 0; i < from.length; i++) {
        if (keys != null) {
          pair(keys[i], i);
        } else if (isSameSize && Objects.equals(before.get(i).value, after.get(i).value)) {
          pair(i, i);
        }
      }
      byValue(new HashMap<>(), false);
      for (int i = 0; !isMap && isSameSize && i < from.length; i++) {
        if (before.get(i).text() != null && after.get(i).text() != null) {
          pair(i, i);
        }
      }
      if (keys == null && !pairRebuilt() && !areAlike) {
        throw new IncompatibleSaveException(
            field
                + " has lost and gained collections, so it is not clear which of them keeps its"
                + " Java class. Change them in place, or first set "
                + (field.name.equals(Note.DATA_FIELD) ? Note.DATA_NOTE_FIELD : "$" + field.name)
                + " to null");
      }
      return from;
    }

    private void pair(int old, int position) {
      if (old != NONE && from[position] == NONE && !taken.get(old)) {
        from[position] = old;
        taken.set(old);
      }
    }

    private void byValue(Map<@Nullable Object, Deque<Integer>> free, boolean onlyContainers) {
      for (int i = taken.nextClearBit(0); i < before.size(); i = taken.nextClearBit(i + 1)) {
        if (!onlyContainers || ValueRewriter.isContainer(before.get(i).value)) {
          free.computeIfAbsent(before.get(i).value, any -> new ArrayDeque<>(1)).add(i);
        }
      }
      for (int i = 0; i < from.length; i++) {
        Deque<Integer> equal = from[i] == NONE ? free.get(after.get(i).value) : null;
        if (equal != null && !equal.isEmpty()) {
          pair(equal.remove(), i);
        }
      }
    }

    /**
     * A change within these values makes new ones. False if a note may belong to any of several.
     */
    private boolean pairRebuilt() {
      List<Integer> lost = new ArrayList<>();
      List<Integer> gained = new ArrayList<>();
      for (int i = taken.nextClearBit(0); i < before.size(); i = taken.nextClearBit(i + 1)) {
        if (isRebuilt(before.get(i).value)) {
          lost.add(i);
        }
      }
      for (int i = 0; i < from.length; i++) {
        if (from[i] == NONE && isRebuilt(after.get(i).value) && !isKnown.test(after.get(i).value)) {
          gained.add(i);
        }
      }
      if (lost.size() != gained.size()) {
        return gained.isEmpty() || lost.stream().allMatch(i -> before.get(i).note.isPlain());
      }
      for (int i = 0; i < lost.size(); i++) {
        pair(lost.get(i), gained.get(i));
      }
      return true;
    }

    private static boolean isRebuilt(@Nullable Object value) {
      return ValueRewriter.isContainer(value)
          || value instanceof DynamicStruct
          || value instanceof DynamicLink
          || value instanceof DynamicConstant;
    }
  }
}
