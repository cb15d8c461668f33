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
 * <p>A generated object is marked with its ID. Only one table at a time may use the marks, so the
 * tables of other walks at that time, and all other objects, go by identity hashes.
 */
public final class IdTable {
  public static final int POSITION_MASK = BlockPool.BLOCK - 1;

  private static boolean areMarksTaken;

  private final BindingAccess access = BindingAccess.get();

  private final boolean usesMarks;

  /** Made at the first need, unless the caller supplies an empty one before that. */
  public @Nullable HashIndex byHash;

  // Block 0 holds no object, so that none has the ID 0.
  private Object[][] blocks = new Object[16][];
  private ClassBucket[] owners = new ClassBucket[blocks.length];
  private int blockCount = 1;

  /** The slot of {@link #byHash} at which the last search ended. */
  private int vacancy;

  /** {@code usesMarks} needs {@link #takeMarks} to have succeeded. */
  public IdTable(boolean usesMarks) {
    this.usesMarks = usesMarks;
    blocks[0] = new Object[1];
  }

  /**
   * Tells whether the caller may use the marks until {@link #releaseMarks}. If it fills several
   * tables with them, each object is found only in the last that took it in.
   */
  public static synchronized boolean takeMarks() {
    boolean wereFree = !areMarksTaken;
    areMarksTaken = true;
    return wereFree;
  }

  public static synchronized void releaseMarks() {
    areMarksTaken = false;
  }

  /**
   * Finds most of the objects that have an ID, and leaves 0 for the rest. A large graph does not
   * fit the cache, and short loops of their own let the processor wait for many objects at once.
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
    if (objects[sample] == null || (usesMarks && objects[sample] instanceof SavedObject)) {
      for (int i = 0; i < count; i++) {
        ids[first + i] = usesMarks && objects[i] instanceof SavedObject saved ? marked(saved) : 0;
      }
    } else {
      for (int i = 0; i < count; i++) {
        Object object = objects[i];
        ids[first + i] = object == null ? 0 : HashIndex.hash(object);
      }
      byHash().lookUp(ids, first, first + count);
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
    return usesMarks && object instanceof SavedObject saved ? marked(saved) : hashed(object);
  }

  /** A mark may be left from any earlier walk, or copied with a clone. */
  private int marked(SavedObject object) {
    int id = access.markOf(object);
    int number = id >>> BlockPool.BLOCK_BITS;
    Object[] block = number < blocks.length ? blocks[number] : null;
    int position = id & POSITION_MASK;
    return block != null && position < block.length && block[position] == object ? id : 0;
  }

  private int hashed(Object object) {
    HashIndex index = byHash();
    int hash = HashIndex.hash(object);
    int slot = index.first(hash);
    while (index.get(slot) != 0 && objectWith(index.get(slot)) != object) {
      slot = index.next(slot, hash);
    }
    vacancy = slot;
    return index.get(slot);
  }

  private HashIndex byHash() {
    if (byHash == null) {
      byHash = new HashIndex();
    }
    return byHash;
  }

  /** Notes the ID of the object that {@link #find} has just not found. */
  public void put(Object object, int id) {
    if (usesMarks && object instanceof SavedObject saved) {
      access.mark(saved, id);
    } else {
      byHash().set(vacancy, HashIndex.hash(object), id);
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
