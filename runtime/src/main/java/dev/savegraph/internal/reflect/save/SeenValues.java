package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.prefetch.Prefetch;
import dev.savegraph.internal.reflect.bind.StaticHolder;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.walk.HashIndex;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The collections, arrays and other values with an identity that a save has met, numbered from 1.
 * Most have one holder and need no note, so those get a {@link ValueNode} only on demand.
 */
final class SeenValues {
  /** Small arrays start life young, where storing into them is cheap. */
  private static final int PAGE_BITS = 10;

  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

  /** A larger index is not kept for the next save. */
  private static final long MOST_KEPT_BYTES = 16 << 20;

  /** The values from a number on are those of these rows, from a position in their block. */
  private record Run(int firstNumber, FieldRows rows, int firstIndex) {}

  private final ReflectiveSave save;
  private final HashIndex index;
  private final List<Run> runs = new ArrayList<>();

  /** Each place holds a value's first node, or else the value, or null for a row without one. */
  private @Nullable Object[][] pages = new Object[4][];

  private int end = 1;
  private int[] hashes = new int[0];
  private int[] sizes = hashes;

  SeenValues(ReflectiveSave save) {
    this.save = save;
    SoftReference<HashIndex> idle = save.bindings.idleIndex.getAndSet(null);
    HashIndex left = idle == null ? null : idle.get();
    index = left == null ? new HashIndex() : left;
  }

  /** Leaves the index, which holds only numbers, to the next save. */
  void release() {
    if (index.bytesHeld() <= MOST_KEPT_BYTES && index.clear()) {
      save.bindings.idleIndex.set(new SoftReference<>(index));
    }
  }

  /** Takes in the value of a node and returns null, or returns the node that has met it first. */
  @Nullable ValueNode add(ValueNode node) {
    int known = add(node.value, HashIndex.hash(node.value), node);
    return known == 0 ? null : node(known);
  }

  /**
   * Takes in the values of a field for as long as they are null, or new and just what the declared
   * type implies. It returns the position of the first that is not.
   */
  int addUsual(FieldRows rows, @Nullable Object[] values, int from, int count) {
    Class<?> usual = rows.field.usualClass;
    if (usual == null) {
      return from;
    } else if (hashes.length < count) {
      hashes = new int[count];
      sizes = new int[count];
    }
    // Short loops of their own let the processor wait for many values at once.
    int to = from;
    for (; to < count; to++) {
      Object value = values[to];
      if (value != null
          && (value.getClass() != usual
              || (rows.notes == null && StaticHolder.isEmptyArray(value)))) {
        break;
      }
      hashes[to] = value == null ? 0 : HashIndex.hash(value);
      sizes[to] = Items.size(value);
    }
    int peeked = 0;
    for (int i = from; i < to; i++) {
      peeked += index.peek(hashes[i]) + (sizes[i] == 0 ? 0 : Prefetch.object(firstItem(values[i])));
    }
    save.context.prefetched += peeked;
    int firstNumber = end;
    int at = from;
    for (; at < to; at++) {
      Object value = values[at];
      if (value == null) {
        append(null);
      } else if (save.statics.holds(value)
          || (value instanceof LinkedHashMap<?, ?> map
              && save.isAccessOrdered(map, rows.field, rows.isCertain()))
          || add(value, hashes[at], value) != 0) {
        break;
      }
      save.allowance += sizes[at];
    }
    if (at > from) {
      runs.add(new Run(firstNumber, rows, from));
    }
    return at;
  }

  private static @Nullable Object firstItem(@Nullable Object value) {
    return value instanceof ArrayList<?> list
        ? list.get(0)
        : value instanceof ArrayDeque<?> queue ? queue.peekFirst() : null;
  }

  /** Returns 0 if the value is new, and else its number. */
  private int add(Object value, int hash, Object entry) {
    int slot = slotOf(value, hash);
    int known = index.get(slot);
    if (known == 0) {
      index.set(slot, hash, end);
      append(entry);
    }
    return known;
  }

  boolean has(Object value) {
    return index.get(slotOf(value, HashIndex.hash(value))) != 0;
  }

  /** The slot that has a value, or else the empty one for it. */
  private int slotOf(Object value, int hash) {
    int slot = index.first(hash);
    while (index.get(slot) != 0 && value(index.get(slot)) != value) {
      slot = index.next(slot, hash);
    }
    return slot;
  }

  private void append(@Nullable Object entry) {
    int page = end >>> PAGE_BITS;
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
    }
    if (pages[page] == null) {
      pages[page] = new Object[PAGE_MASK + 1];
    }
    pages[page][end++ & PAGE_MASK] = entry;
  }

  /** One past the last number. */
  int end() {
    return end;
  }

  /** Null for a number that no value has. */
  @Nullable Object value(int number) {
    Object entry = pages[number >>> PAGE_BITS][number & PAGE_MASK];
    return entry instanceof ValueNode node ? node.value : entry;
  }

  /** The first occurrence of the value with this number. */
  ValueNode node(int number) {
    Object entry = Objects.requireNonNull(pages[number >>> PAGE_BITS][number & PAGE_MASK]);
    if (entry instanceof ValueNode known) {
      return known;
    }
    Run run = runOf(number);
    ValueNode node =
        new ValueNode(run.rows.site(run.firstIndex + number - run.firstNumber), null, 0, entry);
    node.size = Items.size(entry);
    node.isMap = entry instanceof Map;
    pages[number >>> PAGE_BITS][number & PAGE_MASK] = node;
    return node;
  }

  private Run runOf(int number) {
    int low = 0;
    for (int high = runs.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (runs.get(middle).firstNumber <= number) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return runs.get(low);
  }
}
