package dev.savegraph.internal.keys;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Makes room in a map that exists, so that it does not move its entries again and again while it is
 * filled. The JDK has no method for that, but {@code putAll} first grows the table to the size of
 * its argument. This is an argument with a size and no entries. Sets have nothing of the kind.
 */
public final class MapRoom extends AbstractMap<Object, Object> {
  /** A smaller map grows within the processor's cache. */
  public static final int WORTHWHILE = 256;

  private final int size;

  private MapRoom(int size) {
    this.size = size;
  }

  /** Does nothing to a map of another class than generated code uses. */
  @SuppressWarnings("unchecked") // Nothing is put.
  public static void make(Map<?, ?> map, int size) {
    if (map.getClass() == LinkedHashMap.class) {
      ((Map<Object, Object>) map).putAll(new MapRoom(size));
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Set<Entry<Object, Object>> entrySet() {
    return Collections.emptySet();
  }
}
