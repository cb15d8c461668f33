package dev.savegraph.internal.save;

import dev.savegraph.internal.walk.HashIndex;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The strings of a save. Equal strings get one index, however many there are. */
final class StringPool {
  /** Keeps a stranger from choosing strings that crowd the index. It has no effect on the file. */
  private final int seed;

  /** For each {@code hashCode}, the first string that has it. */
  private final HashIndex byHash;

  /** The later strings of each {@code hashCode}. This table orders them if they are many. */
  private @Nullable Map<String, Integer> colliding;

  private String[] strings;
  private int count = 1;

  /** {@code byHash} must be empty. */
  StringPool(HashIndex byHash, int seed, int expected) {
    this.byHash = byHash;
    this.seed = seed;
    strings = new String[expected];
    strings[0] = "";
  }

  @SuppressWarnings("ReferenceEquality") // Most equal strings are the same one.
  int add(String text) {
    int hash = hash(text);
    int slot = byHash.first(hash);
    for (int index; (index = byHash.get(slot)) != 0; slot = byHash.next(slot, hash)) {
      String known = strings[index];
      if (known == text) {
        return index;
      } else if (known.hashCode() == text.hashCode()) {
        return text.equals(known) ? index : addColliding(text);
      }
    }
    byHash.set(slot, hash, count);
    return append(text);
  }

  /** Reads what {@link #add} will read first. */
  int prefetch(String text) {
    return byHash.peek(hash(text));
  }

  /** The strings so far, followed by unused room. */
  String[] unsized() {
    return strings;
  }

  String[] toArray() {
    return count == strings.length ? strings : Arrays.copyOf(strings, count);
  }

  int size() {
    return count;
  }

  private int hash(String text) {
    return (text.hashCode() ^ seed) * 0x9E3779B9;
  }

  private int addColliding(String text) {
    colliding = colliding == null ? new HashMap<>() : colliding;
    Integer known = colliding.putIfAbsent(text, count);
    return known != null ? known : append(text);
  }

  private int append(String text) {
    if (count == strings.length) {
      strings = Arrays.copyOf(strings, count < 1 << 13 ? 4 * count : 2 * count);
    }
    strings[count] = text;
    return count++;
  }
}
