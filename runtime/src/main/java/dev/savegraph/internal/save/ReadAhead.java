package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.concurrent.SecondThread;
import dev.savegraph.internal.walk.ClassBucket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads blocks of objects on a second thread before the walk of a large save gets to them. A save
 * mostly waits for memory, and two cores can wait at once. Each block becomes a {@link
 * ReadAheadBlock}, or draft. The walk never waits for a draft: it takes one that is ready, and else
 * reads the objects itself.
 */
final class ReadAhead extends SecondThread {
  /** A block is offered only while so many objects wait, or the walk would get there first. */
  static final int LEAD = 3 * BlockPool.BLOCK;

  /** Drafts that are further ahead would leave the cache, and burden the collector, unused. */
  private static final int HORIZON = 32 * BlockPool.BLOCK;

  private static final int VALUES_PER_BLOCK = 4 * BlockPool.BLOCK;

  private final Capture walk;
  private final IdentityHashMap<ClassBucket, Offers> byBucket = new IdentityHashMap<>();

  /** The classes that have a block for the second thread. Guarded by this. */
  private final List<Offers> open = new ArrayList<>();

  private long offeredValues;
  private boolean isStarted;
  private boolean isDismissed;
  private boolean isIdle;

  /** The offered blocks of one class, in order. */
  private static final class Offers {
    final ArrayDeque<ReadAheadBlock> forWalk = new ArrayDeque<>();
    final ArrayDeque<ReadAheadBlock> forReader = new ArrayDeque<>();

    float progress() {
      ReadAheadBlock first = forReader.element();
      return (float) first.row / first.bucket.count;
    }
  }

  ReadAhead(Capture walk) {
    this.walk = walk;
  }

  void offer(ReadAheadBlock draft) {
    offeredValues += VALUES_PER_BLOCK;
    if (!isStarted) {
      isStarted = pays(offeredValues);
      if (!isStarted) {
        return;
      }
      start();
    }
    Offers offers = byBucket.get(draft.bucket);
    if (offers == null) {
      offers = new Offers();
      byBucket.put(draft.bucket, offers);
    }
    offers.forWalk.add(draft);
    synchronized (this) {
      if (offers.forReader.isEmpty()) {
        open.add(offers);
      }
      offers.forReader.add(draft);
      if (isIdle && isNear(draft)) {
        notifyAll();
      }
    }
  }

  /** Captures the block from this row if its draft is ready, and tells whether it was. */
  boolean adopt(ClassBucket bucket, int row) {
    Offers offers = byBucket.get(bucket);
    ReadAheadBlock next = offers == null ? null : offers.forWalk.peek();
    if (offers == null || next == null || next.row != row) {
      return false;
    }
    if (row % (HORIZON / 4) == 0) {
      synchronized (this) {
        notifyAll(); // The horizon has moved.
      }
    }
    return offers.forWalk.remove().adopt(walk);
  }

  private static boolean isNear(ReadAheadBlock draft) {
    return draft.row - draft.bucket.captured <= HORIZON;
  }

  /**
   * Ends the second thread without waiting for it. It only reads, and the draft that it may be
   * making is dropped. Waiting could be for ever: in newer JDKs, reflection on another thread waits
   * for the static initialiser of the object's class, and the caller may be saving from within
   * that.
   */
  synchronized void dismiss() {
    isDismissed = true;
    notifyAll();
  }

  @Override
  protected void help() {
    Capture reader = new Capture(walk);
    for (ReadAheadBlock draft = next(); draft != null; draft = next()) {
      draft.make(reader);
      afterPart();
    }
  }

  private synchronized @Nullable ReadAheadBlock next() {
    int behind = furthestBehind();
    for (; behind < 0 && !isDismissed; behind = furthestBehind()) {
      isIdle = true;
      try {
        wait();
      } catch (InterruptedException e) {
        return null;
      }
      isIdle = false;
    }
    if (isDismissed) {
      return null;
    }
    ArrayDeque<ReadAheadBlock> blocks = open.get(behind).forReader;
    if (blocks.size() == 1) {
      open.remove(behind);
    }
    return blocks.remove();
  }

  /**
   * Going by the class that is furthest behind keeps long lists in step, as in {@code WorkList}.
   */
  private int furthestBehind() {
    int behind = -1;
    for (int i = 0; i < open.size(); i++) {
      Offers offers = open.get(i);
      if (isNear(offers.forReader.element())
          && (behind < 0 || offers.progress() < open.get(behind).progress())) {
        behind = i;
      }
    }
    return behind;
  }
}
