package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.extern.OrderKeeper;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a load makes in place of a hash table whose own order it could not bring back. */
@SuppressWarnings({"JdkObsolete", "NullAway", "serial"}) // They do as the JDK's tables do.
public final class OrderedTables {
  private OrderedTables() {}

  /** An empty table that keeps the order of its keys, for a kind that {@code isHashed}. */
  static Object create(CollectionKind kind) {
    return switch (kind) {
      case HASH_MAP -> new LinkedHashMap<>();
      case HASH_SET -> new LinkedHashSet<>();
      case IDENTITY_MAP -> new ByIdentity();
      case WEAK_MAP -> new Weak();
      case HASHTABLE -> new Synchronized();
      case CONCURRENT_MAP -> new Concurrent(new ConcurrentHashMap<>());
      case CONCURRENT_SET ->
          Collections.newSetFromMap(new Concurrent(new ConcurrentHashMap<>()).asFlags());
      default ->
          throw new IllegalArgumentException("a " + kind.word + " cannot keep a saved order");
    };
  }

  /** Whether a variable of this type can hold what {@link #create} gives. */
  public static boolean fits(CollectionKind kind, Class<?> declared) {
    return switch (kind) {
      case CONCURRENT_MAP -> declared.isAssignableFrom(ConcurrentMap.class);
      case CONCURRENT_SET -> declared.isAssignableFrom(Set.class);
      default -> kind != CollectionKind.PROPERTIES;
    };
  }

  /** Whether a class is one of these tables, or a view of one. */
  public static boolean isStandIn(Class<?> type) {
    return OrderKeeper.class.isAssignableFrom(type)
        && (Map.class.isAssignableFrom(type) || Collection.class.isAssignableFrom(type));
  }

  /** The kind that a table stands for; null if it is none of these. */
  static @Nullable CollectionKind kindOf(Object value) {
    return value instanceof Concurrent
        ? CollectionKind.CONCURRENT_MAP
        : value instanceof Subclass ? CollectionKind.extendedBy(value.getClass()) : null;
  }

  /** What must be told the order of a table's keys; null if the table keeps it by itself. */
  public static @Nullable OrderedView viewOf(@Nullable Object table) {
    return table instanceof Concurrent view
        ? view
        : table instanceof Subclass it ? it.view() : null;
  }

  private interface Subclass extends OrderKeeper {
    OrderedView view();
  }

  static final class ByIdentity extends IdentityHashMap<Object, Object> implements Subclass {
    private transient @Nullable OrderedView view;

    @Override
    public OrderedView view() {
      // A clone starts with the view of its original.
      view =
          view != null && view.table == this ? view : new OrderedView(this, super.keySet(), view);
      return view;
    }

    @Override
    public Set<Object> keySet() {
      return view().keySet();
    }

    @Override
    public Collection<Object> values() {
      return view().values();
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
      return view().entrySet();
    }

    @Override
    public void forEach(BiConsumer<? super Object, ? super Object> action) {
      view().forEach(action);
    }
  }

  static final class Weak extends WeakHashMap<Object, Object> implements Subclass {
    private transient @Nullable OrderedView view;

    @Override
    public OrderedView view() {
      // A clone starts with the view of its original.
      view =
          view != null && view.table == this ? view : new OrderedView(this, super.keySet(), view);
      return view;
    }

    @Override
    public Set<Object> keySet() {
      return view().keySet();
    }

    @Override
    public Collection<Object> values() {
      return view().values();
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
      return view().entrySet();
    }

    @Override
    public void forEach(BiConsumer<? super Object, ? super Object> action) {
      view().forEach(action);
    }
  }

  static final class Synchronized extends Hashtable<Object, Object> implements Subclass {
    private transient @Nullable OrderedView view;

    @Override
    public synchronized OrderedView view() {
      // A clone starts with the view of its original.
      view =
          view != null && view.table == this ? view : new OrderedView(this, super.keySet(), view);
      return view;
    }

    @Override
    public Set<Object> keySet() {
      return view().keySet();
    }

    @Override
    public Collection<Object> values() {
      return view().values();
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
      return view().entrySet();
    }

    @Override
    public synchronized void forEach(BiConsumer<? super Object, ? super Object> action) {
      view().forEach(action);
    }

    @Override
    public synchronized Enumeration<Object> keys() {
      return Collections.enumeration(keySet());
    }

    @Override
    public synchronized Enumeration<Object> elements() {
      return Collections.enumeration(values());
    }
  }

  /** No subclass could change the order of a {@link ConcurrentHashMap}'s {@code keySet}. */
  private static final class Concurrent extends OrderedView
      implements ConcurrentMap<Object, Object> {
    Concurrent(Map<Object, Object> table) {
      super(table, table.keySet(), null);
    }

    @SuppressWarnings("unchecked") // Only the set puts values into it.
    Map<Object, Boolean> asFlags() {
      return (Map<Object, Boolean>) (Map<?, ?>) this;
    }

    @Override
    public Object putIfAbsent(Object key, Object value) {
      return table.putIfAbsent(key, value);
    }

    @Override
    public boolean remove(Object key, Object value) {
      return table.remove(key, value);
    }

    @Override
    public boolean replace(Object key, Object old, Object value) {
      return table.replace(key, old, value);
    }

    @Override
    public Object replace(Object key, Object value) {
      return table.replace(key, value);
    }

    @Override
    public Object computeIfAbsent(Object key, Function<? super Object, ?> function) {
      return table.computeIfAbsent(key, function);
    }

    @Override
    public Object computeIfPresent(
        Object key, BiFunction<? super Object, ? super Object, ?> function) {
      return table.computeIfPresent(key, function);
    }

    @Override
    public Object compute(Object key, BiFunction<? super Object, ? super Object, ?> function) {
      return table.compute(key, function);
    }

    @Override
    public Object merge(
        Object key, Object value, BiFunction<? super Object, ? super Object, ?> function) {
      return table.merge(key, value, function);
    }
  }
}
