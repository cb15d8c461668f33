package dev.savegraph.internal.compare;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks two graphs side by side, breadth first, and pairs each object with its counterpart. */
public final class GraphComparison {
  private record Pair(ValuePath place, Object before, Object after) {}

  final Differences differences = new Differences();

  private final Set<String> ignored;
  private final ContainerComparison containers = new ContainerComparison(this);
  private final Map<Class<?>, ClassLayout> layouts = new HashMap<>();
  private final Deque<Pair> waiting = new ArrayDeque<>();
  private final IdentityHashMap<Object, Pair> byBefore = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Pair> byAfter = new IdentityHashMap<>();

  /** For each value, the copies of it that have been compared. */
  private final IdentityHashMap<Object, Set<Object>> copies = new IdentityHashMap<>();

  private GraphComparison(Set<String> ignored) {
    this.ignored = ignored;
  }

  /** Compares all but the ignored fields, each of which is named as {@code Class.field}. */
  public static Differences between(Object before, Object after, Set<String> ignored) {
    GraphComparison comparison = new GraphComparison(ignored);
    comparison.compare(new ValuePath(before), before, after);
    do {
      while (!comparison.waiting.isEmpty()) {
        comparison.lookInto(comparison.waiting.remove());
      }
    } while (comparison.containers.comparePostponed());
    return comparison.differences;
  }

  @Nullable Object counterpartOf(@Nullable Object before) {
    Pair pair = byBefore.get(before);
    return pair == null ? null : pair.after;
  }

  /** The fields of an object that are not ignored. */
  List<Field> fieldsOf(Object value) {
    List<Field> fields = new ArrayList<>(layoutOf(value).fields);
    fields.removeIf(this::isIgnored);
    return fields;
  }

  private boolean isIgnored(Field field) {
    return !ignored.isEmpty() && ignored.contains(ClassLayout.nameOf(field));
  }

  private ClassLayout layoutOf(Object value) {
    return layouts.computeIfAbsent(value.getClass(), ClassLayout::new);
  }

  /** Compares two values as far as can be done at once, and leaves their contents for later. */
  void compare(ValuePath place, @Nullable Object before, @Nullable Object after) {
    if (before == null || after == null) {
      if (before != after) {
        differences.changed(place, before, after);
      }
    } else if (before.getClass() != after.getClass()
        && !ContainerComparison.isOrderKeeper(before, after)) {
      differences.changed(place, before, after);
    } else if (isFirstMeeting(new Pair(place, before, after)) && before != after) {
      if (ClassLayout.isPlainValue(before)) {
        comparePlain(place, before, after);
      } else {
        waiting.add(new Pair(place, before, after));
      }
    }
  }

  private void comparePlain(ValuePath place, Object before, Object after) {
    boolean isEqual =
        (ClassLayout.isText(before) || !ClassLayout.overridesEquals(before.getClass()))
            ? before.toString().equals(after.toString())
            : before.equals(after);
    if (!isEqual) {
      differences.changed(place, before, after);
    }
  }

  /** Reports a pair that breaks the rule that each object has exactly one counterpart. */
  private boolean isFirstMeeting(Pair pair) {
    if (ClassLayout.isPlainValue(pair.before) && !isMutable(pair.before)) {
      return true;
    }
    Field constant = pair.before.getClass().isArray() ? null : constantOf(pair.before);
    if (constant != null && pair.before != pair.after) {
      differences.add(pair.place, "was the constant " + ClassLayout.nameOf(constant) + ", is not");
      return false;
    } else if (hasNoIdentity(pair.before)) {
      return copies
          .computeIfAbsent(pair.before, key -> Collections.newSetFromMap(new IdentityHashMap<>(1)))
          .add(pair.after);
    }
    Pair earlier = byBefore.get(pair.before);
    if (earlier != null) {
      if (earlier.after != pair.after) {
        differences.add(pair.place, "was the same object as " + earlier.place + ", is another");
      }
      return false;
    }
    earlier = byAfter.putIfAbsent(pair.after, pair);
    if (earlier != null) {
      differences.add(pair.place, "was another object than " + earlier.place + ", is the same");
      return false;
    }
    byBefore.put(pair.before, pair);
    return true;
  }

