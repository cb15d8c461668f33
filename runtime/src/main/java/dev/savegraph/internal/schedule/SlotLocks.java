package dev.savegraph.internal.schedule;

import dev.savegraph.internal.concurrent.Uninterruptibly;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Keeps the stores of one process out of each other's slots. A set of slots is taken all at once,
 * so nobody waits while holding some. To give it back allocates nothing.
 */
public final class SlotLocks {
  private final List<Set<String>> held = new ArrayList<>();

  public synchronized void lock(Set<String> slots) {
    boolean interrupted = false;
    try {
      while (!tryLock(slots)) {
        interrupted |= Uninterruptibly.on(this);
      }
    } finally {
      Uninterruptibly.restore(interrupted);
    }
  }

  public synchronized boolean tryLock(Set<String> slots) {
    for (Set<String> other : held) {
      if (!Collections.disjoint(other, slots)) {
        return false;
      }
    }
    return held.add(slots);
  }

  /** Gives slots back. The argument must be the very set that was locked. */
  @SuppressWarnings("ReferenceEquality")
  public synchronized void unlock(Set<String> slots) {
    for (int i = held.size() - 1; i >= 0; i--) {
      if (held.get(i) == slots) {
        held.remove(i);
      }
    }
    notifyAll();
  }
}
