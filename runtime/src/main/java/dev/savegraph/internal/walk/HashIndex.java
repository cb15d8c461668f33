package dev.savegraph.internal.walk;

import java.util.Arrays;

/**
 * IDs by a hash, such as that of identity, with linear probing. It holds only numbers: a large
 * table of references would cost a card mark for every object, and growing it would visit them all
 * again.
 */
public final class HashIndex {
  /** Each slot is 0, or an ID below as much of its hash as fits. Small slots stay in the cache. */
  private int[] slots = new int[16];

  /** Each whole hash above its ID, in the order of arrival: what a larger table is built from. */
  private long[] entries = new long[slots.length / 2];

  private int count;
  private int shift = Integer.SIZE - 4;
  private int idBits = 16;

  public static int hash(Object object) {
    return System.identityHashCode(object) * 0x9E3779B9;
  }

  /** Empties the index, and tells whether it was full enough to be worth keeping at its size. */
  public boolean clear() {
    boolean wasUsed = slots.length <= Math.max(256, 32 * count);
    if (wasUsed) {
      Arrays.fill(slots, 0);
      count = 0;
    }
    return wasUsed;
  }

  public long bytesHeld() {
    return 4L * slots.length + 8L * entries.length;
  }

  /** The first slot that is empty or may have this hash. */
  public int first(int hash) {
    return scan(hash >>> shift, hash);
  }

  /** Reads the slot at which a search for this hash starts. */
  public int peek(int hash) {
    return slots[hash >>> shift];
  }

  public int next(int slot, int hash) {
    return scan((slot + 1) & (slots.length - 1), hash);
  }

  public int get(int slot) {
    return slots[slot] & ((1 << idBits) - 1);
  }

  public void set(int slot, int hash, int id) {
    slots[slot] = hash << idBits | id;
    entries[count++] = (long) hash << 32 | id;
    if (count == entries.length || id >>> idBits != 0) {
      rebuild(id);
    }
  }

  /**
   * Replaces each of some hashes by an ID that may have it and lies near its first slot, or by 0.
   */
  void lookUp(int[] hashes, int from, int to) {
    int[] table = slots;
    int bits = idBits;
    for (int i = from; i < to; i++) {
      int hash = hashes[i];
      int slot = hash >>> shift;
      int tag = hash << bits;
      int found = idIfSame(table[slot], tag, bits);
      int next = idIfSame(table[(slot + 1) & (table.length - 1)], tag, bits);
      // Null has the hash 0, and must get no ID.
      hashes[i] = (found | (next & ((found - 1) >> 31))) & ((hash | -hash) >> 31);
    }
  }

  /** Has no branch, so that the processor can wait for many slots at once. */
  private static int idIfSame(int entry, int tag, int bits) {
    int id = entry ^ tag;
    return id & (((id >>> bits) - 1) >> 31);
  }

  private int scan(int from, int hash) {
    int[] table = slots;
    int slot = from;
    while (table[slot] != 0 && (table[slot] ^ hash << idBits) >>> idBits != 0) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private void rebuild(int newestId) {
    // Small tables grow faster: their room costs little, and every move of an entry costs the same.
    int bits = count < entries.length ? 0 : slots.length < 1 << 18 ? 2 : 1;
    int[] larger = new int[slots.length << bits];
    shift -= bits;
    // Leaves room for the IDs that will probably come before the table is full.
    int needed = Integer.SIZE - Integer.numberOfLeadingZeros(newestId | larger.length);
    idBits = Math.max(idBits, Math.min(needed + 1, Integer.SIZE - 1));
    for (int i = 0; i < count; i++) {
      int hash = (int) (entries[i] >>> 32);
      int slot = hash >>> shift;
      while (larger[slot] != 0) {
        slot = (slot + 1) & (larger.length - 1);
      }
      larger[slot] = hash << idBits | (int) entries[i];
    }
    slots = larger;
    entries = Arrays.copyOf(entries, larger.length / 2);
  }
}