  private @Nullable Field constantOf(Object value) {
    return layoutOf(value).constants.get(value);
  }

  private static boolean isMutable(Object plain) {
    return plain instanceof Appendable
        || plain instanceof Date
        || plain instanceof Calendar
        || plain instanceof BitSet
        || plain.getClass().getName().startsWith("java.util.concurrent.atomic.");
  }

  private boolean hasNoIdentity(Object value) {
    return !value.getClass().isArray()
        && (value instanceof Optional
            || value.getClass().getName().startsWith("java.util.ImmutableCollections$")
            || value.getClass().getName().equals("dev.savegraph.Link")
            || layoutOf(value).isValue);
  }

  private void lookInto(Pair pair) {
    if (pair.before.getClass().isArray()) {
      containers.compareArrays(pair.place, pair.before, pair.after);
      return;
    }
    ClassLayout layout = layoutOf(pair.before);
    boolean ownPrimitivesDiffer = false;
    for (Field field : layout.fields) {
      Object before = ClassLayout.read(field, pair.before);
      Object after = ClassLayout.read(field, pair.after);
      boolean isPrimitive = field.getType().isPrimitive();
      if (isPrimitive && Objects.equals(before, after)) {
        continue;
      }
      ownPrimitivesDiffer |= isPrimitive;
      if (!isIgnored(field) && !isLoadedLazyBlock(field, before, after)) {
        compare(pair.place.then(field), before, after);
      }
    }
    if (!layout.slots.isEmpty()) {
      containers.compareSlots(pair.place, layout.slots, pair.before, pair.after);
    }
    lookIntoJdkPart(pair, layout.jdkBase, ownPrimitivesDiffer);
  }

  /** The lambda of a Kotlin lazy property without a value loads as a proxy that calls its code. */
  private static boolean isLoadedLazyBlock(
      Field field, @Nullable Object before, @Nullable Object after) {
    return before != null
        && after instanceof Proxy
        && field.getName().equals("initializer")
        && field.getDeclaringClass().getName().startsWith("kotlin.");
  }

  /** If primitives of a subclass differ, the serialized forms say nothing about the JDK's part. */
  private void lookIntoJdkPart(Pair pair, Class<?> base, boolean ownPrimitivesDiffer) {
    ValuePath place = pair.place;
    if (base == Object.class || Modifier.isAbstract(base.getModifiers())) {
      return;
    } else if (pair.before instanceof Optional<?> before) {
      compare(place.then(".get()"), before.orElse(null), ((Optional<?>) pair.after).orElse(null));
    } else if (pair.before instanceof Reference<?> before) {
      compare(place.then(".get()"), before.get(), ((Reference<?>) pair.after).get());
    } else if (pair.before instanceof Map.Entry<?, ?> before) {
      Map.Entry<?, ?> after = (Map.Entry<?, ?>) pair.after;
      compare(place.then(".getKey()"), before.getKey(), after.getKey());
      compare(place.then(".getValue()"), before.getValue(), after.getValue());
    } else if (pair.before instanceof Collection || pair.before instanceof Map) {
      containers.compareCollections(place, pair.before, pair.after);
    } else if (!ownPrimitivesDiffer) {
      compareForms(place, pair.before, pair.after, base == pair.before.getClass());
    }
  }

  /** Compares the hidden state of two objects, if they have a serialized form. */
  void compareForms(ValuePath place, Object before, Object after, boolean withReferents) {
    SerialForm first = SerialForm.of(before);
    SerialForm second = SerialForm.of(after);
    if (first == null || second == null) {
      return;
    }
    List<Object> referents = first.referents();
    if (!first.hasPrimitivesOf(second)) {
      differences.add(place, "is a " + after.getClass().getName() + " in another state");
    } else if (withReferents && referents.size() == second.referents().size()) {
      for (int i = 0; i < referents.size(); i++) {
        compare(place.then(".(part " + i + ")"), referents.get(i), second.referents().get(i));
      }
    }
  }
}
