package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.keys.Unhashed;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.bind.StaticHolder;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.CollectionRule;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.FixedCollection;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** The part of {@link ValueWriter} that deals with collections, maps and arrays. */
final class ContainerWriter {
  private final ReflectiveSave save;
  private final ValueWriter values;

  /** The note on the usual form of each kind, made once so that it is printed once. */
  private final IdentityHashMap<CollectionKind, Note> usualNotes = new IdentityHashMap<>();

  ContainerWriter(ReflectiveSave save, ValueWriter values) {
    this.save = save;
    this.values = values;
  }

  /** Whether a load must give the holders of this value one and the same. */
  boolean hasIdentity(ValueType valueType, ValueNode node) {
    Object value = node.value;
    if (value.getClass().isArray()) {
      // A struct cannot say what it shares, and nothing can change an empty array.
      return node.site.notes != null || !StaticHolder.isEmptyArray(value);
    }
    return CollectionKind.of(value) != null
        || !(isSealed(valueType, node)
            || (FixedCollection.of(value) != null && Items.size(value) == 0));
  }

  /** Whether the schema says that this loads as an unmodifiable copy. */
  private static boolean isSealed(ValueType valueType, ValueNode node) {
    return node.parent == null
        && node.site.field.isUnmodifiable
        && valueType.isContainer()
        && CollectionRule.isUnmodifiable(node.value)
        && !(node.value instanceof SortedSet || node.value instanceof SortedMap);
  }

  Object lower(ValueType valueType, ValueNode node) {
    Object value = node.value;
    if (value.getClass().isArray()) {
      return lowerArray(valueType, node);
    } else if (!Items.isContainer(value) || valueType.kind == ValueType.Kind.ARRAY) {
      throw node.fault("is a " + value.getClass().getTypeName() + ", not a " + valueType.type);
    } else if (valueType.isInsideAdapter && valueType.kind != ValueType.Kind.ANY) {
      return items(valueType, node, value, false);
    }
    boolean isSelf = node.parent == null && node.site.field.isSuper();
    CollectionKind kind =
        isSelf ? CollectionKind.extendedBy(value.getClass()) : CollectionKind.of(value);
    if (kind != null) {
      return lowerKnown(valueType, node, kind);
    } else if (isSealed(valueType, node) || isLoadedAsCopy(valueType, node)) {
      return items(valueType, node, value, false);
    }
    FixedCollection fixed = FixedCollection.of(value);
    Wrapper wrapper = Wrapper.of(value);
    Object backing = wrapper == null ? null : save.probe.firstReferent(value);
    // The views of a Hashtable come wrapped, and it keeps only the wrapper.
    boolean isView = backing != null && backing.getClass().getEnclosingClass() == Hashtable.class;
    if (fixed != null) {
      save.note(node, new Note(fixed.word));
    } else if (wrapper != null && !isView) {
      return lowerWrapper(valueType, node, wrapper, backing);
    } else if (Reflection.isFromJdk(value.getClass())) {
      save.views.add(node);
      if (value instanceof Set<?> set
          && !set.isEmpty()
          && set.iterator().next() instanceof Map.Entry) {
        return new ArrayList<>(); // An entry is no value that a save can hold.
      }
    } else if (valueType.rule == null || !valueType.rule.isMade(value)) {
      save.claims.add(new ConstructorCheck.Claim(node, value, false));
    }
    return items(
        valueType,
        node,
        value,
        !Reflection.isFromJdk(value.getClass()) && value instanceof SortedSet);
  }

  /** In a {@code @copied} field, what is immutable or only a view loads as a plain collection. */
  private static boolean isLoadedAsCopy(ValueType valueType, ValueNode node) {
    Object value = node.value;
    Wrapper wrapper = Wrapper.of(value);
    return node.site.field.isCopied
        && Reflection.isFromJdk(value.getClass())
        && (wrapper == null || wrapper.isUnmodifiable() || wrapper == Wrapper.AS_LIST)
        && (valueType.rule == null ? !(value instanceof Set) : valueType.rule.canCreate());
  }

  private Object lowerArray(ValueType valueType, ValueNode node) {
    Object array = node.value;
    Class<?> type = array.getClass();
    if (valueType.kind == ValueType.Kind.ARRAY && valueType.isPrimitiveArray()) {
      return array;
    } else if (type != (valueType.kind == ValueType.Kind.ARRAY ? valueType.javaClass : byte[].class)
        && !(valueType.isInsideAdapter && valueType.kind == ValueType.Kind.ARRAY)) {
      String name = save.types.classNames.find(type.getComponentType());
      // Only a store of another class would show it, unless code casts an array of type T[].
      boolean mayWiden =
          (valueType.kind == ValueType.Kind.ARRAY && !node.site.field.isGeneric())
              || valueType.isContainer();
      if (name != null || !mayWiden) {
        save.note(
            node, new Note(Note.ARRAY, save.types.classNames.nameOf(type.getComponentType())));
      } else if (valueType.isContainer()) {
        save.note(node, new Note(Note.ARRAY, Object.class.getName()));
      }
    }
    return type == byte[].class ? array : items(valueType, node, array, false);
  }

