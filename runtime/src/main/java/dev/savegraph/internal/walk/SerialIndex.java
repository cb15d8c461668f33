package dev.savegraph.internal.walk;

import java.util.Arrays;

/** A cell for the ID of each serial number, in pages that are made as their numbers are met. */
final class SerialIndex {
  private static final int PAGE_BITS = 6;
  private static final int PAGE = 1 << PAGE_BITS;

  // Where short-lived objects have used up most numbers, pages would be nearly empty.
  private static final int FREE_CELLS = 1 << 20;
  private static final int MAX_CELLS_PER_OBJECT = 16;

  /** A hash table whose entries are a page's number above the position of its cells. */
  private long[] directory = new long[8];

  private int shift = Integer.SIZE - 3;

  /** The first page stays empty, and stands in for the pages that are missing. */
  private int[] cells = new int[3 * PAGE];

  private int used = PAGE;
  private int lastPage = -1;
  private int lastFirst;
  private int filled;
  private boolean isFull;

  /** The position of a number's cell, or -1 if it has none and will never get one. */
  int cell(int serial) {
    int page = serial >>> PAGE_BITS;
    if (page != lastPage) {
      int slot = slot(page);
      lastFirst = directory[slot] == 0 ? addPage(page, slot) : (int) directory[slot];
      lastPage = page;
    }
    return lastFirst == 0 ? -1 : lastFirst + (serial & (PAGE - 1));
  }

  int get(int cell) {
    return cells[cell];
  }

  void set(int cell, int id) {
    cells[cell] = id;
    filled++;
  }

  /**
   * Replaces each of some numbers by the ID that it probably has, and 0 by 0. It looks at one slot
   * of the directory only, and does not ask whose that is.
   */
  void lookUp(int[] serials, int from, int to) {
    long[] table = directory;
    int[] all = cells;
    int tableShift = Integer.numberOfLeadingZeros(table.length) + 1;
    for (int i = from; i < to; i++) {
      int serial = serials[i];
      int first = (int) table[((serial >>> PAGE_BITS) * 0x9E3779B9) >>> tableShift];
      serials[i] = all[first + (serial & (PAGE - 1))] & ((serial | -serial) >> 31);
    }
  }

  private int slot(int page) {
    long[] table = directory;
    int slot = (page * 0x9E3779B9) >>> shift;
    while (table[slot] != 0 && (int) (table[slot] >>> 32) != page) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private int addPage(int page, int slot) {
    if (used == cells.length) {
      isFull |= used > FREE_CELLS && (used / MAX_CELLS_PER_OBJECT > filled || used >= 1 << 29);
      if (isFull) {
        return 0;
      }
      cells = Arrays.copyOf(cells, used * (used < FREE_CELLS / 16 ? 4 : 2));
    }
    int first = used;
    used += PAGE;
    directory[slot] = (long) page << 32 | first;
    if (used >>> PAGE_BITS > directory.length / 2) {
      long[] entries = directory;
      directory = new long[4 * entries.length];
      shift -= 2;
      for (long entry : entries) {
        if (entry != 0) {
          directory[slot((int) (entry >>> 32))] = entry;
        }
      }
    }
    return first;
  }
}
