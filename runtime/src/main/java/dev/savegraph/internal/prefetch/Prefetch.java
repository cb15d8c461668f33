package dev.savegraph.internal.prefetch;

import java.util.LinkedHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Touches many objects in a short loop, so that the processor fetches their cache lines at once.
 * The longer loop that then does the work would wait for one after another. Each method returns a
 * number that depends on what it read; the caller must store it, or the JIT removes the loop.
 */
public final class Prefetch {
  private static final int SMALL_MAP = 16;

  private Prefetch() {}

  public static int object(@Nullable Object object) {
    return object instanceof String ? 1 : 0;
  }

  public static int objects(@Nullable Object[] objects, int count) {
    return objects(objects, 0, count);
  }

  public static int objects(@Nullable Object[] objects, int from, int to) {
    int strings = 0;
    for (int i = from; i < to; i++) {
      strings += objects[i] instanceof String ? 1 : 0;
    }
    return strings;
  }

  public static long characters(String[] strings, int from, int to) {
    long length = 0;
    for (int i = from; i < to; i++) {
      length += strings[i].length();
    }
    return length;
  }

  /** Walks the maps that are small, and of the class that generated code uses. */
  public static int entries(@Nullable Object[] maps, int count) {
    BiConsumer<@Nullable Object, @Nullable Object> ignore =
        new BiConsumer<>() {
          @Override
          public void accept(@Nullable Object key, @Nullable Object value) {}
        };
    int total = 0;
    for (int i = 0; i < count; i++) {
      if (maps[i] instanceof LinkedHashMap<?, ?> map
          && map.getClass() == LinkedHashMap.class
          && map.size() <= SMALL_MAP) {
        map.forEach(ignore);
        total++;
      }
    }
    return total;
  }
}
