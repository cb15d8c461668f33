package dev.savegraph.internal.reflect.load;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.keys.PendingEntries;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.SuperCalls;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.io.ObjectInputValidation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts items into the collections of a load: at once, or when they can be hashed and compared. */
final class CollectionFiller {
  private final ReadContext context;

  /** The queues that compare their items, and collections of the application's that may. */
  private final List<Adding> queues = new ArrayList<>();

  private final IdentityHashMap<Object, OrderCheck> replaceable = new IdentityHashMap<>();

  CollectionFiller(ReadContext context) {
    this.context = context;
  }

  /**
   * @param parts the items, or the keys and values in turn
   * @param mayReplace whether a linked collection may take its place, to keep the saved order
   * @param isOwnOrder whether it sorts by a comparator that the constructor gave it
   */
  @SuppressWarnings("unchecked") // The schema says what the items are.
  void fill(
      Object target,
      @Nullable Object[] parts,
      ColumnCell cell,
      LoadSite site,
      boolean mayReplace,
      boolean isOwnOrder) {
    if (target.getClass() == ArrayList.class) {
      ((List<@Nullable Object>) target).clear();
      Collections.addAll((List<@Nullable Object>) target, parts);
      setHolderOfAll(parts, target);
      return;
    }
    CollectionKind kind = CollectionKind.extendedBy(target.getClass());
    boolean isSelf = target == site.owner();
    Object sink = isSelf ? SuperCalls.of(target) : target;
    if (kind != null ? kind.isKeyed : target instanceof Map || target instanceof Set) {
      fillKeyed(target, sink, parts, cell, site, mayReplace, isOwnOrder);
      return;
    }
    Adding adding = new Adding(sink, parts, cell);
    if (isSelf
        ? sink != target && kind != null && kind.setting != CollectionKind.Setting.COMPARATOR
        : target instanceof List || target instanceof Deque) {
      adding.run();
    } else {
      queues.add(adding);
      context.deferred().add(DeferredWork.Stage.CHECKS, adding);
    }
  }

  private void fillKeyed(
      Object target,
      Object sink,
      @Nullable Object[] parts,
      ColumnCell cell,
      LoadSite site,
      boolean mayReplace,
      boolean isOwnOrder) {
    int size = cell.size();
    boolean isMap = cell.isMap();
    @Nullable Object[] keys = new Object[size];
    @Nullable Object[] values = isMap ? new Object[size] : null;
    // A Hashtable puts each key before those of its chain.
    boolean isReversed = target instanceof Hashtable && !(target instanceof Properties);
    boolean areReady =
        Reflection.isFromJdk(target.getClass())
            && Wrapper.of(target) == null
            && Items.comparator(target) == null;
    for (int i = 0; i < size; i++) {
      int from = isReversed ? size - 1 - i : i;
      Object key = parts[isMap ? 2 * from : from];
      keys[i] = key;
      areReady &= key == null || key instanceof Enum || Items.isScalar(key);
      if (values != null) {
        values[i] = parts[2 * from + 1];
        setHolder(values[i], target, key);
      }
    }
    CollectionKind kind = CollectionKind.extendedBy(target.getClass());
    String slow = kind == null ? null : kind.whySlow(Arrays.asList(keys));
    if (slow != null) {
      throw CellFault.overLimit(cell.column, cell.row, slow);
    }
    context.fill(sink, keys, values, cell.column, cell.row, !areReady && size > 0);
    if (isOwnOrder
        && site.owners != null
        && site.owners.type != null
        && site.owners.type.hasFactory) {
      context
          .deferred()
          .add(DeferredWork.Stage.CHECKS, new OrderCheck(target, keys, values, cell, true));
    } else if (mayReplace
        && !areReady
        && size > 1
        && kind != null
        && kind.linked() != null
        && site.reuse != LoadSite.Reuse.ALL
        && site.reuse != LoadSite.Reuse.LIVE) {
      OrderCheck check = new OrderCheck(target, keys, values, cell, false);
      replaceable.put(target, check);
      context.deferred().add(DeferredWork.Stage.CHECKS, check);
    }
  }

  /** {@code holder} is a {@link LoadSite}, a map, a list or an array. */
  void setHolder(@Nullable Object value, Object holder, @Nullable Object position) {
    OrderCheck check = replaceable.isEmpty() || value == null ? null : replaceable.remove(value);
    if (check != null) {
      check.holder = holder;
      check.position = position;
    }
  }

  void setHolderOfAll(@Nullable Object[] items, Object holder) {
    for (int i = 0; !replaceable.isEmpty() && i < items.length; i++) {
      setHolder(items[i], holder, i);
    }
  }

  /**
   * Has the sets and maps that are saved by their own fields checked once their keys are loaded.
   */
  void planRehashes(List<LoadedClass> classes) {
    // Maps come first, as a set may be the view of one.
    for (Class<?> kind : List.of(Map.class, Set.class)) {
      for (LoadedClass owners : classes) {
        ExistingClass type = owners.type;
        for (int id = owners.firstId;
            type != null
                && type.items == null
                && kind.isAssignableFrom(type.javaClass)
                && id < owners.endId;
            id++) {
          Object table = context.objects.get(id);
          if (kind.isInstance(table) && table != null && owners.constantName(id) == null) {
            context.deferred().add(DeferredWork.Stage.OBJECTS, new Rehash(table, owners.held(id)));
          }
        }
      }
    }
  }

