package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.note.ItemNotes;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The collections that a migration step has read. Each takes its note along, and so its Java class,
 * its comparator and its sharing, when a step puts it somewhere else.
 */
final class StepMoves {
  private IdentityHashMap<Object, Origin> origins = new IdentityHashMap<>();

  /** Those without a note, which must not take that of one whose place they get. */
  private Set<Object> plain = Collections.newSetFromMap(new IdentityHashMap<>());

  /** {@code isInner} says that the collection lies within that of the field. */
  private record Origin(DynamicObject object, FieldSlot slot, StepItems seen, boolean isInner) {
    boolean givesNoteTo(Type target) {
      Type declared = slot.declaredType();
      if (target == Type.Builtin.ANY) {
        return isInner || isLeft();
      } else if (!isInner) {
        return isLeft() && declared != null && declared.withoutMaybe().equals(target);
      }
      // Only an `any` has a note that makes an array or an extern of a list.
      return (TypeParts.is(target, Type.Sequence.Kind.ARRAY) || !has(Note.ARRAY))
          && (target instanceof Type.Extern || !has(Note.EXTERN));
    }

    private boolean has(String word) {
      return StepNotes.layers(seen.note).stream().anyMatch(layer -> layer.is(word));
    }

    /** Whether the value does not stay where it was read, so that setting it elsewhere moves it. */
    private boolean isLeft() {
      return isRemovedByStep(slot)
          || object.isDeleted()
          || (object.shape != slot.shape && object.shape.knownSlot(slot.name) == null);
    }
  }

  void add(DynamicObject object, FieldSlot slot, Object value, StepItems seen) {
    Origin known = origins.put(value, new Origin(object, slot, seen, false));
    if (known == null || known.seen != seen) {
      seen.forEachInner((item, its) -> origins.put(item, new Origin(object, slot, its, true)));
    }
  }

  /** Takes in a collection, and those that its type allows within it, unless they have notes. */
  void addPlain(@Nullable Object value, @Nullable Type type) {
    if (value == null || !ValueRewriter.isContainer(value)) {
      return;
    } else if (!origins.containsKey(value)) {
      plain.add(value);
    }
    if (holdsCollections(type)) {
      StepItems items = StepItems.withoutNotes(value);
      List<Type> types = itemTypes(type);
      for (int i = 0; i < items.partCount(); i++) {
        addPlain(items.part(i).value, types.get(i % types.size()));
      }
    }
  }

  boolean knows(@Nullable Object value) {
    return origins.containsKey(value) || plain.contains(value);
  }

  /** Makes new tables, as clearing a large one would cost each later step. */
  void clear() {
    origins = new IdentityHashMap<>();
    plain = Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /** The note that a value brings to a place of this type in a field; null if it brings none. */
  @Nullable Note noteOf(
      @Nullable Object value, @Nullable Type type, DynamicObject object, FieldSlot field) {
    Origin from = origins.get(value);
    if (from == null || type == null) {
      return null;
    } else if (from.isInner && from.seen.note.hidesItems()) {
      throw new IncompatibleSaveException(
          from.slot + " has no plain value that shows what the collection for " + field + " holds");
    }
    return from.givesNoteTo(type.withoutMaybe())
        ? adopted(from.seen.noteFor(value, field, this::knows), from.object, object)
        : null;
  }

  /**
   * The note on a field's value, with the notes that the collections within it have brought; null
   * if that changes nothing.
   */
  @Nullable Note withArrivals(
      Note note, @Nullable Object value, DynamicObject object, FieldSlot field) {
    return origins.isEmpty()
        ? null
        : withArrivals(note, value, field.declaredType(), object, field, 0);
  }

  private @Nullable Note withArrivals(
      Note note,
      @Nullable Object value,
      @Nullable Type type,
      DynamicObject object,
      FieldSlot field,
      int depth) {
    if (!ValueRewriter.isContainer(value) || !holdsCollections(type)) {
      return null;
    }
    ValueRewriter.requireDepth(depth);
    int inner = Wrapper.innerPosition(note);
    if (inner >= 0) {
      Note within = withArrivals(note.note(inner), value, type, object, field, depth);
      return within == null ? null : note.around(inner, within);
    } else if (View.namesSharedValue(note) || note.is(Note.OBJECT)) {
      return null; // A load takes the items from elsewhere.
    }
    StepItems items = StepItems.withoutNotes(value);
    ItemNotes present = ItemNotes.readMoved(note, items);
    List<Type> types = itemTypes(type);
    Note[] notes = new Note[items.partCount()];
    boolean changes = false;
    for (int i = 0; i < notes.length; i++) {
      Object item = items.part(i).value;
      Type itemType = types.get(i % types.size());
      Note brought = noteOf(item, itemType, object, field);
      Note own = brought != null ? brought : plain.contains(item) ? Note.PLAIN : present.at(i);
      Note deeper = withArrivals(own, item, itemType, object, field, depth + 1);
      notes[i] = deeper != null ? deeper : own;
      changes |= !notes[i].toString().equals(present.at(i).toString());
    }
    return changes ? present.with(notes) : null;
  }

  static boolean holdsCollections(@Nullable Type type) {
    return itemTypes(type).stream().anyMatch(item -> !itemTypes(item).isEmpty());
  }

  private static List<Type> itemTypes(@Nullable Type type) {
    Type plain = type == null ? null : type.withoutMaybe();
    if (plain instanceof Type.Extern extern) {
      return itemTypes(extern.storedAs());
    }
    return plain == null
        ? List.of()
        : plain == Type.Builtin.ANY ? List.of(plain) : TypeParts.of(plain);
  }

  static boolean isRemovedByStep(FieldSlot slot) {
    Schema after = slot.shape.all.running().after();
    return after == null ? slot.current() == null : slot.shape.history.field(slot, after) == null;
  }

  /** A note of one object as that of another, which gains the objects that it names. */
  static Note adopted(Note note, DynamicObject from, DynamicObject to) {
    Object[] arguments = note.arguments();
    if (from != to && note.is(Note.OBJECT) && note.startsWithNumber()) {
      List<@Nullable Object> theirs = heldBy(from);
      List<@Nullable Object> own = heldBy(to);
      int position = note.number(0);
      arguments[0] = own.size();
      own.add(position >= 0 && position < theirs.size() ? theirs.get(position) : null);
    }
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Note part) {
        arguments[i] = adopted(part, from, to);
      }
    }
    return new Note(note.word, arguments);
  }

  private static List<@Nullable Object> heldBy(DynamicObject object) {
    FieldSlot slot = object.shape.knownSlot(Note.HELD_FIELD);
    List<@Nullable Object> held = slot == null ? null : object.getList(Note.HELD_FIELD);
    return held == null ? new ArrayList<>() : held;
  }
}
