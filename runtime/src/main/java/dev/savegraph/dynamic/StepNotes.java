package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.convert.AbsentFields;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.note.NoteColumn;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the side fields of existing classes true while steps read and set the plain values, so that
 * a migration need not know of them.
 */
final class StepNotes {
  private static final String NOTES = "the notes of the save";
  private static final int BYTES_PER_ITEM = 32;

  private final List<DynamicObject> objects;
  private final Budget budget;
  private final Map<String, Note> parsed = new HashMap<>();
  private final Map<FieldSlot, Optional<FieldSlot>> sides = new HashMap<>();

  /** The fields that hold each shared value, until all of them have a copy of its items. */
  private final Map<Integer, List<Place>> holders = new HashMap<>();

  private final StepMoves moves = new StepMoves();
  private final StepViews views = new StepViews();

  /** The fields with notes on their items, as they were when those last fitted. */
  private final Map<Place, StepItems> watched = new HashMap<>();

  /** The fields whose collections the running step has read, and so may put others into. */
  private final Set<Place> opened = new LinkedHashSet<>();

  /** The fields whose notes the running step has set itself. */
  private final Set<Place> overruled = new HashSet<>();

  private record Place(DynamicObject object, FieldSlot slot) {}

  StepNotes(List<DynamicObject> objects, Budget budget) {
    this.objects = objects;
    this.budget = budget;
    for (DynamicObject object : objects) {
      for (FieldSlot slot : object.shape.slots) {
        for (Note layer : layers(noteOn(object, slot))) {
          if (isSharing(layer)) {
            budget.charge(BYTES_PER_ITEM, NOTES);
            holders
                .computeIfAbsent(layer.number(0), any -> new ArrayList<>())
                .add(new Place(object, slot));
          }
          views.add(layer, object, slot);
        }
        watch(object, slot);
      }
    }
  }

  /** Null outside a migration, for a struct, and if no class has side fields. */
  static @Nullable StepNotes of(DynamicFields holder) {
    return holder instanceof DynamicObject ? (StepNotes) holder.shape.all.notes : null;
  }

  void beforeGet(DynamicObject object, FieldSlot slot) {
    Note note = withItems(object, slot);
    if (!note.isPlain()) {
      views.beforeGet(object, slot);
    }
    Object value = object.read(slot);
    boolean isData = slot.name.equals(Note.DATA_FIELD); // No other field leads to its values.
    if ((note.hidesItems() && !isData)
        || (isCode(slot, value, note) && StepMoves.isRemovedByStep(slot))) {
      throw new IncompatibleSaveException(
          slot
              + " has no plain value that shows what it holds, as its note is "
              + note.word
              + "(...). Read the side fields $"
              + slot.name
              + " and $$held instead, or set the field");
    }
    if (ValueRewriter.isContainer(value) || value instanceof DynamicStruct) {
      noteAsPresent(object, slot);
    }
  }

  void afterGet(DynamicObject object, FieldSlot slot, @Nullable Object value) {
    if (value == null || !ValueRewriter.isContainer(value) || sideOf(slot) == null) {
      return;
    }
    Place place = new Place(object, slot);
    boolean isOpened = StepMoves.holdsCollections(slot.declaredType()) && opened.add(place);
    if (isOpened && watched.containsKey(place)) {
      // What came between the steps may have made its collections anew.
      followItems(object, slot);
      watchAgain(place);
    }
    Note note = noteOn(object, slot);
    if (!note.isPlain()) {
      StepItems seen = watched.get(place);
      moves.add(object, slot, value, seen != null ? seen : StepItems.of(note, value, budget));
    }
    if (isOpened || note.isPlain()) {
      moves.addPlain(value, isOpened ? slot.declaredType() : null);
    }
  }

  /** Collections are known by their identity, which the conversions between steps do not keep. */
  void afterStep() {
    for (Place place : List.copyOf(opened)) {
      noteArrivals(place);
    }
    opened.clear();
    overruled.clear();
    moves.clear();
  }

