package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.note.Note;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The JDK's collections that only pass calls on to another, or to an array. */
public enum Wrapper {
  UNMODIFIABLE_COLLECTION("unmodifiableCollection"),
  UNMODIFIABLE_LIST("unmodifiableList"),
  UNMODIFIABLE_SET("unmodifiableSet"),
  UNMODIFIABLE_SORTED_SET("unmodifiableSortedSet"),
  UNMODIFIABLE_NAVIGABLE_SET("unmodifiableNavigableSet"),
  UNMODIFIABLE_MAP("unmodifiableMap"),
  UNMODIFIABLE_SORTED_MAP("unmodifiableSortedMap"),
  UNMODIFIABLE_NAVIGABLE_MAP("unmodifiableNavigableMap"),
  SYNCHRONIZED_COLLECTION("synchronizedCollection"),
  SYNCHRONIZED_LIST("synchronizedList"),
  SYNCHRONIZED_SET("synchronizedSet"),
  SYNCHRONIZED_SORTED_SET("synchronizedSortedSet"),
  SYNCHRONIZED_NAVIGABLE_SET("synchronizedNavigableSet"),
  SYNCHRONIZED_MAP("synchronizedMap"),
  SYNCHRONIZED_SORTED_MAP("synchronizedSortedMap"),
  SYNCHRONIZED_NAVIGABLE_MAP("synchronizedNavigableMap"),
  LIFO_QUEUE("asLifoQueue"),
  AS_LIST("asList"),
  SET_FROM_MAP("newSetFromMap");

  private static final Map<Object, Wrapper> BY_CLASS_OR_WORD = new HashMap<>();

  static {
    // Their classes are private, so each is learnt from an example.
    Object[] examples = {
      new ArrayList<>(),
      new ArrayDeque<>(),
      new TreeSet<>(),
      new TreeMap<>(),
      new Object[0],
      new CollectionForm(CollectionKind.LINKED_LIST).create(0)
    };
    for (Wrapper wrapper : values()) {
      BY_CLASS_OR_WORD.put(wrapper.word, wrapper);
      for (Object example : examples) {
        Object wrapped = wrapper.wrap(example);
        if (wrapped != null) {
          BY_CLASS_OR_WORD.put(wrapped.getClass(), wrapper);
        }
      }
    }
  }

  public final String word;

  Wrapper(String word) {
    this.word = word;
  }

  public static @Nullable Wrapper named(String word) {
    return BY_CLASS_OR_WORD.get(word);
  }

  public static @Nullable Wrapper of(@Nullable Object value) {
    return value == null ? null : BY_CLASS_OR_WORD.get(value.getClass());
  }

  /** The interface that it has. */
  public Class<?> type() {
    return switch (this) {
      case UNMODIFIABLE_COLLECTION, SYNCHRONIZED_COLLECTION -> Collection.class;
      case UNMODIFIABLE_LIST, SYNCHRONIZED_LIST, AS_LIST -> List.class;
      case UNMODIFIABLE_SET, SYNCHRONIZED_SET, SET_FROM_MAP -> Set.class;
      case UNMODIFIABLE_SORTED_SET, SYNCHRONIZED_SORTED_SET -> SortedSet.class;
      case UNMODIFIABLE_NAVIGABLE_SET, SYNCHRONIZED_NAVIGABLE_SET -> NavigableSet.class;
      case UNMODIFIABLE_MAP, SYNCHRONIZED_MAP -> Map.class;
      case UNMODIFIABLE_SORTED_MAP, SYNCHRONIZED_SORTED_MAP -> SortedMap.class;
      case UNMODIFIABLE_NAVIGABLE_MAP, SYNCHRONIZED_NAVIGABLE_MAP -> NavigableMap.class;
      case LIFO_QUEUE -> Queue.class;
    };
  }

  public boolean isUnmodifiable() {
    return word.startsWith("unmodifiable");
  }

  /** Null if it cannot wrap such a value. */
  @SuppressWarnings("unchecked") // Only the set puts values into the map.
  public @Nullable Object wrap(Object backing) {
    return switch (this) {
      case UNMODIFIABLE_COLLECTION ->
          backing instanceof Collection<?> it ? Collections.unmodifiableCollection(it) : null;
      case UNMODIFIABLE_LIST ->
          backing instanceof List<?> it ? Collections.unmodifiableList(it) : null;
      case UNMODIFIABLE_SET ->
          backing instanceof Set<?> it ? Collections.unmodifiableSet(it) : null;
      case UNMODIFIABLE_SORTED_SET ->
          backing instanceof SortedSet<?> it ? Collections.unmodifiableSortedSet(it) : null;
      case UNMODIFIABLE_NAVIGABLE_SET ->
          backing instanceof NavigableSet<?> it ? Collections.unmodifiableNavigableSet(it) : null;
      case UNMODIFIABLE_MAP ->
          backing instanceof Map<?, ?> it ? Collections.unmodifiableMap(it) : null;
      case UNMODIFIABLE_SORTED_MAP ->
          backing instanceof SortedMap<?, ?> it ? Collections.unmodifiableSortedMap(it) : null;
      case UNMODIFIABLE_NAVIGABLE_MAP ->
          backing instanceof NavigableMap<?, ?> it
              ? Collections.unmodifiableNavigableMap(it)
              : null;
      case SYNCHRONIZED_COLLECTION ->
          backing instanceof Collection<?> it ? Collections.synchronizedCollection(it) : null;
      case SYNCHRONIZED_LIST ->
          backing instanceof List<?> it ? Collections.synchronizedList(it) : null;
      case SYNCHRONIZED_SET ->
          backing instanceof Set<?> it ? Collections.synchronizedSet(it) : null;
      case SYNCHRONIZED_SORTED_SET ->
          backing instanceof SortedSet<?> it ? Collections.synchronizedSortedSet(it) : null;
      case SYNCHRONIZED_NAVIGABLE_SET ->
          backing instanceof NavigableSet<?> it ? Collections.synchronizedNavigableSet(it) : null;
      case SYNCHRONIZED_MAP ->
          backing instanceof Map<?, ?> it ? Collections.synchronizedMap(it) : null;
      case SYNCHRONIZED_SORTED_MAP ->
          backing instanceof SortedMap<?, ?> it ? Collections.synchronizedSortedMap(it) : null;
      case SYNCHRONIZED_NAVIGABLE_MAP ->
          backing instanceof NavigableMap<?, ?> it
              ? Collections.synchronizedNavigableMap(it)
              : null;
      case LIFO_QUEUE -> backing instanceof Deque<?> it ? Collections.asLifoQueue(it) : null;
      case AS_LIST -> backing instanceof Object[] it ? Arrays.asList(it) : null;
      case SET_FROM_MAP ->
          backing instanceof Map ? Collections.newSetFromMap((Map<Object, Boolean>) backing) : null;
    };
  }

  /** Which argument of a note is about the same items, if it only lies around another; else -1. */
  public static int innerPosition(Note note) {
    Wrapper wrapper = named(note.word);
    if (wrapper != null) {
      return wrapper == SET_FROM_MAP ? -1 : 0;
    }
    return note.is(Note.SHARED) || note.is(Note.STATIC) ? 1 : note.is(Note.EXTERN) ? 2 : -1;
  }
}
