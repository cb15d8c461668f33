package dev.savegraph.integration.bound;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.savegraph.SaveFormat;
import dev.savegraph.internal.extern.OrderKeeper;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Random;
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
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Random graphs of the JDK's collections behave after a load as they would have without one. */
@SuppressWarnings({"IdentityHashMapUsage", "JdkObsolete", "unchecked", "rawtypes"})
class JdkCollectionsTest {
  private static final Formats FORMATS = new Formats(JdkCollectionsTest.class);
  private static SaveFormat format;

  private enum Suit {
    CLUBS,
    HEARTS,
    SPADES
  }

  private static final class Holder {
    final Map<Object, Object> own = new HashMap<>();
    final List<Object> log = new ArrayList<>();
    Collection<Object> items;
    Map<Object, Object> entries;
    Object anything;
    Holder next;
  }

  /** The keys of these are numbers. */
  private static final List<Function<Random, Object>> MAKERS =
      List.of(
          r -> new ArrayList<>(),
          r -> new LinkedList<>(),
          r -> new ArrayDeque<>(),
          r -> new Vector<>(),
          r -> new Stack<>(),
          r -> new CopyOnWriteArrayList<>(),
          r -> new ConcurrentLinkedQueue<>(),
          r -> new ConcurrentLinkedDeque<>(),
          r -> new LinkedBlockingQueue<>(5 + r.nextInt(30)),
          r -> new LinkedBlockingDeque<>(),
          r -> new ArrayBlockingQueue<>(5 + r.nextInt(30)),
          r -> new PriorityQueue<>(order(r)),
          r -> new PriorityBlockingQueue<>(3, order(r)),
          r -> new HashSet<>(),
          r -> new HashSet<>(r.nextInt(200), 0.3f + r.nextFloat()),
          r -> new LinkedHashSet<>(),
          r -> new TreeSet<>(order(r)),
          r -> new ConcurrentSkipListSet<>(order(r)),
          r -> new CopyOnWriteArraySet<>(),
          r -> ConcurrentHashMap.newKeySet(),
          r -> EnumSet.noneOf(Suit.class),
          r -> Collections.newSetFromMap(new TreeMap<>(order(r))),
          r -> new HashMap<>(),
          r -> new HashMap<>(r.nextInt(200), 0.3f + r.nextFloat()),
          r -> new LinkedHashMap<>(4, 0.75f, r.nextBoolean()),
          r -> new TreeMap<>(order(r)),
          r -> new ConcurrentSkipListMap<>(order(r)),
          r -> new ConcurrentHashMap<>(),
          r -> new Hashtable<>(),
          r -> new Hashtable<>(1 + r.nextInt(50)),
          r -> new EnumMap<>(Suit.class),
          r -> new IdentityHashMap<>(),
          r -> new WeakHashMap<>(),
          r -> new Properties());

  @BeforeContainer
  static void compile() throws SchemaException {
    format =
        FORMATS.of(
            "#enum Suit { CLUBS, HEARTS, SPADES } #class Holder { own: map<any?, any?>; log: list<any?>;"
                + " items: list<any?>?; entries: map<any?, any?>?; anything: any?; next: Holder?; }");
  }

  @AfterContainer
  static void close() {
    FORMATS.close();
  }

  private static Comparator<Integer> order(Random random) {
    return Arrays.<Comparator<Integer>>asList(
            null, Comparator.naturalOrder(), Comparator.reverseOrder())
        .get(random.nextInt(3));
  }

  @Property(tries = 300, seed = "17")
  void theyGoOnAlikeAfterFurtherInserts(@ForAll long seed) {
    Holder saved = build(new Random(seed));

    Holder loaded = Formats.copy(format, saved);

    assertArrayEquals(play(saved, seed).split("\\)", -1), play(loaded, seed).split("\\)", -1));
  }