  /** Gives a field the notes of the collections that the step has put into its own. */
  private void noteArrivals(Place place) {
    DynamicObject object = place.object;
    if (opened.remove(place) && !overruled.contains(place) && !object.isDeleted()) {
      followItems(object, place.slot);
      noteArrivals(place, object.read(place.slot));
      watchAgain(place);
    }
  }

  /** This replaces what was charged before, however many steps read the field. */
  private void watchAgain(Place place) {
    watch(place.object, place.slot, new Budget(budget.room()));
  }

  private void noteArrivals(Place place, @Nullable Object value) {
    Note note =
        moves.withArrivals(noteOn(place.object, place.slot), value, place.object, place.slot);
    if (note != null) {
      setNote(place.object, place.slot, note);
    }
  }

  /** The note on a field fits its value now, and must follow the items from here on. */
  void watch(DynamicObject object, FieldSlot slot) {
    watch(object, slot, budget);
  }

  private void watch(DynamicObject object, FieldSlot slot, Budget memory) {
    Note note = noteOn(object, slot);
    if (!note.isPlain()) {
      StepItems seen = StepItems.of(note, object.read(slot), memory);
      if (seen.hasNotedItems()) {
        watched.put(new Place(object, slot), seen);
      }
    }
  }

  /** Makes the note on a field fit the items of this value, which the field has or is to get. */
  private void followItems(DynamicObject object, FieldSlot slot, @Nullable Object value) {
    StepItems seen = watched.remove(new Place(object, slot));
    if (seen != null) {
      Note note = seen.noteFor(value, slot, moves::knows);
      if (!note.toString().equals(seen.note.toString())) {
        setNote(object, slot, note);
      }
    }
  }

  private void followItems(DynamicObject object, FieldSlot slot) {
    if (!watched.isEmpty() && object.holds(slot)) {
      followItems(object, slot, object.read(slot));
    }
  }

  void beforeSet(DynamicObject object, FieldSlot slot, @Nullable Object value) {
    Note note = withItems(object, slot);
    if (!note.isPlain()) {
      views.release(object, slot);
    }
    noteAsPresent(object, slot);
    String name = NoteColumn.subjectOf(slot.name);
    FieldSlot subject = name == null ? null : object.shape.knownSlot(name);
    if (subject != null) {
      watched.remove(new Place(object, subject)); // The step answers for a note of its own.
      overruled.add(new Place(object, subject));
    }
    if (subject != null && value != null) {
      // A note can stand for the whole value of a field that the save lacks.
      noteAsPresent(object, subject);
      subject.touch();
    }
    Place place = new Place(object, slot);
    Note moved = moves.noteOf(value, slot.declaredType(), object, slot);
    if (moved != null) {
      setNote(object, slot, moved);
      layers(moved).forEach(layer -> views.add(layer, object, slot));
    } else if (!note.isPlain() && isOutdated(note, place, value)) {
      setNote(object, slot, Note.PLAIN);
    } else {
      followItems(object, slot, value);
    }
    // The field gets a copy, in which no collection could be known again.
    opened.remove(place);
    if (sideOf(slot) != null && !overruled.contains(place)) {
      noteArrivals(place, value);
    }
  }

  /** Whether the note on a field says nothing about the value that the field is to get. */
  private boolean isOutdated(Note note, Place place, @Nullable Object value) {
    Object former = place.object.read(place.slot);
    return value == null
        || note.hidesItems()
        || isCode(place.slot, former, note)
        || (former != null && !overruled.contains(place) && !StepItems.isSameKind(former, value));
  }

