package dev.savegraph.dynamic;

import static dev.savegraph.internal.access.DynamicAccess.GONE;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.LimitException;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.type.Type;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a value with some of its parts replaced. It goes into collections and structs, never
 * into objects, and returns the value itself if nothing in it changes.
 */
final class ValueRewriter {
  /** Far above real data, and reached at once by a list that holds itself. */
  private static final int MAX_DEPTH = 1000;

  private static final String ROOTS = "roots";

  private static final ValueRewriter COPIER = new ValueRewriter(value -> value, true);

  private final Function<Object, @Nullable Object> replacement;
  private final boolean copies;
  private @Nullable Predicate<FieldSlot> filter;
  private final Map<FieldSlot, Boolean> entered = new HashMap<>();
  private @Nullable Map<String, Long> dropped;

  /** The slot whose value is being rewritten; null in a root. */
  private @Nullable FieldSlot place;

  /** The replacement sees every object, struct and plain value, the innermost first. */
  ValueRewriter(Function<Object, @Nullable Object> replacement) {
    this(replacement, false);
  }

  private ValueRewriter(Function<Object, @Nullable Object> replacement, boolean copies) {
    this.replacement = replacement;
    this.copies = copies;
  }

  /** Makes this leave other slots alone. */
  ValueRewriter within(Predicate<FieldSlot> slots) {
    filter = slots;
    return this;
  }

  /**
   * Makes this treat what is {@code GONE} as conversion does: it is counted by its field, and
   * leaves an array that takes no null.
   */
  ValueRewriter dropping(@Nullable Map<String, Long> counts) {
    dropped = counts;
    return this;
  }

  /** A value that shares no collection or array with this one. */
  static @Nullable Object copy(@Nullable Object value) {
    return COPIER.rewriteIn("a value", value, null, 0);
  }

