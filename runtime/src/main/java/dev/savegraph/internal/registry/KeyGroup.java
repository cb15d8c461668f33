package dev.savegraph.internal.registry;

import dev.savegraph.internal.text.Quoting;
import java.util.BitSet;

/**
 * Objects side by side with their keys, each a {@link Long} or a {@link String}.
 *
 * @param scope the Java class of the schema class that declares the key
 */
@SuppressWarnings("ArrayRecordComponent") // Groups are never compared.
public record KeyGroup(Class<?> scope, Object[] keys, Object[] objects) {
  public int size() {
    return keys.length;
  }

  /** The part of this group at the given positions. */
  public KeyGroup select(BitSet positions) {
    int size = positions.cardinality();
    if (size == size()) {
      return this;
    }
    KeyGroup part = new KeyGroup(scope, new Object[size], new Object[size]);
    for (int to = 0, from = -1; to < size; to++) {
      from = positions.nextSetBit(from + 1);
      part.keys[to] = keys[from];
      part.objects[to] = objects[from];
    }
    return part;
  }

  /** Names a key in a message, as in {@code Item 17}. */
  public String describe(int position) {
    return scope.getSimpleName() + " " + Quoting.value(keys[position]);
  }
}
