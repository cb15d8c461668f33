package dev.savegraph.internal.column;

import org.jspecify.annotations.Nullable;

/** What the notes on items need to know of a value, whether it lies in columns or not. */
public interface ItemSource {
  boolean isMap();

  /** The number of its items, entries or bytes; 0 for any other value. */
  int size();

  /** The number of its items, or of its keys and values. */
  int partCount();

  /** An item, or of a map the keys and values in turn. */
  ItemSource part(int position);

  /** Null if it is no string. */
  @Nullable String text();
}
