package dev.savegraph.internal.graph;

import dev.savegraph.binding.Contents;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
  private int[] guesses = new int[0];

  StringPool() {
    strings[0] = "";
  }

  /** For each picked position, puts the index of that string at {@code first} plus the position. */
  @SuppressWarnings({"NullAway", "ReferenceEquality"}) // Only strings are picked.
  void addAll(@Nullable Object[] texts, int[] picks, int size, int[] indices, int first) {
    if (guesses.length < size) {
      guesses = new int[Math.max(size, 2 * guesses.length)];
    }
    int[] found = guesses;
    // In loops of their own, the processor can wait for many strings, or many slots, at once.
    for (int k = 0; k < size; k++) {
      found[k] = texts[picks[k]].hashCode();
    }
    for (int k = 0; k < size; k++) {
      found[k] = Contents.mix(seed, found[k]);
    }
    byHash.lookUp(found, 0, size);
    for (int k = 0; k < size; k++) {
      String text = (String) texts[picks[k]];
      int guess = found[k];
      indices[first + picks[k]] = guess != 0 && strings[guess] == text ? guess : add(text);
    }
  }

  int add(String text) {
    int hash = Contents.mix(seed, text.hashCode());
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