  /** Fills what has come since the last call, for code that reads it before the load's end. */
  void fillIfPossible(int firstWaiting) {
    DeferredWork.fillIfPossible(context.waiting.subList(firstWaiting, context.waiting.size()));
    for (Adding queue : queues) {
      try {
        queue.run();
      } catch (CellFault e) {
        // An item may need what is loaded only later. The last round reports what is wrong.
      }
    }
    queues.clear();
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Adding(Object target, @Nullable Object[] items, ColumnCell cell)
      implements DeferredWork.Task {
    @Override
    @SuppressWarnings("unchecked") // The schema says what the items are.
    public void run() {
      try {
        ((Collection<?>) target).clear();
        ((Collection<@Nullable Object>) target).addAll(Arrays.asList(items));
      } catch (RuntimeException e) {
        throw PendingEntries.refused(cell.column, cell.row, e);
      }
    }
  }

  /** Whether a key's own {@code hashCode} is the same in every run only shows once it is loaded. */
  private static final class OrderCheck implements DeferredWork.Task {
    private final Object target;
    private final @Nullable Object[] keys;
    private final @Nullable Object @Nullable [] values;
    private final ColumnCell cell;
    private final boolean isSorted;
    private @Nullable Object holder;
    private @Nullable Object position;

    OrderCheck(
        Object target,
        @Nullable Object[] keys,
        @Nullable Object @Nullable [] values,
        ColumnCell cell,
        boolean isSorted) {
      this.target = target;
      this.keys = keys;
      this.values = values;
      this.cell = cell;
      this.isSorted = isSorted;
    }

    @Override
    @SuppressWarnings("unchecked") // The holder had a collection of the same kind there.
    public void run() {
      if (Items.areSame(Items.keys(target).toArray(), keys)) {
        return;
      } else if (isSorted) {
        throw cell.fault(
            "is sorted otherwise by the comparator that the factory gave it; let the factory pass the saved arguments");
      }
      Object linked = values == null ? new LinkedHashSet<>() : new LinkedHashMap<>();
      for (int i = 0; i < keys.length; i++) {
        // A value may have been replaced in the same way.
        Items.add(linked, keys[i], values == null ? null : ((Map<?, ?>) target).get(keys[i]));
      }
      if (holder instanceof LoadSite site
          && site.owners != null
          && !site.owners.model.isConstructed
          && site.current() == target) {
        site.field.set(Objects.requireNonNull(site.owner()), linked);
      } else if (holder instanceof Object[] array && position instanceof Integer at) {
        array[at] = linked;
      } else if (holder instanceof List && position instanceof Integer at) {
        ((List<Object>) holder).set(at, linked);
      } else if (holder instanceof Map<?, ?> map) {

        ((Map<@Nullable Object, Object>) map).replace(position, target, linked);
      }
    }
  }

  /** Refuses an edit of the items that a cell shows of an object, which has its own. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record ShownCheck(Object object, @Nullable Object[] shown, LoadSite site)
      implements DeferredWork.Task {
    @Override
    public void run() {
      @Nullable Object[] own = Items.parts(object);
      if (!Items.areSame(own, shown)
          && (object instanceof List || !counts(own).equals(counts(shown)))) {
        throw ValueReader.misfit(
            site,
            new IllegalArgumentException(
                "it has other items than the "
                    + object.getClass().getName()
                    + " that it stands for"));
      }
    }

    /** A hash table may have another order by now. Objects count by their identity. */
    private static Map<@Nullable Object, Integer> counts(@Nullable Object[] parts) {
      Map<@Nullable Object, Integer> counts = new HashMap<>();
      for (Object part : parts) {
        Object key =
            part == null || Items.isScalar(part) ? part : (Object) System.identityHashCode(part);
        counts.put(key, counts.getOrDefault(key, 0) + 1);
      }
      return counts;
    }
  }

  /**
   * A set or map that is saved by its own fields may have its keys where their old hashes put them.
   * It is then emptied and filled through its own methods.
   */
  private record Rehash(Object table, ColumnCell cell) implements DeferredWork.Task {
    @Override
    public void run() {
      try {
        boolean findsAll = true;
        for (Object key : Items.keys(table).toArray()) {
          findsAll =
              findsAll && (key == null || Items.isScalar(key) || Items.keys(table).contains(key));
        }
        @Nullable Object[] parts = findsAll ? new Object[0] : Items.parts(table);
        if (!findsAll) {
          Items.keys(table).clear();
        }
        for (int i = 0, stride = table instanceof Map ? 2 : 1; i < parts.length; i += stride) {
          Items.add(table, parts[i], parts[i + stride - 1]);
        }
      } catch (RuntimeException e) {
        throw PendingEntries.refused(cell.column, cell.row, e);
      }
    }
  }

  /** Runs what {@code readObject} methods have registered. */
  record Validations(List<ObjectInputValidation> all) implements DeferredWork.Task {
    @Override
    public void run() {
      try {
        for (ObjectInputValidation validation : all) {
          validation.validateObject();
        }
      } catch (IOException | RuntimeException e) {
        throw new InvalidGraphException(
            "an object refused its state: " + Quoting.line(e.toString()), e);
      }
    }
  }
}
