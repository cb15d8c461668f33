package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.extern.OrderKeeper;
import dev.savegraph.internal.note.Note;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** All that decides how one of the JDK's modifiable collections behaves, apart from its items. */
public final class CollectionForm {
  private static final float USUAL_LOAD = 0.75f;
  private static final float LEAST_LOAD = 0.01f;
  private static final float MOST_LOAD = 100;
  private static final int FIRST_TABLE = 16;
  private static final int FIRST_HASHTABLE = 11;
  private static final int LONGEST_LIST = 8;
  private static final int LARGEST_TABLE = 1 << 30;
  private static final String ACCESS_ORDER = "accessOrder";
  private static final String SAVED_ORDER = "savedOrder";

  public final CollectionKind kind;

  /** A bound or the size of a hash table; 0 for what a constructor without arguments leads to. */
  private int capacity;

  private float loadFactor = USUAL_LOAD;
  private boolean isAccessOrdered;

  /** Whether a hash table's order would be another in each run, so that the saved one is kept. */
  public boolean keepsSavedOrder;

  public @Nullable Comparator<?> comparator;
  public @Nullable Class<?> enumClass;

  public CollectionForm(CollectionKind kind) {
    this.kind = kind;
  }

  /**
   * Looks at a collection of this kind or of a subclass.
   *
   * @param probe null to skip what is slow to find out, if the owner's constructor will supply it
   */
  public static CollectionForm of(Object value, CollectionKind kind, @Nullable SerialProbe probe) {
    CollectionForm form = new CollectionForm(kind);
    if (value instanceof OrderKeeper) {
      form.keepsSavedOrder = true;
      return form;
    }
    switch (kind.setting) {
      case BOUND -> {
        BlockingQueue<?> queue = (BlockingQueue<?>) value;
        long bound = (long) queue.remainingCapacity() + queue.size();
        form.capacity = bound >= Integer.MAX_VALUE ? 0 : (int) bound;
      }
      case COMPARATOR -> form.comparator = Items.comparator(value);
      case TABLE -> form.readTable(value, probe);
      case ACCESS_ORDER ->
          form.isAccessOrdered =
              probe != null && probe.isAccessOrdered((LinkedHashMap<?, ?>) value);
      case ENUM -> form.enumClass = SerialProbe.enumClassOf(value);
      case NONE -> {}
    }
    return form;
  }

  private void readTable(Object value, @Nullable SerialProbe probe) {
    boolean isConcurrent = kind.linked() == null && kind != CollectionKind.HASHTABLE;
    int table;
    if (isConcurrent || (probe == null && kind != CollectionKind.HASHTABLE)) {
      table = tableBySplitting(value);
    } else {
      SerialProbe.Table found = (probe == null ? new SerialProbe() : probe).table(value);
      table = found.size();
      loadFactor = found.loadFactor();
      checkLoadFactor();
    }
    capacity = table == usualTable(Items.keys(value).size()) ? 0 : table;
  }

  /** A spliterator halves the table at each split. It is 0 for one that is not allocated yet. */
  private static int tableBySplitting(Object value) {
    Spliterator<?> rest = Items.keys(value).spliterator();
    int table = 1;
    while (table < LARGEST_TABLE && rest.trySplit() != null) {
      table *= 2;
    }
    return table == 1 ? 0 : table;
  }

  /** The table to which a collection grows from its constructor without arguments. */
  private int usualTable(int size) {
    boolean isHashtable = kind == CollectionKind.HASHTABLE;
    // The concurrent tables grow when they reach their threshold, the others when they pass it.
    long needed = kind.linked() != null || isHashtable ? size : size + 1L;
    int table = isHashtable ? FIRST_HASHTABLE : FIRST_TABLE;
    while (table < LARGEST_TABLE && (int) (table * loadFactor) < needed) {
      table = 2 * table + (isHashtable ? 1 : 0);
    }
    return table;
  }

  /** The size of the hash table that holds so many keys, or the bound of a queue. */
  public int capacityFor(int size) {
    return capacity == 0 && kind.setting == CollectionKind.Setting.TABLE
        ? usualTable(size)
        : capacity;
  }

