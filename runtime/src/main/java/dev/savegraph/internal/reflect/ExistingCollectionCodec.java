package dev.savegraph.internal.reflect;

import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.CollectionCodec;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.ListCodec;
import dev.savegraph.internal.codec.PendingEntries;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A collection in a field of an existing class. It saves only what will load with the same
 * behaviour: as a new collection of the declared type, or in the constructor's own.
 */
final class ExistingCollectionCodec extends CollectionCodec {
  private final CollectionCodec plain;
  private final CollectionRule rule;
  private final RefillPolicy refill;
  private final DeferredWork.Stage stage;
  private final boolean hasObjectKeys;

  /** {@code key} is the type of the items or keys. */
  ExistingCollectionCodec(CollectionCodec plain, CollectionRule rule, Schema schema, Type key) {
    this.plain = plain;
    this.rule = rule;
    this.refill = rule.refill();
    stage = DeferredWork.stageForKeys(schema, Collections.singletonList(key));
    Type bare = key.withoutMaybe();
    hasObjectKeys = TypeParts.isObject(bare) || bare instanceof Type.Enumeration;
  }

  @Override
  public Object create(int size) {
    return rule.makesPlain() ? plain.create(size) : rule.create();
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    int first = out.rows();
    AliasCheck aliases = AliasCheck.of(context);
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value != null && !rule.isPlain(value)) {
        checkUnusual(value, aliases.areCopied, out, first + i);
      }
    }
    aliases.add(Arrays.copyOf(values, count), out, first, null);
    plain.write(values, count, out, context);
  }

  private void checkUnusual(Object value, boolean isCopied, Column out, int row) {
    if (!rule.standsFor(value) && !isOwn(value) && !(isCopied && rule.isCopiable(value))) {
      String what = value.getClass().getName();
      throw new CellFault(out, row, "is a " + what + explain(value));
    } else if (value instanceof IdentityHashMap && !hasObjectKeys) {
      throw new CellFault(out, row, "is an IdentityHashMap, but its keys are values, not objects");
    } else if (!CollectionSettings.isInOrder(value)) {
      throw new CellFault(out, row, "is out of order, as a key has changed since it was added");
    }
  }

  private String explain(Object value) {
    if (rule.isCopiable(value)) {
      return CollectionRule.isImmutable(value)
          ? ", which would load as one that can be modified. Mark the field `@unmodifiable` if it"
              + " always holds such a collection, or `@copied` if a modifiable copy is fine"
          : ", a view of another collection. Mark the field `@copied` or `@unmodifiable` to load a"
              + " copy of what it shows, or make it transient";
    }
    String fixes =
        CollectionRule.canRefill(value, true)
            ? "If the owner's constructor puts such a collection in this field, mark the field"
                + " `@refilled`; else declare "
                + (CollectionSettings.hasAny(value) ? "" : "the field with that class, or ")
            : "Hold a plain copy, or declare ";
    return (CollectionSettings.hasAny(value) ? " with a comparator or a capacity" : "")
        + ", which would load as a collection that behaves otherwise. "
        + fixes
        + "an extern with an adapter";
  }

  /** Whether a collection like this is known to come from the owner's constructor. */
  private boolean isOwn(Object value) {
    return (refill == RefillPolicy.CERTAIN || refill == RefillPolicy.PROMISED)
        && CollectionRule.canRefill(value, refill == RefillPolicy.PROMISED);
  }

  /**
   * Loads rows into the collections that constructors made, or into new ones where those are shared
   * or cannot serve. The array then holds what the fields must.
   */
  void reload(
      Column in,
      int from,
      int count,
      @Nullable Object[] owned,
      JavaField field,
      ReadContext context) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    Object previous = null;
    for (int i = 0, start = table.start(from); i < count; start = ends[from + i], i++) {
      Object own = owned[i];
      boolean serves =
          own != null && refill != RefillPolicy.NEVER && (rule.isMade(own) || isOwn(own));
      if (own == null
          || !serves
          || own == previous
          || (i + 1 < count && own == owned[i + 1])
          || field.isStatic(own)) {
        if (refill == RefillPolicy.PROMISED || (own != null && serves && !rule.standsFor(own))) {
          throw new CellFault(
              in,
              from + i,
              "cannot be refilled: the constructor leaves it null, unmodifiable or shared");
        }
        owned[i] = replacement(own, ends[from + i] - start);
      }
      previous = own;
    }
    if (refill != RefillPolicy.NEVER) {
      SharedRefillCheck.of(context).add(table, from, count, owned);
    }
    fill(in, from, count, owned, context);
  }

  /** A new collection, like the constructor's in what its class does not tell. */
  private Object replacement(@Nullable Object own, int size) {
    if (own != null && own.getClass() == LinkedHashMap.class && rule.standsFor(own)) {
      // Only a clone can keep the order of access.
      Map<?, ?> twin = (Map<?, ?>) ((LinkedHashMap<?, ?>) own).clone();
      twin.clear();
      return twin;
    }
    return own != null && own.getClass() == LinkedList.class ? newLinkedList() : create(size);
  }

  @SuppressWarnings("JdkObsolete") // The application chose it.
  private static Object newLinkedList() {
    return new LinkedList<>();
  }

  @Override
  public void fill(
      Column in, int from, int count, @Nullable Object[] targets, ReadContext context) {
    int usual = 0;
    while (usual < count && rule.isPlain(Objects.requireNonNull(targets[usual]))) {
      usual++;
    }
    if (usual > 0) {
      plain.fill(in, from, usual, targets, context);
    }
    for (int i = usual; i < count; i++) {
      fillUnusual(Objects.requireNonNull(targets[i]), in, from + i, context);
    }
  }

  /** Such a collection may throw, and a queue may compare items that are not loaded yet. */
  private void fillUnusual(Object target, Column in, int row, ReadContext context) {
    if (!(plain instanceof ListCodec)) {
      try {
        plain.fill(in, row, 1, new Object[] {target}, context);
      } catch (CellFault | SaveException e) {
        throw e;
      } catch (RuntimeException e) {
        throw PendingEntries.refused(in, row, e);
      }
      return;
    }
    List<Object> items = new ArrayList<>();
    plain.fill(in, row, 1, new Object[] {items}, context);
    DeferredWork.Task task =
        new DeferredWork.Task() {
          @Override
          @SuppressWarnings("unchecked") // The schema says what the items are.
          public void run() {
            try {
              ((Collection<Object>) target).clear();
              ((Collection<Object>) target).addAll(items);
            } catch (RuntimeException e) {
              throw PendingEntries.refused(in, row, e);
            }
          }
        };
    context.deferred().add(target instanceof List || target instanceof Deque ? null : stage, task);
  }
}
