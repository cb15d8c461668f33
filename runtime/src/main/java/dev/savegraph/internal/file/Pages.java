package dev.savegraph.internal.file;

import com.google.flatbuffers.FlatBufferBuilder;
import java.util.Arrays;

/** Tables by number, on their way into pages: table n is field n % 64 of page n / 64. */
final class Pages {
  /** For each page, the offset of each of its tables; null if it has none. */
  private int[][] pages = new int[1][];

  /** Notes that there will be a table of this number. */
  void reserve(int number) {
    int page = number / TableFields.PAGE_SIZE;
    pages = page < pages.length ? pages : Arrays.copyOf(pages, page + 1);
    pages[page] = pages[page] == null ? new int[TableFields.PAGE_SIZE] : pages[page];
  }

  /** How many pages there are up to the last that has a table. */
  int count() {
    return pages.length;
  }

  /** The most bytes that the pages take, apart from the offset of each table. */
  long bound() {
    long bound = 0;
    for (int[] page : pages) {
      bound += page == null ? 0 : FlatWriter.tableBound(0, TableFields.PAGE_SIZE);
    }
    return bound;
  }

  void put(int number, int table) {
    pages[number / TableFields.PAGE_SIZE][number % TableFields.PAGE_SIZE] = table;
  }

  /** Writes the pages, and returns the fields of a table that has them from {@code firstSlot}. */
  int[] write(FlatBufferBuilder builder, int firstSlot) {
    int[] fields = new int[firstSlot + pages.length];
    for (int page = 0; page < pages.length; page++) {
      fields[firstSlot + page] = pages[page] == null ? 0 : FlatWriter.table(builder, pages[page]);
    }
    return fields;
  }
}
