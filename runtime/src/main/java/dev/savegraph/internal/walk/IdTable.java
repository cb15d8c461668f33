package dev.savegraph.internal.walk;

import dev.savegraph.binding.SavedObject;
import dev.savegraph.error.LimitException;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.column.ClassRange;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The provisional IDs of the objects that a save has met. An ID is a block's number above a
 * position in that block, and a block holds objects of one class, so the final ID is the block's
 * base plus that position.
 *
 * <p>An object is found by its serial number if it has one and no other object came first with it,
 * and else by its identity hash.
 */
public final class IdTable {
  public static final int POSITION_MASK = BlockPool.BLOCK - 1;

  private final BindingAccess access = BindingAccess.get();
  private final SerialIndex bySerial = new SerialIndex();
  private final HashIndex byHash = new HashIndex();

  // Block 0 holds no object, so that none has the ID 0.
  private Object[][] blocks = Arrays.copyOf(new Object[][] {new Object[1]}, 8);
  private ClassBucket[] owners = new ClassBucket[blocks.length];
  private int blockCount = 1;

  /** Where {@link #put} goes: a cell of {@link #bySerial}, or the complement of a hash slot. */
  private int vacancy;

  /**
   * Finds most of the objects that have an ID, and leaves 0 for the rest. A large graph does not
   * fit the cache, and short loops of their own let the processor wait for many objects at once.
   *
   * <p>A {@code ReadAhead} calls this while the table changes. It may then miss an object, or
   * throw, but never gets a wrong ID: each is checked against the object that it was given to for
   * good.
   *
   * @return how many positions it has put in {@code missing}; of nulls only if they are not allowed
   */
  public int findMost(
      @Nullable Object[] objects,
      int count,
      int[] ids,
      int first,
      boolean allowsNull,
      int[] missing) {
    if (count == 0) {
      return 0;
    }
    int sample = 0;
    while (sample < count - 1 && objects[sample] == null) {
      sample++;
    }
    if (objects[sample] == null || objects[sample] instanceof SavedObject) {
      for (int i = 0; i < count; i++) {
        ids[first + i] = objects[i] instanceof SavedObject saved ? access.serialOf(saved) : 0;
      }
      bySerial.lookUp(ids, first, first + count);
    } else {
      for (int i = 0; i < count; i++) {
        Object object = objects[i];
        ids[first + i] = object == null ? 0 : HashIndex.hash(object);
      }
      byHash.lookUp(ids, first, first + count);
    }
    Object[][] all = blocks;
    int refusedId = allowsNull ? -1 : 0;
    int misses = 0;
    for (int i = 0; i < count; i++) {
      int id = ids[first + i];
      if (id == refusedId || all[id >>> BlockPool.BLOCK_BITS][id & POSITION_MASK] != objects[i]) {
        ids[first + i] = 0;
        missing[misses++] = i;
      }
    }
    return misses;
  }

  /** The object's ID, or 0 if it has none. */
  public int find(Object object) {
    int cell = object instanceof SavedObject saved ? bySerial.cell(access.serialOf(saved)) : -1;
    if (cell >= 0) {
      int id = bySerial.get(cell);
      if (id == 0 || objectWith(id) == object) {
        vacancy = cell;
        return id;
      }
    }
    int hash = HashIndex.hash(object);
    int slot = byHash.first(hash);
    while (byHash.get(slot) != 0 && objectWith(byHash.get(slot)) != object) {
      slot = byHash.next(slot, hash);
    }
    vacancy = ~slot;
    return byHash.get(slot);
  }

  /** Notes the ID of the object that {@link #find} has just not found. */
  public void put(Object object, int id) {
    if (vacancy >= 0) {
      bySerial.set(vacancy, id);
    } else {
      byHash.set(~vacancy, HashIndex.hash(object), id);
    }
  }

  private Object objectWith(int id) {
    return blocks[id >>> BlockPool.BLOCK_BITS][id & POSITION_MASK];
  }

  /** Gives a bucket a new block, and returns the block's number. */
  int addBlock(ClassBucket owner, Object[] block) {
    if (blockCount == blocks.length) {
      if (blockCount > ClassRange.MAX_OBJECTS >>> BlockPool.BLOCK_BITS) {
        throw new LimitException("a save holds at most " + ClassRange.MAX_OBJECTS + " objects");
      }
      blocks = Arrays.copyOf(blocks, 2 * blockCount);
      owners = Arrays.copyOf(owners, 2 * blockCount);
    }
    blocks[blockCount] = block;
    owners[blockCount] = owner;
    return blockCount++;
  }

  void replaceBlock(int number, Object[] block) {
    blocks[number] = block;
  }

  public Object[] block(int number) {
    return blocks[number];
  }

  public int blockCount() {
    return blockCount;
  }

  public ClassBucket bucketOf(int id) {
    return owners[id >>> BlockPool.BLOCK_BITS];
  }
}