  /** Whether adding these keys in their order to a table of this form gives that order again. */
  public boolean reproduces(Collection<?> keys, StableHash hashes) {
    if (!kind.isHashed() || keys.size() < 2) {
      return true;
    }
    return kind.setting == CollectionKind.Setting.TABLE
        && !keepsSavedOrder
        && hashes.mayHoldFor(keys)
        && (kind == CollectionKind.HASHTABLE || keys.size() <= LONGEST_LIST || !hasTree(keys));
  }

  /** A slot with too many keys becomes a tree, whose order depends on its whole history. */
  private boolean hasTree(Collection<?> keys) {
    int mask = capacityFor(keys.size()) - 1;
    int lastSlot = -1;
    int run = 0;
    for (Object key : keys) {
      int hash = Objects.hashCode(key);
      int slot = (hash ^ hash >>> 16) & mask;
      run = slot == lastSlot ? run + 1 : 1;
      lastSlot = slot;
      if (run > LONGEST_LIST) {
        return true;
      }
    }
    return false;
  }

  /** Whether the constructor without arguments makes this. */
  public boolean isUsual() {
    return capacity == 0
        && loadFactor == USUAL_LOAD
        && !isAccessOrdered
        && comparator == null
        && enumClass == null;
  }

  /** The note, to which the caller adds a comparator or an enum. */
  public Note toNote() {
    if (keepsSavedOrder || isAccessOrdered) {
      return new Note(kind.word, new Note(isAccessOrdered ? ACCESS_ORDER : SAVED_ORDER));
    } else if (loadFactor != USUAL_LOAD) {
      return new Note(kind.word, capacity, Float.toString(loadFactor));
    }
    return capacity == 0 ? new Note(kind.word) : new Note(kind.word, capacity);
  }

  /** The opposite of {@link #toNote}. */
  public static CollectionForm parse(CollectionKind kind, Note note) {
    CollectionForm form = new CollectionForm(kind);
    List<Note> flags = note.parts();
    form.isAccessOrdered = !flags.isEmpty() && flags.get(0).is(ACCESS_ORDER);
    form.keepsSavedOrder = !flags.isEmpty() && flags.get(0).is(SAVED_ORDER) && kind.isHashed();
    boolean hasCapacity =
        kind.setting == CollectionKind.Setting.TABLE
            || kind.setting == CollectionKind.Setting.BOUND;
    if (hasCapacity && flags.isEmpty() && note.size() > 0) {
      form.capacity = note.number(0);
      form.loadFactor = note.size() > 1 ? Float.parseFloat(note.text(1)) : USUAL_LOAD;
      form.checkLoadFactor();
      if (form.capacity < 0) {
        throw note.misplaced();
      }
    }
    return form;
  }

  /** A table that never grows is slow to fill, and one that grows at once is huge. */
  private void checkLoadFactor() {
    if (!(loadFactor >= LEAST_LOAD && loadFactor <= MOST_LOAD)) {
      throw new IllegalArgumentException(
          "its load factor is not between " + LEAST_LOAD + " and " + MOST_LOAD);
    }
  }

  /** The slots that {@link #create} or {@link #prepare} allocate beyond those of the items. */
  public int slotsFor(int size) {
    return kind == CollectionKind.ARRAY_BLOCKING_QUEUE
            || kind.setting == CollectionKind.Setting.TABLE
        ? capacityFor(size)
        : 0;
  }

  /**
   * Whether a collection of the same kind can behave as this form says, once it is prepared.
   *
   * @param probe as for {@link #of}
   */
  public boolean admits(Object own, int size, @Nullable SerialProbe probe) {
    CollectionForm other = of(own, kind, probe);
    if (kind.setting == CollectionKind.Setting.TABLE) {
      // A table only grows, and that of a Hashtable in steps that depend on its first size.
      int table = other.capacityFor(Items.keys(own).size());
      while (kind == CollectionKind.HASHTABLE
          && table < Math.min(LARGEST_TABLE, capacityFor(size))) {
        table = 2 * table + 1;
      }
      return probe == null
          || keepsSavedOrder
          || (other.loadFactor == loadFactor && table <= capacityFor(size));
    }
    return (probe == null || other.isAccessOrdered == isAccessOrdered)
        && other.capacity == capacity
        && other.enumClass == enumClass
        && other.comparator == comparator;
  }

