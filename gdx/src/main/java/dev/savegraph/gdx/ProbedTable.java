package dev.savegraph.gdx;

import com.badlogic.gdx.utils.ObjectSet;
import dev.savegraph.Adapter;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One of libGDX's hash tables with objects as keys, which all probe linearly. It is stored as its
 * load factor and its slots. A load places the keys again, since their hashes may have changed, in
 * such a way that each gets its old slot if none has.
 */
final class ProbedTable {
  /**
   * As many probes as 8,192 keys with one hash take, which is the limit of the JDK's tables too.
   */
  private static final long FREE_PROBES = 8192L * 8192 / 2;

  private static final int PROBES_PER_KEY = 1024;

  private final HiddenMember keyTable;
  private final @Nullable HiddenMember valueTable;
  private final HiddenMember loadFactor;
  private final HiddenMember size;
  private final HiddenMember threshold;
  private final HiddenMember mask;
  private final HiddenMember shift;
  private final Method place;

  ProbedTable(Class<?> type) {
    keyTable = new HiddenMember(type, "keyTable");
    valueTable = type == ObjectSet.class ? null : new HiddenMember(type, "valueTable");
    loadFactor = new HiddenMember(type, "loadFactor");
    size = new HiddenMember(type, "size");
    threshold = new HiddenMember(type, "threshold");
    mask = new HiddenMember(type, "mask");
    shift = new HiddenMember(type, "shift");
    try {
      place = type.getDeclaredMethod("place", Object.class);
      place.setAccessible(true);
    } catch (NoSuchMethodException e) {
      throw HiddenMember.unknownVersion(type, e);
    }
  }

  static <T> Adapter<T, List<Object>> adapter(Supplier<T> create) {
    ProbedTable table = new ProbedTable(create.get().getClass());
    return Adapter.filled(table::toStored, new TableMaker<>(create, table), table::fill);
  }

  List<Object> toStored(Object table) {
    @Nullable Object[] keys = (Object[]) keyTable.get(table);
    long probes = 0;
    for (int slot = 0; slot < keys.length; slot++) {
      Object key = keys[slot];
      probes += key == null ? 0 : (slot - home(table, key)) & (keys.length - 1);
    }
    checkProbes(probes, (Integer) size.get(table));
    com.badlogic.gdx.utils.Array<Object> order = keptOrder(table);
    if (order != null) {
      return inOrder(table, order, keys.length);
    }
    return valueTable == null
        ? Arrays.asList(loadFactor.get(table), keys)
        : Arrays.asList(loadFactor.get(table), keys, valueTable.get(table));
  }

  /** The keys of a table that stands for one without an order of its own; null for any other. */
  private static com.badlogic.gdx.utils.@Nullable Array<Object> keptOrder(Object table) {
    return table instanceof TableMaker.KeptMap map
        ? map.orderedKeys()
        : table instanceof TableMaker.KeptSet set ? set.orderedItems() : null;
  }

  /** Such a table is stored with its keys in the first slots, in their order. */
  private List<Object> inOrder(
      Object table, com.badlogic.gdx.utils.Array<Object> order, int slots) {
    @Nullable Object[] keys = new Object[slots];
    @Nullable Object[] values = new Object[slots];
    for (int i = 0; i < order.size; i++) {
      keys[i] = order.get(i);
      values[i] = table instanceof TableMaker.KeptMap map ? map.get(order.get(i)) : null;
    }
    return valueTable == null
        ? Arrays.asList(loadFactor.get(table), keys)
        : Arrays.asList(loadFactor.get(table), keys, values);
  }

  /** In the order of their slots. */
  List<Object> keysOf(Object table) {
    return present((Object[]) keyTable.get(table));
  }

  private static List<Object> present(@Nullable Object[] slots) {
    List<Object> keys = new ArrayList<>();
    for (Object key : slots) {
      if (key != null) {
        keys.add(key);
      }
    }
    return keys;
  }

  void fill(Object table, List<Object> stored) {
    float load = (Float) stored.get(0);
    @Nullable Object[] oldKeys = (Object[]) stored.get(1);
    int slots = oldKeys.length;
    int gap = Arrays.asList(oldKeys).indexOf(null);
    if (!(load > 0 && load < 1) || slots < 2 || Integer.bitCount(slots) != 1 || gap < 0) {
      throw new IllegalArgumentException("its load factor or its number of slots is impossible");
    }
    loadFactor.set(table, load);
    threshold.set(table, (int) (slots * load));
    mask.set(table, slots - 1);
    shift.set(table, Long.numberOfLeadingZeros(slots - 1));
    Object oldValues = valueTable == null ? oldKeys : stored.get(2);
    Object values = Array.newInstance(oldValues.getClass().getComponentType(), slots);
    @Nullable Object[] keys = new Object[slots];
    int count = 0;
    long probes = 0;
    // Starting after a gap, each key finds those slots taken that it had to pass before.
    for (int i = 1; i < slots; i++) {
      int from = (gap + i) & (slots - 1);
      Object key = oldKeys[from];
      if (key != null) {
        int slot = home(table, key);
        for (; keys[slot] != null; slot = (slot + 1) & (slots - 1)) {
          probes++;
        }
        keys[slot] = key;
        System.arraycopy(oldValues, from, values, slot, 1);
        checkProbes(probes, ++count);
      }
    }
    keyTable.set(table, keys);
    size.set(table, count);
    com.badlogic.gdx.utils.Array<Object> order = keptOrder(table);
    if (order != null) {
      order.addAll(present(oldKeys).toArray());
    }
    if (valueTable != null) {
      valueTable.set(table, values);
    }
  }

  private static void checkProbes(long probes, int keys) {
    if (probes > FREE_PROBES + (long) PROBES_PER_KEY * keys) {
      throw new IllegalArgumentException(
          "too many of its keys have one hash; mix their hashCode better");
    }
  }

  /** The slot at which the search for a key starts, which a subclass may choose. */
  private int home(Object table, Object key) {
    try {
      return (Integer) place.invoke(table, key);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("it cannot hash a key: " + e.getCause(), e);
    }
  }
}
