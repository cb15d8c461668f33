package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.keys.HashCollisions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The JDK's modifiable collections that a load can make. A note calls each by its class's name. */
public enum CollectionKind {
  ARRAY_LIST(ArrayList.class, Setting.NONE),
  LINKED_LIST(LinkedList.class, Setting.NONE),
  ARRAY_DEQUE(ArrayDeque.class, Setting.NONE),
  VECTOR(Vector.class, Setting.NONE),
  STACK(Stack.class, Setting.NONE),
  COPY_ON_WRITE_LIST(CopyOnWriteArrayList.class, Setting.NONE),
  CONCURRENT_QUEUE(ConcurrentLinkedQueue.class, Setting.NONE),
  CONCURRENT_DEQUE(ConcurrentLinkedDeque.class, Setting.NONE),
  BLOCKING_QUEUE(LinkedBlockingQueue.class, Setting.BOUND),
  BLOCKING_DEQUE(LinkedBlockingDeque.class, Setting.BOUND),
  ARRAY_BLOCKING_QUEUE(ArrayBlockingQueue.class, Setting.BOUND),
  PRIORITY_QUEUE(PriorityQueue.class, Setting.COMPARATOR),
  PRIORITY_BLOCKING_QUEUE(PriorityBlockingQueue.class, Setting.COMPARATOR),
  HASH_SET(HashSet.class, Setting.TABLE),
  LINKED_HASH_SET(LinkedHashSet.class, Setting.NONE),
  TREE_SET(TreeSet.class, Setting.COMPARATOR),
  SKIP_LIST_SET(ConcurrentSkipListSet.class, Setting.COMPARATOR),
  COPY_ON_WRITE_SET(CopyOnWriteArraySet.class, Setting.NONE),
  CONCURRENT_SET(ConcurrentHashMap.KeySetView.class, Setting.TABLE),
  ENUM_SET(EnumSet.class, Setting.ENUM),
  HASH_MAP(HashMap.class, Setting.TABLE),
  LINKED_HASH_MAP(LinkedHashMap.class, Setting.ACCESS_ORDER),
  TREE_MAP(TreeMap.class, Setting.COMPARATOR),
  SKIP_LIST_MAP(ConcurrentSkipListMap.class, Setting.COMPARATOR),
  CONCURRENT_MAP(ConcurrentHashMap.class, Setting.TABLE),
  HASHTABLE(Hashtable.class, Setting.TABLE),
  PROPERTIES(Properties.class, Setting.TABLE),
  IDENTITY_MAP(IdentityHashMap.class, Setting.NONE),
  WEAK_MAP(WeakHashMap.class, Setting.NONE),
  ENUM_MAP(EnumMap.class, Setting.ENUM);

  /** What a constructor is given that changes how the collection behaves. */
  public enum Setting {
    NONE,
    /** The most items that it takes. */
    BOUND,
    COMPARATOR,
    /** The size of the hash table and its load factor, which decide the order. */
    TABLE,
    ACCESS_ORDER,
    /** The class of the keys. */
    ENUM
  }

  private static final int MOST_COPIED = 4096;
  private static final int LONGEST_CHAIN = 1024;
  private static final Map<Object, CollectionKind> BY_CLASS_OR_WORD = new HashMap<>();

  static {
    for (CollectionKind kind : values()) {
      BY_CLASS_OR_WORD.put(kind.javaClass, kind);
      BY_CLASS_OR_WORD.put(kind.word, kind);
    }
  }

  public final Class<?> javaClass;
  public final String word;
  public final Setting setting;
  public final boolean isMap;

  /** Whether it holds each key once. */
  public final boolean isKeyed;

  CollectionKind(Class<?> javaClass, Setting setting) {
    this.javaClass = javaClass;
    this.setting = setting;
    word = javaClass.getSimpleName();
    isMap = Map.class.isAssignableFrom(javaClass);
    isKeyed = isMap || Set.class.isAssignableFrom(javaClass);
  }

  public static @Nullable CollectionKind named(String word) {
    return BY_CLASS_OR_WORD.get(word);
  }

  /** The kind of exactly this value's class. */
  public static @Nullable CollectionKind of(Object value) {
    CollectionKind kind = BY_CLASS_OR_WORD.get(value.getClass());
    if (kind == CONCURRENT_SET) {
      // Without a mapped value it is the view of a map, and not a set of its own.
      return ((ConcurrentHashMap.KeySetView<?, ?>) value).getMappedValue() == null ? null : kind;
    }
    return kind != null ? kind : value instanceof EnumSet ? ENUM_SET : OrderedTables.kindOf(value);
  }

  /** The kind that a class is or extends. */
  public static @Nullable CollectionKind extendedBy(Class<?> type) {
    CollectionKind kind = null;
    for (Class<?> level = type; kind == null && level != null; level = level.getSuperclass()) {
      kind = BY_CLASS_OR_WORD.get(level);
    }
    return kind;
  }

  /** Whether it tells keys apart by {@code hashCode} and {@code equals}. */
  public boolean usesEquals() {
    return isKeyed && setting != Setting.COMPARATOR && this != IDENTITY_MAP;
  }

  /** Whether the hashes of its keys decide its order. */
  public boolean isHashed() {
    return setting == Setting.TABLE || this == IDENTITY_MAP || this == WEAK_MAP;
  }

  /** The kind that is like this one but keeps its keys in order; null if there is none. */
  public @Nullable CollectionKind linked() {
    return this == HASH_MAP ? LINKED_HASH_MAP : this == HASH_SET ? LINKED_HASH_SET : null;
  }

  /** Why filling it with these keys would take quadratic time; null if it would not. */
  public @Nullable String whySlow(Collection<?> keys) {
    if (this == COPY_ON_WRITE_SET && keys.size() > MOST_COPIED) {
      return "is a CopyOnWriteArraySet of more than " + MOST_COPIED + " items; use another set";
    } else if ((this != HASHTABLE && this != WEAK_MAP) || keys.size() <= LONGEST_CHAIN) {
      return null;
    }
    // These tables never turn a long chain into a tree.
    Map<Integer, Integer> counts = new HashMap<>();
    for (Object key : keys) {
      int hash =
          key instanceof String || key instanceof Number
              ? key.hashCode()
              : System.identityHashCode(key);
      counts.put(hash, counts.getOrDefault(hash, 0) + 1);
      if (counts.get(hash) > LONGEST_CHAIN) {
        return "has " + HashCollisions.PROBLEM;
      }
    }
    return null;
  }
}