  /** {@code keepsData} says that the new class has a place for what objects write themselves. */
  void beforeChangingClass(DynamicObject object, boolean keepsData) {
    FieldSlot data = keepsData ? null : object.shape.knownSlot(Note.DATA_FIELD);
    if (data != null && object.read(data) instanceof Map<?, ?> values && !values.isEmpty()) {
      throw new IncompatibleSaveException(
          object.shape.name
              + " has values that its serialization methods or its adapter wrote, and its new class"
              + " would lose them; take them out of `$$data` first");
    }
    beforeLeaving(object);
    for (FieldSlot slot : object.shape.slots) {
      noteArrivals(new Place(object, slot));
      followItems(object, slot);
    }
  }

  /** The object is about to be deleted, or to lose fields. Others may need its copies. */
  void beforeLeaving(DynamicObject object) {
    for (FieldSlot slot : object.shape.slots) {
      var unused = withItems(object, slot);
    }
  }

  /** Lists the fields that no step has set, and fills those whose notes are about to be dropped. */
  void finish() {
    views.finish();
    Map<String, String> texts = new HashMap<>();
    for (DynamicObject object : objects) {
      List<String> unset = new ArrayList<>();
      for (FieldSlot slot : object.shape.slots) {
        FieldSlot side = sideOf(slot);
        if (side != null && side.current() != null && !object.isHidden) {
          followItems(object, slot);
        }
        if (side != null && side.current() == null && slot.current() != null && !object.isHidden) {
          beforeGet(object, slot);
        } else if (slot.isTouched()
            && !object.holds(slot)
            && slot.isLeftToConstructor()
            && noteOn(object, slot).isPlain()) {
          unset.add(slot.name);
        }
      }
      if (!unset.isEmpty()) {
        unset.addAll(absentIn(object));
        setAbsent(object, texts.computeIfAbsent(String.join(" ", unset), text -> text));
      }
    }
  }

  /** Whether a field holds a lambda or a comparator, which only its note names. */
  private static boolean isCode(FieldSlot slot, @Nullable Object value, Note note) {
    Type type = slot.type();
    return value == null
        && !note.isPlain()
        && type != null
        && (type.withoutMaybe() == Type.Builtin.ANY
            || type.withoutMaybe() instanceof Type.Reference);
  }

  /** The note on a field, after each holder of what it shares has got a copy of the items. */
  private Note withItems(DynamicObject object, FieldSlot slot) {
    for (Note layer : layers(noteOn(object, slot))) {
      List<Place> places = isSharing(layer) ? holders.remove(layer.number(0)) : null;
      if (places != null) {
        copyItems(layer.number(0), places);
      }
    }
    return noteOn(object, slot);
  }

  private void copyItems(int number, List<Place> places) {
    IdentityHashMap<@Nullable Field, Place> sources = new IdentityHashMap<>();
    for (Place place : places) {
      if (layer(place, Note.SHARED, number) != null
          && sources.putIfAbsent(place.slot.stored, place) == null) {
        followItems(place.object, place.slot);
        watch(place.object, place.slot);
      }
    }
    for (Place place : places) {
      Note same = layer(place, Note.SAME, number);
      Place source = sources.get(place.slot.stored);
      if (same != null && source != null && isEmpty(place.object.read(place.slot))) {
        Object items = source.object.read(source.slot);
        budget.charge(BYTES_PER_ITEM * weight(items), "the copies of shared values");
        place.object.store(place.slot, ValueRewriter.copy(items));
        Note shared = Objects.requireNonNull(layer(source, Note.SHARED, number));
        Note own = StepMoves.adopted(shared, source.object, place.object);
        setNote(place.object, place.slot, replaced(noteOn(place.object, place.slot), same, own));
        watch(place.object, place.slot);
      }
    }
  }

  private static boolean isEmpty(@Nullable Object value) {
    return "".equals(value) || (ValueRewriter.isContainer(value) && weight(value) == 1);
  }

