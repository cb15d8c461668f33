package dev.savegraph.tools.internal.json;

import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToLongFunction;

/**
 * Finds the objects of a file by their IDs. A map of strings would cost three more objects for
 * each, and a new string for each reference that is looked up.
 */
final class JsonIdIndex {
  /** It is random, so that no file can give many IDs one slot. No result depends on it. */
  private final long multiplier = new Random().nextLong() | 1;

  private final StringBuilder texts = new StringBuilder();

  /** Where the ID with each number starts in {@code texts}, and after them where the last ends. */
  private int[] starts = new int[16];

  private int[] hashes = new int[16];
  private int count;

  /** The hash of an ID above its number plus 1, or 0. At most half are used. */
  private long[] slots = {};

  /** The last result. A list often names objects in their order, which spares a look far away. */
  private int last;

  /** Gives the next number to the ID that is the current token. */
  void add(JsonInput in) throws IOException {
    CharBuffer id = in.characters();
    if (count + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
      hashes = Arrays.copyOf(hashes, starts.length);
    }
    hashes[count] = hash(id);
    starts[++count] = texts.append(id.array(), id.position(), id.remaining()).length();
  }

  /** Makes the table for {@link #find}, and refuses an ID that two objects have. */
  void finish(JsonInput in, IntToLongFunction placeOf) throws InvalidJsonException {
    slots = new long[4 * Integer.highestOneBit(count + 1)];
    for (int number = 0; number < count; number++) {
      int slot = candidate(hashes[number], hashes[number]);
      for (; slots[slot] != 0; slot = candidate(slot + 1, hashes[number])) {
        if (text(numberAt(slot)).equals(text(number))) {
          int line = JsonInput.line(placeOf.applyAsLong(numberAt(slot)));
          throw in.error(
              placeOf.applyAsLong(number),
              "the $id "
                  + Quoting.value(text(number))
                  + " is already that of the object on line "
                  + line);
        }
      }
      slots[slot] = (long) hashes[number] << Integer.SIZE | (number + 1);
    }
  }

  /** The number of the ID that is the current token, or -1. */
  int find(JsonInput in) throws IOException {
    CharBuffer id = in.characters();
    int hash = hash(id);
    int found = last + 1;
    if (found >= count || hashes[found] != hash || !has(found, id)) {
      int slot = candidate(hash, hash);
      while (slots[slot] != 0 && !has(numberAt(slot), id)) {
        slot = candidate(slot + 1, hash);
      }
      found = numberAt(slot);
    }
    last = found;
    return found;
  }

  String text(int number) {
    return texts.substring(starts[number], starts[number + 1]);
  }

  private int numberAt(int slot) {
    return (int) slots[slot] - 1;
  }

  /** The first slot from this one on that is empty or has the hash. */
  private int candidate(int from, int hash) {
    int slot = from & (slots.length - 1);
    while (slots[slot] != 0 && (int) (slots[slot] >>> Integer.SIZE) != hash) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private int hash(CharBuffer id) {
    char[] units = id.array();
    long hash = multiplier;
    for (int i = id.position(); i < id.limit(); i++) {
      hash = (hash ^ (hash >>> Integer.SIZE) ^ units[i]) * multiplier;
    }
    return (int) (hash >>> Integer.SIZE);
  }

  private boolean has(int number, CharBuffer id) {
    char[] units = id.array();
    int start = starts[number];
    boolean same = starts[number + 1] - start == id.remaining();
    for (int i = id.position(); same && i < id.limit(); i++) {
      same = texts.charAt(start++) == units[i];
    }
    return same;
  }
}
