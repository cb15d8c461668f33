package dev.savegraph.internal.live;

import dev.savegraph.binding.Block;
import dev.savegraph.error.LimitException;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.concurrent.Uninterruptibly;
import dev.savegraph.internal.keys.PendingEntries;
import dev.savegraph.internal.memory.MemoryReserve;
import dev.savegraph.internal.memory.OutOfMemory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The saved fields of live objects, copied so that a failed load can put them back. The failure may
 * be a full heap, so putting back allocates nothing itself, and loops use no iterators. Only sets
 * and maps must make their entries anew, for which memory is set aside before anything changes.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // There is no memory to make it when it is due.
public final class FieldBackup {
  /** How long to go on trying while another thread takes the memory that was set aside. */
  private static final long PATIENCE_NANOS = 10_000_000_000L;

  private static final int PAUSE_MILLIS = 50;

  private static final String INCOMPLETE =
      "the load failed, and the heap then stayed too full to put back what the sets and maps of"
          + " the live objects held; load into them again before they are used or saved";

  /** Serves every backup until it is thrown, as making one for each would slow small loads. */
  private static volatile @Nullable LimitException unusedIncomplete;

  private final List<Fields> fields = new ArrayList<>();
  private final List<CollectionBackup> collections = new ArrayList<>();
  private @Nullable MemoryReserve reserve;
  private @Nullable LimitException incomplete;

  /** The fields that one class declares, for a block of objects. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Fields(FieldsCodec level, Object[] objects, Block values) {}

  FieldBackup() {}

  void add(FieldCopy copy) {
    Block values = BindingAccess.get().newBlock(copy.arrays, 0, copy.objects.length);
    fields.add(new Fields(copy.level, copy.objects, values));
    for (int field = 0; field < copy.arrays.length; field++) {
      if (copy.level.isLoadedInPlace(field)) {
        @Nullable Object[] filled = copy.level.filledInPlace(field, (Object[]) copy.arrays[field]);
        FlatItems held =
            filled == copy.arrays[field] ? copy.items(field) : new FlatItems(filled, filled.length);
        collections.add(new CollectionBackup(filled, held));
      }
    }
  }

  /** Sets aside what {@link #restore} needs. Call it before the first change to an object. */
  public void arm() {
    Uninterruptibly.prepare();
    long bytes = 0;
    for (CollectionBackup copies : collections) {
      bytes += copies.bytesToRefill();
    }
    LimitException made = unusedIncomplete;
    incomplete = made != null ? made : OutOfMemory.inAdvance(INCOMPLETE);
    unusedIncomplete = incomplete;
    reserve = new MemoryReserve(bytes);
  }

  /** Lets go of what {@link #arm} set aside. */
  public void disarm() {
    if (reserve != null) {
      reserve.release();
    }
  }

  /** Gives every object the saved fields that it had. */
  public void restore() {
    if (reserve == null || incomplete == null) {
      return; // It was never armed, so nothing has changed.
    }
    disarm();
    long start = System.nanoTime();
    while (!tryToRestore()) {
      if (System.nanoTime() - start > PATIENCE_NANOS) {
        unusedIncomplete = null;
        throw incomplete;
      }
      Uninterruptibly.pause(PAUSE_MILLIS);
    }
  }

  /** Collections come last, as the hashes of their keys may read any field. */
  private boolean tryToRestore() {
    try {
      for (int i = 0; i < fields.size(); i++) {
        Fields block = fields.get(i);
        block.level.restore(block.objects, block.values);
      }
      // A key's hash may read another collection, so those that lose keys are filled again.
      boolean anyFilled = true;
      for (int round = 0; anyFilled && round < PendingEntries.MAX_ROUNDS; round++) {
        anyFilled = false;
        for (int i = 0, count = collections.size(); i < count; i++) {
          anyFilled |= collections.get(round % 2 == 0 ? i : count - 1 - i).restore(round);
        }
      }
      return true;
    } catch (OutOfMemoryError e) {
      return false;
    }
  }
}