  private Object lowerKnown(ValueType valueType, ValueNode node, CollectionKind kind) {
    Object value = node.value;
    CollectionRule rule = valueType.rule;
    boolean isField = node.parent == null;
    boolean isImplied =
        !(isField && (node.site.field.isRefilled || node.site.field.isUnmodifiable));
    CollectionKind usual =
        rule != null
            ? rule.kind
            : kind.isMap ? CollectionKind.LINKED_HASH_MAP : CollectionKind.ARRAY_LIST;
    if (kind == usual
        && isImplied
        && kind.setting == CollectionKind.Setting.NONE
        && !kind.isKeyed) {
      return items(valueType, node, value, false);
    }
    check(valueType, node, kind);
    boolean isCertain = isField && node.site.isCertain();
    boolean isProbed =
        !isCertain
            || (value instanceof LinkedHashMap<?, ?> map
                && save.isAccessOrdered(map, node.site.field, true));
    CollectionForm form = CollectionForm.of(value, kind, isProbed ? save.probe : null);
    if (node.site.notes == null && rule != null && rule.resembles(kind)) {
      return items(valueType, node, value, false); // A struct has no room for a note.
    }
    save.order.settle(
        form, value, node.position == ValueNode.INNER ? Object.class : valueType.javaClass, node);
    if (kind == CollectionKind.PRIORITY_QUEUE
        && value.getClass() == PriorityQueue.class
        && !Items.isInOrder(value)) {
      save.note(node, new Note(FixedCollection.HEAP.word).around(comparator(form, node)));
    } else if (!isImplied
        || form.keepsSavedOrder
        || !(rule != null
            ? rule.implies(form)
                || (isCertain && form.isUsual() && kind.isKeyed && rule.resembles(kind))
            : kind == usual && form.isUsual())) {
      save.note(node, noteOf(form, node));
    }
    return items(valueType, node, value, kind.isKeyed && !kind.usesEquals());
  }

  /** Refuses a collection into which a load could not put the same keys again. */
  private void check(ValueType valueType, ValueNode node, CollectionKind kind) {
    Collection<?> keys = Items.keys(node.value);
    if (kind.setting == CollectionKind.Setting.COMPARATOR
        && kind.isKeyed
        && !Items.isInOrder(node.value)) {
      throw node.fault(
          "is out of order, as a key has changed since it was added; remove a key before it changes");
    } else if (kind == CollectionKind.PROPERTIES && hasDefaults((Properties) node.value)) {
      throw node.fault(
          "has defaults, which a load cannot give it. Hold them in a field of their own, and look"
              + " there when a key is missing");
    } else if (kind.usesEquals()
        && !kind.isMap
        && !TypeParts.is(valueType.type, Type.Sequence.Kind.SET)
        && new HashSet<>(keys).size() != keys.size()) {
      throw node.fault("has two keys that are equal, so one of them would be lost");
    }
    String slow = kind.whySlow(keys);
    if (slow != null) {
      throw node.fault(slow);
    }
    checkIdentities(node, kind);
  }

  /** Defaults that are empty or overridden count too, as they may show later. */
  private boolean hasDefaults(Properties properties) {
    if (properties.getClass() != Properties.class) {
      return properties.stringPropertyNames().size() > properties.size();
    }
    Properties bare = (Properties) properties.clone();
    bare.clear();
    return save.probe.firstReferent(bare) instanceof Properties;
  }

  /** Refuses a table that goes by identity if a load would copy its keys. */
  private void checkIdentities(ValueNode node, CollectionKind kind) {
    for (Object key : kind == CollectionKind.IDENTITY_MAP ? Items.keys(node.value) : List.of()) {
      if (key != null && Items.isScalar(key)) {
        throw node.fault(
            "is an IdentityHashMap, but its keys are values, not objects; use a HashMap");
      } else if (key != null && values.isCopiedStruct(key)) {
        throw node.fault(
            "finds its keys by identity, which a struct lacks; make "
                + key.getClass().getSimpleName()
                + " a class");
      }
    }
  }

  private Note noteOf(CollectionForm form, ValueNode node) {
    if (form.isUsual() && !form.keepsSavedOrder) {
      usualNotes.putIfAbsent(form.kind, form.toNote());
      return Objects.requireNonNull(usualNotes.get(form.kind));
    } else if (form.enumClass != null) {
      return new Note(form.kind.word, save.types.classNames.nameOf(form.enumClass));
    }
    return form.toNote().around(comparator(form, node));
  }

  private Note comparator(CollectionForm form, ValueNode node) {
    return form.comparator == null ? Note.PLAIN : values.code(form.comparator, node, true);
  }

