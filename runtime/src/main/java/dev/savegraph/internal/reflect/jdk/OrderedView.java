package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.extern.OrderKeeper;
import java.lang.ref.WeakReference;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows a hash table with the keys that a load has put there first, in their saved order. Later
 * keys follow in the table's own order. All but iteration is left to the table.
 */
@SuppressWarnings("NullAway") // Keys and values may be null wherever the table allows it.
public class OrderedView extends AbstractMap<Object, Object> implements OrderKeeper {
  final Map<Object, Object> table;

  /** The keys in the order that the table's own class gives them. */
  private final Set<Object> ownKeys;

  /** They are weak, so that a key which has left the table can be collected. */
  private volatile List<WeakReference<Object>> order;

  private final Set<Object> keys = new Keys();
  private final Collection<Object> values = new Values();
  private final Set<Entry<Object, Object>> entries = new Entries();

  OrderedView(Map<Object, Object> table, Set<Object> ownKeys, @Nullable OrderedView original) {
    this.table = table;
    this.ownKeys = ownKeys;
    order = original == null ? List.of() : original.order;
  }

  /** Sets the saved order. */
  public final void keep(Collection<?> saved) {
    List<WeakReference<Object>> references = new ArrayList<>(saved.size());
    for (Object key : saved) {
      references.add(key == null ? null : new WeakReference<>(key));
    }
    order = references;
  }

  private List<Object> orderedKeys() {
    List<Object> present = new ArrayList<>(ownKeys);
    Set<Object> rest = Collections.newSetFromMap(new IdentityHashMap<>(present.size()));
    rest.addAll(present);
    List<Object> ordered = new ArrayList<>(present.size());
    for (WeakReference<Object> reference : order) {
      Object key = reference == null ? null : reference.get();
      if ((key != null || reference == null) && rest.remove(key)) {
        ordered.add(key);
      }
    }
    present.removeIf(key -> !rest.contains(key));
    ordered.addAll(present);
    return ordered;
  }

  @Override
  public final Set<Object> keySet() {
    return keys;
  }

  @Override
  public final Collection<Object> values() {
    return values;
  }

  @Override
  public final Set<Entry<Object, Object>> entrySet() {
    return entries;
  }

  @Override
  public final Object get(Object key) {
    return table.get(key);
  }

  @Override
  public final boolean containsKey(Object key) {
    return table.containsKey(key);
  }

  @Override
  public final Object put(Object key, Object value) {
    return table.put(key, value);
  }

  @Override
  public final Object remove(Object key) {
    return table.remove(key);
  }

  /** Goes through the keys that the table had at its start, and skips those that have left. */
  private final class Cursor<T> implements Iterator<T> {
    private final Iterator<Object> rest = orderedKeys().iterator();
    private final Function<Entry<Object, Object>, T> part;
    private Entry<Object, Object> next;
    private Entry<Object, Object> last;

    Cursor(Function<Entry<Object, Object>, T> part) {
      this.part = part;
    }

    @Override
    public boolean hasNext() {
      while (next == null && rest.hasNext()) {
        Object key = rest.next();
        Object value = table.get(key);
        // A concurrent table holds no null, and may have gained the key again by now.
        if (value != null || (!(table instanceof ConcurrentMap) && table.containsKey(key))) {
          next = new LiveEntry(key, value);
        }
      }
      return next != null;
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      last = next;
      next = null;
      return part.apply(last);
    }

    @Override
    public void remove() {
      if (last == null) {
        throw new IllegalStateException();
      }
      table.remove(last.getKey());
      last = null;
    }
  }

  @SuppressWarnings("serial") // Nor can the entries of the JDK's tables be serialized.
  private final class LiveEntry extends SimpleEntry<Object, Object> {
    LiveEntry(Object key, Object value) {
      super(key, value);
    }

    @Override
    public Object setValue(Object value) {
      table.put(getKey(), value);
      return super.setValue(value);
    }
  }

  private final class Keys extends AbstractSet<Object> implements OrderKeeper {
    @Override
    public Iterator<Object> iterator() {
      return new Cursor<>(Entry::getKey);
    }

    @Override
    public int size() {
      return table.size();
    }

    @Override
    public boolean contains(Object key) {
      return ownKeys.contains(key);
    }

    @Override
    public boolean remove(Object key) {
      return ownKeys.remove(key);
    }

    @Override
    public boolean removeAll(Collection<?> others) {
      return ownKeys.removeAll(others);
    }

    @Override
    public void clear() {
      table.clear();
    }
  }

  private final class Values extends AbstractCollection<Object> implements OrderKeeper {
    @Override
    public Iterator<Object> iterator() {
      return new Cursor<>(Entry::getValue);
    }

    @Override
    public int size() {
      return table.size();
    }

    @Override
    public boolean contains(Object value) {
      return table.containsValue(value);
    }
  }

  private final class Entries extends AbstractSet<Entry<Object, Object>> implements OrderKeeper {
    @Override
    public Iterator<Entry<Object, Object>> iterator() {
      return new Cursor<>(entry -> entry);
    }

    @Override
    public int size() {
      return table.size();
    }

    @Override
    public boolean contains(Object item) {
      return item instanceof Entry<?, ?> entry
          && table.containsKey(entry.getKey())
          && Objects.equals(table.get(entry.getKey()), entry.getValue());
    }
  }
}