  static void requireDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new LimitException("a value holds itself, or is nested over " + MAX_DEPTH + " deep");
    }
  }

  static boolean isContainer(@Nullable Object value) {
    // A failed test for an interface is slow, so the common values are ruled out by their classes.
    if (value == null
        || value instanceof Number
        || value instanceof String
        || value instanceof DynamicFields) {
      return false;
    }
    return value instanceof Collection || value instanceof Map || value.getClass().isArray();
  }

  /** The items of a collection or of any array; null for anything else. */
  static @Nullable Collection<?> items(@Nullable Object value) {
    if (value instanceof Collection<?> collection) {
      return collection;
    } else if (value == null || !value.getClass().isArray()) {
      return null;
    } else if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    List<Object> items = new ArrayList<>();
    for (int i = 0, length = Array.getLength(value); i < length; i++) {
      items.add(PrimitiveArrays.get(value, i));
    }
    return items;
  }

  /** The Java value of a sequence, given a list or a set of items that fit it. */
  static Object asSequence(Collection<@Nullable Object> items, Type.Sequence type) {
    if (type.kind() == Type.Sequence.Kind.QUEUE) {
      return new ArrayDeque<>(items);
    } else if (type.kind() != Type.Sequence.Kind.ARRAY) {
      return items;
    } else if (type.item() instanceof Type.Scalar scalar) {
      Object array = PrimitiveArrays.create(Element.of(scalar).javaType(), items.size());
      int index = 0;
      for (Object item : items) {
        PrimitiveArrays.set(array, index++, Objects.requireNonNull(item));
      }
      return array;
    }
    return items.toArray();
  }

  /** Rewrites the fields of an object in place. */
  void rewriteFields(DynamicObject object) {
    rewriteFields(object, 0);
  }

  @Nullable Object rewriteRoot(@Nullable Object value) {
    place = null;
    return rewriteIn("a root", value, Type.Builtin.ANY, 0);
  }

  private DynamicFields rewriteFields(DynamicFields holder, int depth) {
    DynamicFields result = holder;
    FieldSlot outer = place;
    for (int i = 0; i < holder.shape.slots.size(); i++) {
      FieldSlot slot = holder.shape.slots.get(i);
      if (!holder.holds(slot) || (filter != null && !entered.computeIfAbsent(slot, filter::test))) {
        continue;
      }
      Object value = holder.read(slot);
      // The copier is shared by all threads, and so keeps no state.
      if (dropped != null) {
        place = slot;
      }
      Object next = rewriteIn(slot, value, slot.declaredType(), depth);
      if (next != value) {
        if (result == holder && holder instanceof DynamicStruct struct) {
          result = struct.copy();
        }
        result.store(slot, next == GONE ? null : next);
        slot.touch();
      }
    }
    if (dropped != null) {
      place = outer;
    }
    return result;
  }

  private @Nullable Object replace(Object value) {
    Object next = replacement.apply(value);
    if (next == GONE && dropped != null && (place == null || !place.isGone)) {
      dropped.merge(place == null ? ROOTS : place.declaredName(), 1L, Long::sum);
    }
    return next;
  }

  private @Nullable Object rewriteIn(
      Object where, @Nullable Object value, @Nullable Type type, int depth) {
    try {
      return rewrite(value, type, depth);
    } catch (Merged e) {
      throw e.in(where.toString());
    }
  }

  /** {@code type} only tells which items are optional. In a migration it may not be the value's. */
  private @Nullable Object rewrite(@Nullable Object value, @Nullable Type type, int depth) {
    if (value == null) {
      return null;
    }
    requireDepth(depth);
    if (value instanceof DynamicStruct struct) {
      return replace(rewriteFields(struct, depth + 1));
    } else if (!isContainer(value)) {
      return replace(value);
    }
    Type plain = type == null ? null : type.withoutMaybe();
    Type inAny = plain == Type.Builtin.ANY ? new Type.Maybe(plain) : null;
    if (value instanceof Map<?, ?> map) {
      return plain instanceof Type.Mapping mapping
          ? map(map, mapping.key(), mapping.value(), depth + 1)
          : map(map, inAny, inAny, depth + 1);
    } else if (value instanceof Collection || value instanceof Object[]) {
      return sequence(value, plain instanceof Type.Sequence list ? list.item() : inAny, depth + 1);
    } else if (!copies) {
      return value;
    }
    int length = Array.getLength(value);
    Object array = PrimitiveArrays.create(value.getClass().getComponentType(), length);
    System.arraycopy(value, 0, array, 0, length);
    return array;
  }

  private Object sequence(Object value, @Nullable Type itemType, int depth) {
    boolean isArray = value instanceof Object[];
    boolean keepsPlaces =
        isArray
            ? dropped == null || itemType == null || itemType.isNullable()
            : itemType instanceof Type.Maybe && !(value instanceof Set);
    List<@Nullable Object> items = new ArrayList<>();
    boolean changed = copies;
    for (Object item : Objects.requireNonNull(items(value))) {
      Object next = rewrite(item, itemType, depth);
      changed |= next != item;
      if (next != GONE || keepsPlaces) {
        items.add(next == GONE ? null : next);
      }
    }
    if (!changed) {
      return value;
    } else if (value instanceof Set) {
      Set<@Nullable Object> set = new LinkedHashSet<>(items);
      requireDistinct(set.size(), items.size());
      return set;
    }
    boolean isQueue = value instanceof ArrayDeque && !items.contains(null);
    return isArray ? items.toArray() : isQueue ? new ArrayDeque<>(items) : items;
  }

  private Object map(Map<?, ?> map, @Nullable Type keyType, @Nullable Type valueType, int depth) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    boolean changed = copies;
    int kept = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = rewrite(entry.getKey(), keyType, depth);
      Object value = rewrite(entry.getValue(), valueType, depth);
      changed |= key != entry.getKey() || value != entry.getValue();
      if (key != GONE && (value != GONE || valueType instanceof Type.Maybe)) {
        entries.put(key, value == GONE ? null : value);
        kept++;
      }
    }
    requireDistinct(entries.size(), kept);
    return changed ? entries : map;
  }

  private static void requireDistinct(int distinct, int all) {
    if (distinct != all) {
      throw new Merged();
    }
  }

  /** Keys of a set or map have become equal. Whoever knows the place reports it. */
  private static final class Merged extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidGraphException in(String place) {
      return new InvalidGraphException(
          place + " has two keys that are equal now, so one of them would be lost");
    }
  }
}
