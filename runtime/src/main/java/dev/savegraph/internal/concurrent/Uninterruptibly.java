package dev.savegraph.internal.concurrent;

/** Waits that an interrupt does not end for good, since programs save while they shut down. */
public final class Uninterruptibly {
  private Uninterruptibly() {}

  /** Loads this class, for a caller that may have to wait when the heap is too full for that. */
  public static void prepare() {}

  /** Waits on a monitor that the caller holds, and tells whether that took an interrupt. */
  @SuppressWarnings("WaitNotInLoop") // The callers have the loops.
  public static boolean on(Object monitor) {
    try {
      monitor.wait();
      return false;
    } catch (InterruptedException | OutOfMemoryError e) {
      // The error is what an interrupt gives when there is no room for its exception.
      return true;
    }
  }

  /** Sleeps, and leaves an interrupt pending. */
  public static void pause(int millis) {
    boolean interrupted = Thread.interrupted();
    try {
      Thread.sleep(millis);
    } catch (InterruptedException | OutOfMemoryError e) {
      interrupted |= e instanceof InterruptedException;
    }
    restore(interrupted);
  }

  /** Makes an interrupt pending again that a wait has taken. */
  public static void restore(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