  /** Grows the table of an existing collection. Only adding keys can, and clearing keeps it. */
  public void prepare(Object own, int size) {
    // Only HashMap and HashSet keep the order within a slot as they grow.
    if (kind.setting != CollectionKind.Setting.TABLE
        || keepsSavedOrder
        || (capacity == 0 && kind.linked() != null)) {
      return;
    }
    int wanted = capacityFor(size);
    Object table = SuperCalls.of(own);
    if (capacity == 0 && table == own && own.getClass() != kind.javaClass) {
      return; // This platform could only reach the overrides of a subclass, which expect real keys.
    }
    Items.keys(table).clear();
    SerialProbe probe = new SerialProbe();
    for (int key = 0;
        of(own, kind, probe).capacityFor(key) < wanted && key <= wanted * (double) loadFactor; ) {
      // A step this small cannot skip a size.
      for (int end = key + 1 + key / 2; key < end; key++) {
        Items.add(table, key, key);
      }
      if (Items.keys(own).size() < key) {
        break; // A subclass evicts them.
      }
    }
    Items.keys(table).clear();
  }

  /** Android's Properties has no constructor that takes a size. */
  private CollectionKind.Setting constructorSetting() {
    return kind == CollectionKind.PROPERTIES ? CollectionKind.Setting.NONE : kind.setting;
  }

  /** The parameters of the constructor that takes {@link #arguments}. */
  Class<?>[] parameters() {
    return switch (constructorSetting()) {
      case NONE -> new Class<?>[0];
      case BOUND -> new Class<?>[] {int.class};
      case ENUM -> new Class<?>[] {Class.class};
      case TABLE -> new Class<?>[] {int.class, float.class};
      case ACCESS_ORDER -> new Class<?>[] {int.class, float.class, boolean.class};
      case COMPARATOR ->
          kind.isKeyed
              ? new Class<?>[] {Comparator.class}
              : new Class<?>[] {int.class, Comparator.class};
    };
  }

  @Nullable Object[] arguments(int size) {
    return switch (constructorSetting()) {
      case NONE -> new Object[0];
      case BOUND -> new Object[] {capacity == 0 ? Integer.MAX_VALUE : capacity};
      case ENUM -> new Object[] {enumClass};
      // This constructor of a ConcurrentHashMap takes a number of keys, not of slots.
      case TABLE ->
          new Object[] {
            capacityFor(size) / (kind == CollectionKind.CONCURRENT_MAP ? 2 : 1), loadFactor
          };
      case ACCESS_ORDER -> new Object[] {FIRST_TABLE, USUAL_LOAD, isAccessOrdered};
      case COMPARATOR -> kind.isKeyed ? new Object[] {comparator} : new Object[] {1, comparator};
    };
  }

  /** An empty collection for so many items. */
  @SuppressWarnings({"unchecked", "rawtypes"}) // The class is an enum.
  public Object create(int size) {
    if (keepsSavedOrder) {
      return OrderedTables.create(kind);
    } else if (kind == CollectionKind.ENUM_SET) {
      return EnumSet.noneOf((Class) enumClass);
    } else if (kind == CollectionKind.CONCURRENT_SET) {
      return ConcurrentHashMap.newKeySet(capacityFor(size) / 2);
    } else if (kind == CollectionKind.HASH_MAP) {
      return new HashMap<>(capacityFor(size), loadFactor);
    } else if (kind == CollectionKind.HASH_SET) {
      return new HashSet<>(capacityFor(size), loadFactor);
    } else if (kind == CollectionKind.ARRAY_BLOCKING_QUEUE) {
      return new ArrayBlockingQueue<>(capacity);
    }
    try {
      return kind.javaClass.getConstructor(parameters()).newInstance(arguments(size));
    } catch (ReflectiveOperationException e) {
      throw SuperCalls.unchecked(e);
    }
  }
}
