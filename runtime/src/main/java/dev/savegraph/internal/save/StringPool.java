package dev.savegraph.internal.save;

import dev.savegraph.internal.walk.HashIndex;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The strings of a save. Equal strings get one index, however many there are. */
final class StringPool {
  /** Keeps a stranger from choosing strings that crowd the index. It has no effect on the file. */
  private final int seed = (int) System.nanoTime();

  /** For each {@code hashCode}, the first string that has it. */
  private final HashIndex byHash = new HashIndex();

  /** The later strings of each {@code hashCode}. This table orders them if they are many. */
  private final Map<String, Integer> colliding = new HashMap<>();

  private String[] strings = new String[32];
  private int count = 1;

  StringPool() {
    strings[0] = "";
  }

  int add(String text) {
    int hash = hash(text);
    int slot = byHash.first(hash);
    for (int index; (index = byHash.get(slot)) != 0; slot = byHash.next(slot, hash)) {
      if (strings[index].hashCode() == text.hashCode()) {
        return text.equals(strings[index]) ? index : addColliding(text);
      }
    }
    byHash.set(slot, hash, count);
    return append(text);
  }

  /** The strings so far, followed by unused room. */
  String[] unsized() {
    return strings;
  }

  String[] toArray() {
    return Arrays.copyOf(strings, count);
  }

  private int hash(String text) {
    return (text.hashCode() ^ seed) * 0x9E3779B9;
  }

  private int addColliding(String text) {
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
