package dev.savegraph.internal.reflect.jdk;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The JDK's collections that are made with all their items, and need not hash or compare them. */
public enum FixedCollection {
  EMPTY_LIST("emptyList"),
  EMPTY_SET("emptySet"),
  EMPTY_MAP("emptyMap"),
  SINGLETON_LIST("singletonList"),
  SINGLETON_SET("singleton"),
  SINGLETON_MAP("singletonMap"),
  LIST("listOf"),
  SET("setOf"),
  MAP("mapOf"),
  /** A priority queue whose items have changed their priority, so that adding would move them. */
  HEAP("heap");

  public final String word;

  FixedCollection(String word) {
    this.word = word;
  }

  public static @Nullable FixedCollection named(String word) {
    for (FixedCollection each : values()) {
      if (each.word.equals(word)) {
        return each;
      }
    }
    return null;
  }

  /** The kind of an immutable collection; null for any other value. */
  public static @Nullable FixedCollection of(Object value) {
    String name = value.getClass().getName();
    boolean isMap = value instanceof Map;
    boolean isSet = value instanceof Set;
    if (name.startsWith("java.util.Collections$Empty")) {
      return isMap ? EMPTY_MAP : isSet ? EMPTY_SET : EMPTY_LIST;
    } else if (name.startsWith("java.util.Collections$Singleton")) {
      return isMap ? SINGLETON_MAP : isSet ? SINGLETON_SET : SINGLETON_LIST;
    } else if (name.startsWith("java.util.ImmutableCollections$")
        || name.equals("java.util.Collections$CopiesList")) {
      return isMap ? MAP : isSet ? SET : LIST;
    }
    return null;
  }

  /** The interface or public class that it has. */
  public Class<?> type() {
    return switch (this) {
      case EMPTY_LIST, SINGLETON_LIST, LIST -> List.class;
      case EMPTY_SET, SINGLETON_SET, SET -> Set.class;
      case EMPTY_MAP, SINGLETON_MAP, MAP -> Map.class;
      case HEAP -> PriorityQueue.class;
    };
  }

  public boolean isMap() {
    return this == EMPTY_MAP || this == SINGLETON_MAP || this == MAP;
  }

  /**
   * The collection of these items, or keys and values in turn. It is null if there is none such, as
   * for {@code Set.of} with several items, whose order would differ from run to run.
   */
  public @Nullable Object build(@Nullable Object[] parts) {
    int size = isMap() ? parts.length / 2 : parts.length;
    boolean hasNull = Arrays.asList(parts).contains(null);
    return switch (this) {
      case EMPTY_LIST -> size == 0 ? Collections.emptyList() : null;
      case EMPTY_SET -> size == 0 ? Collections.emptySet() : null;
      case EMPTY_MAP -> size == 0 ? Collections.emptyMap() : null;
      case SINGLETON_LIST -> size == 1 ? Collections.singletonList(parts[0]) : null;
      case SINGLETON_SET -> size == 1 ? Collections.singleton(parts[0]) : null;
      case SINGLETON_MAP -> size == 1 ? Collections.singletonMap(parts[0], parts[1]) : null;
      case LIST -> hasNull ? null : List.of(parts);
      case SET -> size > 1 || hasNull ? null : Set.of(parts);
      case MAP -> size > 1 || hasNull ? null : size == 0 ? Map.of() : Map.of(parts[0], parts[1]);
      case HEAP -> null;
    };
  }

  /** The modifiable kind whose unmodifiable view stands in where {@link #build} gives nothing. */
  public CollectionKind substitute() {
    boolean isSet = this == EMPTY_SET || this == SINGLETON_SET || this == SET;
    return isMap()
        ? CollectionKind.LINKED_HASH_MAP
        : isSet ? CollectionKind.LINKED_HASH_SET : CollectionKind.ARRAY_LIST;
  }

  /** A queue with its items in just these places: it takes those of a sorted set unchecked. */
  @SuppressWarnings({"unchecked", "serial"}) // The comparator was that of these items.
  public static Object heap(@Nullable Object[] items, @Nullable Comparator<?> order) {
    SortedSet<Object> unchecked =
        new TreeSet<Object>((Comparator<Object>) order) {
          @Override
          public @Nullable Object[] toArray() {
            return items;
          }
        };
    return new PriorityQueue<>(unchecked);
  }
}
