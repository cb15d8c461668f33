package dev.savegraph.gdx;

import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import dev.savegraph.internal.extern.LibraryHashTables;
import dev.savegraph.internal.extern.OrderKeeper;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the tables of one class for a load, or ordered ones where the keys get other hashes. */
final class TableMaker<T> implements Supplier<T>, LibraryHashTables {
  private final Supplier<T> create;
  private final ProbedTable slots;

  TableMaker(Supplier<T> create, ProbedTable slots) {
    this.create = create;
    this.slots = slots;
  }

  @Override
  public T get() {
    return create.get();
  }

  @Override
  public boolean losesOrder(Object table, Predicate<Collection<?>> haveStableHashes) {
    if (table instanceof OrderedMap || table instanceof OrderedSet) {
      return table instanceof OrderKeeper;
    }
    List<Object> keys = slots.keysOf(table);
    return keys.size() > 1 && (table instanceof IdentityMap || !haveStableHashes.test(keys));
  }

  @Override
  public @Nullable Object newOrderKeeper(Class<?> type) {
    return type == ObjectMap.class ? new KeptMap() : type == ObjectSet.class ? new KeptSet() : null;
  }

  /**
   * Unlike an {@link OrderedMap} of the application's, it is saved as an {@link ObjectMap}, and
   * prints its entries from the last on as that does.
   */
  static final class KeptMap extends OrderedMap<Object, Object> implements OrderKeeper {
    @Override
    protected String toString(String separator, boolean braces) {
      OrderedMap<Object, Object> reversed = new OrderedMap<>(this);
      reversed.orderedKeys().reverse();
      return braces ? "{" + reversed.toString(separator) + "}" : reversed.toString(separator);
    }
  }

  /** The same for an {@link ObjectSet}. */
  static final class KeptSet extends OrderedSet<Object> implements OrderKeeper {
    @Override
    public Object first() {
      return size == 0 ? super.first() : orderedItems().first();
    }

    @Override
    public String toString() {
      return "{" + toString(", ") + "}";
    }

    @Override
    public String toString(String separator) {
      OrderedSet<Object> reversed = new OrderedSet<>(this);
      reversed.orderedItems().reverse();
      return reversed.toString(separator);
    }
  }
}
