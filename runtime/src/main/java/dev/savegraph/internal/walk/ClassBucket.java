package dev.savegraph.internal.walk;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.LoopPlan;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.loop.LoopColumns;
import dev.savegraph.internal.validate.BoxDepths;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects of exactly one class that a walk has met, and the columns of those that it has read.
 * The objects lie in blocks of the {@link IdTable}.
 */
public final class ClassBucket {
  private static final int FIRST_BLOCK = 8;

  public final ClassModel model;

  /** The columns that each class of the lineage declares, the topmost first. */
  public final TableColumn[] levels;

  /** The same for generated loops; null for each level that the codecs write. */
  public final @Nullable LoopColumns[] loops;

  /** A Java class whose objects all belong here. */
  public @Nullable Class<?> javaClass;

  public int count;
  public int captured;
  boolean isQueued;
  boolean isFull;

  /** The size of the first block: what it came to in the save before, if there was one. */
  private int firstBlockSize = FIRST_BLOCK;

  private final Object[] noObjects = new Object[0];
  private int[] blockNumbers = new int[1];
  private Object[] lastBlock = noObjects;
  private int lastBlockId;
  private int quickUntil;

  /** For a box class, how deep each box lies in others. */
  private byte[] depths = new byte[0];

  public ClassBucket(ClassModel model) {
    this.model = model;
    levels = model.newColumns();
    loops = new LoopColumns[levels.length];
    bindLoops();
  }

  /** Must run again once any column within {@link #levels} has been replaced. */
  public void bindLoops() {
    for (int i = 0; i < levels.length; i++) {
      LoopPlan plan = model.levels[i].loops;
      loops[i] = plan == null ? null : new LoopColumns(model.levels[i], plan, levels[i]);
    }
  }

  /** Tells the columns of {@link #loops} how many rows they have. */
  public void settle() {
    for (LoopColumns columns : loops) {
      if (columns != null) {
        columns.settle();
      }
    }
  }

  /** Makes this ready for another save, which gets its arrays. */
  public void clear() {
    firstBlockSize = Math.max(1, Math.min(BlockPool.BLOCK, count));
    count = 0;
    captured = 0;
    for (int i = 0; i < levels.length; i++) {
      LoopColumns columns = loops[i];
      if (columns == null) {
        levels[i].setRows(0);
      } else {
        columns.rows = 0;
      }
    }
  }

  /** Takes in an object and returns its provisional ID. */
  public int add(Object object, IdTable ids) {
    int position = count & IdTable.POSITION_MASK;
    if (position == 0 || position == lastBlock.length) {
      makeRoom(position, ids);
    }
    lastBlock[position] = object;
    count++;
    return lastBlockId + position;
  }

  /**
   * Whether the next object needs no more than {@link #addQuickly}: its block has room, and the
   * work list has nothing to learn from it.
   */
  public boolean isQuick() {
    return count < quickUntil;
  }

  public int addQuickly(Object object) {
    int position = count++ & IdTable.POSITION_MASK;
    lastBlock[position] = object;
    return lastBlockId + position;
  }

  /** For the work list, which wants to hear when {@code most} objects wait, or always for 0. */
  void beQuickBelow(int most) {
    int blockEnd = ((count - 1) & ~IdTable.POSITION_MASK) + lastBlock.length;
    quickUntil =
        most == 0 || model.isBox ? 0 : (int) Math.min(blockEnd, (long) captured + most - 1);
  }

  /** Notes the depth of the box that is added next. */
  public void noteDepth(int depth) {
    if (count == depths.length) {
      depths = Arrays.copyOf(depths, Math.max(FIRST_BLOCK, 2 * count));
    }
    depths[count] = (byte) depth;
  }

  public int depth(int row) {
    return depths[row];
  }

  /** How many of the next boxes to read lie equally deep. It refuses lists that hold themselves. */
  public int boxesOfOneDepth(int most) {
    if (depth(captured) > Boxes.MAX_NESTING) {
      throw BoxDepths.tooDeep(levels[0].children()[0], captured);
    }
    int same = 1;
    while (same < most && depth(captured + same) == depth(captured)) {
      same++;
    }
    return same;
  }

  public int idOfRow(int row) {
    return blockOfRow(row) << BlockPool.BLOCK_BITS | (row & IdTable.POSITION_MASK);
  }

  public int blockOfRow(int row) {
    return blockNumbers[row >>> BlockPool.BLOCK_BITS];
  }

  /** Lets go of the objects, so that what remains shares nothing with them. */
  public void forgetObjects() {
    lastBlock = noObjects;
  }

  private void makeRoom(int position, IdTable ids) {
    int index = count >>> BlockPool.BLOCK_BITS;
    if (position > 0) {
      lastBlock = Arrays.copyOf(lastBlock, Math.min(BlockPool.BLOCK, 8 * position));
      ids.replaceBlock(blockNumbers[index], lastBlock);
      return;
    }
    if (index == blockNumbers.length) {
      blockNumbers = Arrays.copyOf(blockNumbers, 4 * index);
    }
    lastBlock = new Object[index == 0 ? firstBlockSize : BlockPool.BLOCK];
    blockNumbers[index] = ids.addBlock(this, lastBlock);
    lastBlockId = blockNumbers[index] << BlockPool.BLOCK_BITS;
  }
}