  /** How many values a copy has. */
  private static long weight(@Nullable Object value) {
    long weight = 1;
    if (value instanceof Map<?, ?> map) {
      weight = weight(map.keySet()) + weight(map.values()) - 1;
    } else if (value instanceof Object[] items) {
      weight = weight(Arrays.asList(items));
    } else if (value instanceof DynamicStruct struct) {
      weight = weight(struct.values);
    } else if (value instanceof Collection<?> items) {
      for (Object item : items) {
        weight += weight(item);
      }
    } else if (value != null && value.getClass().isArray()) {
      weight += (Array.getLength(value) + 3) / 4;
    }
    return weight;
  }

  private @Nullable Note layer(Place place, String word, int number) {
    for (Note layer : layers(noteOn(place.object, place.slot))) {
      if (layer.is(word) && isSharing(layer) && layer.number(0) == number) {
        return layer;
      }
    }
    return null;
  }

  private static boolean isSharing(Note note) {
    return (note.is(Note.SHARED) || note.is(Note.SAME)) && note.startsWithNumber();
  }

  /** The parts of a note that are about the field's whole value, from the outermost. */
  static List<Note> layers(Note note) {
    if (note.isPlain()) {
      return List.of();
    }
    List<Note> layers = new ArrayList<>(List.of(note));
    for (List<Note> parts = note.parts(); !parts.isEmpty(); parts = parts.get(0).parts()) {
      layers.add(parts.get(0));
    }
    return layers;
  }

  @SuppressWarnings("ReferenceEquality") // It is that very part.
  static Note replaced(Note note, Note part, Note replacement) {
    Object[] arguments = note.arguments();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Note inner) {
        arguments[i] = replaced(inner, part, replacement);
      }
    }
    return note == part ? replacement : new Note(note.word, arguments);
  }

  private Note noteOn(DynamicObject object, FieldSlot slot) {
    FieldSlot side = sideOf(slot);
    if (side == null || !object.holds(side) || !(object.read(side) instanceof String text)) {
      return Note.PLAIN;
    }
    return parsed.computeIfAbsent(text, it -> Note.parseOrPlain(it, budget));
  }

  private void setNote(DynamicObject object, FieldSlot slot, Note note) {
    FieldSlot side = sideOf(slot);
    watched.remove(new Place(object, slot));
    if (side != null) {
      String text = note.isPlain() ? null : note.toString();
      budget.charge(text == null ? 0 : 2L * text.length(), NOTES);
      object.store(side, text);
      side.touch();
    }
  }

  private @Nullable FieldSlot sideOf(FieldSlot slot) {
    return sides.computeIfAbsent(slot, StepNotes::findSide).orElse(null);
  }

  private static Optional<FieldSlot> findSide(FieldSlot slot) {
    if (slot.name.equals(Note.DATA_FIELD)) {
      return Optional.ofNullable(slot.shape.knownSlot(Note.DATA_NOTE_FIELD));
    }
    FieldSlot side = slot.shape.knownSlot(NameSyntax.sideOf(slot.name));
    // The side field of a removed field keeps the name that it has in the file.
    return Optional.ofNullable(
        side != null || slot.stored == null
            ? side
            : slot.shape.knownSlot(NameSyntax.sideOf(slot.stored.name())));
  }

  private List<String> absentIn(DynamicObject object) {
    FieldSlot slot = object.shape.knownSlot(AbsentFields.NAME);
    return slot != null && object.holds(slot) && object.read(slot) instanceof String text
        ? Arrays.asList(text.split(" ", -1))
        : List.of();
  }

  private void noteAsPresent(DynamicObject object, FieldSlot slot) {
    List<String> names = absentIn(object);
    if (!names.isEmpty()) {
      List<String> rest = new ArrayList<>(names);
      if (rest.removeIf(name -> object.shape.knownSlot(name) == slot)) {
        setAbsent(object, rest.isEmpty() ? null : String.join(" ", rest));
      }
    }
  }

  private void setAbsent(DynamicObject object, @Nullable String names) {
    FieldSlot slot = Objects.requireNonNull(object.shape.knownSlot(AbsentFields.NAME));
    object.store(slot, names);
    slot.touch();
  }
}
