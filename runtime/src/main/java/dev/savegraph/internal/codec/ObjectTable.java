package dev.savegraph.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * The objects of a load by ID. They are kept in small arrays, each made just before it is filled:
 * one large array would start life as old, and every store into it would cost a card mark.
 */
public final class ObjectTable {
  private static final int PAGE_BITS = 12;
  private static final int PAGE = 1 << PAGE_BITS;

  private final @Nullable Object[][] pages;
  private final int size;

  /** A table for the IDs below {@code size}, all null at first. */
  public ObjectTable(int size) {
    this.size = size;
    pages = new Object[(size + PAGE - 1) >>> PAGE_BITS][];
    page(0);
  }

  public @Nullable Object get(int id) {
    return page(id)[id & (PAGE - 1)];
  }

  /** The object of an ID that has been set. */
  public @Nullable Object known(int id) {
    return pages[id >>> PAGE_BITS][id & (PAGE - 1)];
  }

  public void set(int id, @Nullable Object object) {
    page(id)[id & (PAGE - 1)] = object;
  }

  /** Looks up IDs that have all been set. */
  public void gather(int[] ids, int from, int count, @Nullable Object[] values) {
    @Nullable Object[][] all = pages;
    for (int i = 0; i < count; i++) {
      int id = ids[from + i];
      values[i] = all[id >>> PAGE_BITS][id & (PAGE - 1)];
    }
  }

  /** Copies out the objects of consecutive IDs, at most a block of them. */
  public void read(int firstId, int count, @Nullable Object[] values) {
    int head = Math.min(count, PAGE - (firstId & (PAGE - 1)));
    System.arraycopy(page(firstId), firstId & (PAGE - 1), values, 0, head);
    if (head < count) {
      System.arraycopy(page(firstId + head), 0, values, head, count - head);
    }
  }

  /** Sets the objects of consecutive IDs, at most a block of them. */
  public void write(int firstId, int count, @Nullable Object[] values) {
    int head = Math.min(count, PAGE - (firstId & (PAGE - 1)));
    System.arraycopy(values, 0, page(firstId), firstId & (PAGE - 1), head);
    if (head < count) {
      System.arraycopy(values, head, page(firstId + head), 0, count - head);
    }
  }

  /** The first ID in a range that has been set, or the end of the range. */
  public int nextSet(int from, int end) {
    for (int id = from; id < end; id++) {
      @Nullable Object[] page = pages[id >>> PAGE_BITS];
      if (page == null) {
        id |= PAGE - 1;
      } else if (page[position(id)] != null) {
        return id;
      }
    }
    return end;
  }

  /** Where an object lies in its {@link #page}. */
  public static int position(int id) {
    return id & (PAGE - 1);
  }

  /** The array that holds an object, and all others of the same block of IDs. */
  public @Nullable Object[] page(int id) {
    int index = id >>> PAGE_BITS;
    if (pages[index] == null) {
      pages[index] = new Object[Math.min(PAGE, size - (index << PAGE_BITS))];
    }
    return pages[index];
  }
}