  private static Holder build(Random random) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Object value = MAKERS.get(random.nextInt(MAKERS.size())).apply(random);
      for (int left = random.nextInt(4) * random.nextInt(12); left > 0; left--) {
        change(
            value,
            random,
            values.isEmpty() || random.nextInt(8) > 0
                ? "leaf"
                : values.get(random.nextInt(values.size())));
      }
      values.add(value);
      values.add(viewOf(value, random));
    }
    Holder first = null;
    for (int i = 0; i < 6; i++) {
      Holder holder = new Holder();
      holder.next = first;
      first = holder;
      for (int left = random.nextInt(20); left > 0; left--) {
        change(holder.own, random, "leaf");
      }
      Object value =
          random.nextInt(6) == 0 ? holder.own : values.get(random.nextInt(values.size()));
      holder.items = value instanceof Collection items ? items : null;
      holder.entries = value instanceof Map entries ? entries : null;
      holder.anything = random.nextBoolean() ? new Object[] {value, new int[] {i}} : value;
    }
    // A view is refused unless its map is saved.
    first.log.addAll(values);
    return first;
  }

  private static Object viewOf(Object value, Random random) {
    if (value instanceof Map map && !isUnordered(map) && !(map instanceof Properties)) {
      return List.of(
              Collections.unmodifiableMap(map),
              Collections.synchronizedMap(map),
              map.keySet(),
              Collections.unmodifiableCollection(map.values()))
          .get(random.nextInt(4));
    } else if (value instanceof List list) {
      return List.of(
              Collections.unmodifiableList(list),
              Collections.synchronizedList(list),
              List.copyOf(list),
              Arrays.asList(list.toArray()),
              Collections.emptyList())
          .get(random.nextInt(5));
    }
    return value instanceof Set set ? Collections.unmodifiableSet(set) : Collections.singleton(1);
  }

  /**
   * These keep their saved order, which {@link TableOrderTest} checks, but not that of later keys.
   */
  private static boolean isUnordered(Object value) {
    return value instanceof IdentityHashMap || value instanceof WeakHashMap;
  }

  private static String change(Object container, Random random, Object payload) {
    // Small numbers stay in the cache of Integer, so a WeakHashMap keeps them.
    int number = random.nextInt(128);
    boolean isRemoval = random.nextInt(5) == 0;
    boolean needsEnum =
        container instanceof EnumSet
            || container instanceof EnumMap
            || container instanceof IdentityHashMap;
    Object key = needsEnum ? Suit.values()[number % 3] : (Object) number;
    try {
      if (container instanceof Map map) {
        return "" + ((isRemoval ? map.remove(key) : map.put(key, payload)) != null);
      }
      Collection items = (Collection) container;
      return ""
          + (isRemoval
              ? items.remove(key)
              : items.add(container instanceof List && !payload.equals("leaf") ? payload : key));
    } catch (UnsupportedOperationException | IllegalStateException | ClassCastException e) {
      return e.getClass().getName();
    }
  }

  private static String play(Holder first, long seed) {
    Random random = new Random(seed);
    StringBuilder told = new StringBuilder();
    Map<Object, Integer> seen = new IdentityHashMap<>();
    for (Holder holder = first; holder != null; holder = holder.next) {
      for (Object value :
          Arrays.asList(holder.own, holder.items, holder.entries, holder.anything, holder.log)) {
        describe(value, seen, told, null);
      }
    }
    List<Object> containers = new ArrayList<>(first.log);
    for (Holder holder = first; holder != null; holder = holder.next) {
      containers.add(holder.own);
    }
    for (int i = 0; i < 400; i++) {
      told.append(change(containers.get(random.nextInt(containers.size())), random, "later"));
    }
    describe(containers, new IdentityHashMap<>(), told, null);
    return told.toString();
  }

  private static void describe(
      Object value, Map<Object, Integer> seen, StringBuilder told, Object key) {
    told.append(key == null ? " " : " " + key + "=");
    if (!(value instanceof Map || value instanceof Collection || value instanceof Object[])) {
      told.append(value instanceof int[] numbers ? Arrays.toString(numbers) : value);
    } else if (seen.putIfAbsent(value, seen.size()) != null) {
      told.append("#").append(seen.get(value));
    } else {
      told.append(
              (value instanceof OrderKeeper ? value.getClass().getSuperclass() : value.getClass())
                  .getName())
          .append('(');
      if (value instanceof Map<?, ?> map) {
        (isUnordered(map) ? new TreeMap<>(map) : map)
            .forEach((each, item) -> describe(item, seen, told, each));
      } else {
        (value instanceof Object[] items ? Arrays.asList(items) : (Collection<?>) value)
            .forEach(item -> describe(item, seen, told, null));
      }
      told.append(')');
    }
  }
}
