package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Lists and queues. The loops for {@link ArrayList} and {@link ArrayDeque} stand apart so that the
 * JIT sees one class at each call.
 */
public final class ListCodec extends CollectionCodec {
  /** From this size on, copying a list as an array beats the barrier of a store for each item. */
  private static final int BULK = 24;

  private final Codec item;
  private final boolean isQueue;

  ListCodec(Codec item, boolean isQueue) {
    this.item = item;
    this.isQueue = isQueue;
  }

  @Override
  public Object create(int size) {
    return isQueue ? new ArrayDeque<>(size) : new ArrayList<>(size);
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    writeItems(item, values, count, (TableColumn) out, context);
  }

  /** Writes collections of any kind, in the order of their iterators. */
  static void writeItems(
      Codec item, @Nullable Object[] values, int count, TableColumn out, WriteContext context) {
    VectorColumn ends = out.ends();
    out.reserveItems(count, knownSizes(values, count));
    ItemWriter items = new ItemWriter(item, out.items(), out.start(out.rows()), context);
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value != null && value.getClass() == ArrayList.class) {
        ArrayList<?> list = (ArrayList<?>) value;
        int size = list.size();
        if (size >= BULK) {
          items.addAll(list.toArray());
        } else {
          for (int k = 0; k < size; k++) {
            items.add(list.get(k));
          }
        }
      } else if (value != null && value.getClass() == ArrayDeque.class) {
        for (Object each : (ArrayDeque<?>) value) {
          items.add(each);
        }
      } else if (value instanceof Collection<?> collection) {
        for (Object each : collection) {
          items.add(each);
        }
      } else {
        throw misfit(out, ends.rows(), value);
      }
      ends.add(items.count());
    }
    items.close();
  }

  /** Asking for all sizes first also lets the processor fetch the collections at once. */
  private static long knownSizes(@Nullable Object[] values, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value != null && value.getClass() == ArrayList.class) {
        total += ((ArrayList<?>) value).size();
      } else if (value != null && value.getClass() == ArrayDeque.class) {
        total += ((ArrayDeque<?>) value).size();
      }
    }
    return total;
  }

  @Override
  @SuppressWarnings("unchecked") // The schema, not Java's generics, says what the items are.
  public void fill(
      Column in, int from, int count, @Nullable Object[] targets, ReadContext context) {
    TableColumn table = (TableColumn) in;
    int[] ends = table.ends().ints();
    int start = table.start(from);
    ItemReader items =
        new ItemReader(item, table.items(), start, table.start(from + count), context);
    for (int i = 0; i < count; start = ends[from + i], i++) {
      int size = ends[from + i] - start;
      Object target = targets[i];
      if (target != null && target.getClass() == ArrayList.class) {
        fillList((ArrayList<@Nullable Object>) target, size, items);
      } else if (target != null && target.getClass() == ArrayDeque.class) {
        fillDeque((ArrayDeque<@Nullable Object>) target, size, items);
      } else if (target instanceof Collection) {
        fillOther((Collection<@Nullable Object>) target, size, items);
      } else {
        throw misfit(in, from + i, target);
      }
    }
    items.close();
  }

  @SuppressWarnings("NonApiType")
  private static void fillList(ArrayList<@Nullable Object> list, int size, ItemReader items) {
    if (!list.isEmpty()) {
      list.clear();
    }
    list.ensureCapacity(size);
    if (size >= BULK) {
      items.addTo(list, size);
      return;
    }
    for (int k = 0; k < size; k++) {
      list.add(items.next());
    }
  }

  @SuppressWarnings("NullAway") // No queue has optional items.
  private static void fillDeque(ArrayDeque<@Nullable Object> deque, int size, ItemReader items) {
    if (!deque.isEmpty()) {
      deque.clear();
    }
    for (int k = 0; k < size; k++) {
      deque.addLast(items.next());
    }
  }

  private static void fillOther(Collection<@Nullable Object> target, int size, ItemReader items) {
    target.clear();
    for (int k = 0; k < size; k++) {
      target.add(items.next());
    }
  }
}