  private Object lowerWrapper(
      ValueType valueType, ValueNode node, Wrapper wrapper, @Nullable Object backing) {
    save.note(node, new Note(wrapper.word));
    if (wrapper == Wrapper.SET_FROM_MAP) {
      CollectionKind kind = backing == null ? null : CollectionKind.of(backing);
      if (backing == null || kind == null) {
        throw node.fault(
            "is a set from a map of a class that a load cannot make; give it one of the JDK's");
      }
      checkIdentities(node, kind);
      CollectionForm form = CollectionForm.of(backing, kind, save.probe);
      save.order.settle(form, backing, Object.class, node);
      node.form = node.form.around(noteOf(form, node));
      return items(valueType, node, node.value, !kind.usesEquals());
    } else if (backing instanceof Object[] || Items.isContainer(backing)) {
      return Objects.requireNonNull(
          values.lower(valueType, backing, node.site, node, ValueNode.INNER, null));
    }
    // Serialization showed a stand-in, as it does for an immutable collection and an EnumSet.
    ValueNode copy = new ValueNode(node.site, node, ValueNode.INNER, node.value);
    save.hidden.add(copy);
    save.note(
        copy,
        new Note(
            node.value instanceof Map
                ? "LinkedHashMap"
                : node.value instanceof Set ? "LinkedHashSet" : "ArrayList"));
    if (node.value instanceof SortedSet || node.value instanceof SortedMap) {
      throw node.fault(
          "is a view of a sorted collection that a load cannot make; hold that collection itself");
    }
    Object plain = items(valueType, copy, node.value, false);
    copy.size = Items.size(plain);
    return plain;
  }

  /** {@code isUnhashed} says that keys which are equal will stay apart on loading too. */
  private Object items(ValueType valueType, ValueNode node, Object container, boolean isUnhashed) {
    node.isMap = container instanceof Map;
    boolean isArray = container.getClass().isArray();
    boolean fits =
        valueType.kind == ValueType.Kind.ANY
            ? container instanceof List || node.isMap
            : isArray == (valueType.kind == ValueType.Kind.ARRAY);
    // The codec calls forEach, which in some maps has another order than their iterators.
    fits &=
        !node.isMap
            || container.getClass() == LinkedHashMap.class
            || container.getClass() == HashMap.class;
    if (valueType.hasOnlyLeaves() && fits && !isUnhashed) {
      return container;
    }
    @Nullable Object[] parts = Items.parts(container);
    boolean isChanged =
        valueType.kind == ValueType.Kind.ANY && !Reflection.isFromJdk(container.getClass());
    boolean areKeysChanged = false;
    node.hasTextKeys = node.isMap;
    Object key = null;
    for (int i = 0; i < parts.length; i++) {
      Object part = parts[i];
      boolean isValue = node.isMap && i % 2 == 1;
      parts[i] = values.lower(valueType.part(i), part, node.site, node, i, isValue ? key : null);
      key = part;
      node.hasTextKeys &= isValue || part instanceof String;
      isChanged |= parts[i] != part;
      areKeysChanged |= parts[i] != part && !isValue;
    }
    if (areKeysChanged
        && valueType.part(0).kind == ValueType.Kind.EXTERN
        && (node.isMap || TypeParts.is(valueType.type, Type.Sequence.Kind.SET))) {
      valueType
          .part(0)
          .extern()
          .checkDistinct(Items.keys(container), node.site.column, node.site.row);
    }
    if (fits && !isChanged && !isUnhashed) {
      return container;
    }
    return valueType.kind == ValueType.Kind.ARRAY
        ? parts
        : standIn(parts, node.isMap, isUnhashed && !areKeysChanged);
  }

  /** A collection or map that only lists these parts, and so never asks them for a hash. */
  static Object standIn(@Nullable Object[] parts, boolean isMap, boolean isUnhashed) {
    if (isMap) {
      return isUnhashed ? new UnhashedEntries(parts) : new Entries(parts);
    }
    return isUnhashed ? new UnhashedItems(parts) : Arrays.asList(parts);
  }

  private static final class UnhashedItems extends AbstractList<@Nullable Object>
      implements Unhashed {
    private final @Nullable Object[] items;

    UnhashedItems(@Nullable Object[] items) {
      this.items = items;
    }

    @Override
    public @Nullable Object get(int position) {
      return items[position];
    }

    @Override
    public int size() {
      return items.length;
    }
  }

  private static class Entries extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final List<Entry<@Nullable Object, @Nullable Object>> entries = new ArrayList<>();

    Entries(@Nullable Object[] parts) {
      for (int i = 0; i < parts.length; i += 2) {
        entries.add(new SimpleEntry<>(parts[i], parts[i + 1]));
      }
    }

    @Override
    public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public Iterator<Entry<@Nullable Object, @Nullable Object>> iterator() {
          return entries.iterator();
        }

        @Override
        public int size() {
          return entries.size();
        }
      };
    }
  }

  private static final class UnhashedEntries extends Entries implements Unhashed {
    UnhashedEntries(@Nullable Object[] parts) {
      super(parts);
    }
  }
}
