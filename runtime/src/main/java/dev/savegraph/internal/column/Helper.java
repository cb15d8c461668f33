package dev.savegraph.internal.column;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A second thread for a part of one large save or load. It runs none of the application's code, and
 * nothing depends on it: what it fails to do, or does not get to, the caller's thread does.
 */
public abstract class Helper {
  /** Waking a thread costs as much as some thousands of values do. */
  private static final int WORTHWHILE_VALUES = 5_000;

  private boolean isWanted;
  private boolean isHelping;

  /** Whether a job of so many values repays a second thread. */
  public static boolean pays(long values) {
    return values >= WORTHWHILE_VALUES && Threads.SPARE_CORES > 0;
  }

  /** Runs on the second thread. Whatever it throws only ends its help. */
  protected abstract void help();

  /** Asks for a thread, which may never come. */
  @SuppressWarnings("EmptyCatch")
  protected final void start() {
    isWanted = true;
    try {
      Threads.POOL.execute(
          new Runnable() {
            @Override
            public void run() {
              helpIfWanted();
            }
          });
    } catch (RejectedExecutionException | SecurityException | OutOfMemoryError e) {
      // Other saves have the spare cores, or the system has no thread to give.
    }
  }

  /** Waits for {@link #help} to end, if it has begun. An interrupt stays pending. */
  protected final synchronized void join() {
    isWanted = false;
    boolean interrupted = false;
    while (isHelping) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @SuppressWarnings("EmptyCatch")
  private void helpIfWanted() {
    synchronized (this) {
      if (!isWanted) {
        return;
      }
      isHelping = true;
    }
    try {
      help();
    } catch (RuntimeException | Error e) {
      // The caller's thread does the same work again, and reports the fault if it is real.
    } finally {
      synchronized (this) {
        isHelping = false;
        notifyAll();
      }
    }
  }

  /** Daemon threads that end after an idle second. Small saves never load this class. */
  private static final class Threads implements ThreadFactory {
    static final int SPARE_CORES =
        Boolean.getBoolean("savegraph.singleThreaded")
            ? 0
            : Runtime.getRuntime().availableProcessors() - 1;

    /** One more than the spare cores, as a thread that has just helped is not yet idle. */
    static final Executor POOL =
        new ThreadPoolExecutor(
            0, SPARE_CORES + 1, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), new Threads());

    @Override
    public Thread newThread(Runnable task) {
      Thread thread = new Thread(task, "savegraph-helper");
      thread.setDaemon(true);
      return thread;
    }
  }
}
