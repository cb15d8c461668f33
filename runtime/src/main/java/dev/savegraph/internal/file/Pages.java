package dev.savegraph.internal.file;

import dev.savegraph.internal.flat.FlatTables;
import java.util.Arrays;

/** Tables by number, on their way into pages: table n is field n % 64 of page n / 64. */
final class Pages {
  /** For each page, the offset of each of its tables; null if it has none. */
  private int[][] pages = new int[1][];

  void put(int number, int table) {
    int page = number / TableFields.PAGE_SIZE;
    pages = page < pages.length ? pages : Arrays.copyOf(pages, page + 1);
    pages[page] = pages[page] == null ? new int[TableFields.PAGE_SIZE] : pages[page];
    pages[page][number % TableFields.PAGE_SIZE] = table;
  }

  /** Writes the pages, and returns the fields of a table that has them from {@code firstSlot}. */
  int[] write(FlatTables tables, int firstSlot) {
    int[] fields = new int[firstSlot + pages.length];
    for (int page = 0; page < pages.length; page++) {
      fields[firstSlot + page] = pages[page] == null ? 0 : tables.table(pages[page]);
    }
    return fields;
  }
}
