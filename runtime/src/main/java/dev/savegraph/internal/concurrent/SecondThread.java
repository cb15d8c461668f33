package dev.savegraph.internal.concurrent;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A second thread for a part of one large save or load. It runs none of the application's code, and
 * nothing depends on it: what it fails to do, or does not get to, the caller's thread does.
 */
public abstract class SecondThread {
  /** Where second threads come from. Tests put their own in place, to force each outcome. */
  public interface Threads extends Executor {
    /** Runs on the second thread after each part of its work. Throwing here ends its help. */
    default void afterPart(SecondThread helper) {}
  }

  /** Waking a thread costs as much as some thousands of values do. */
  private static final int WORTHWHILE_VALUES = 5_000;

  // No static initialiser makes these: one that runs out of memory ruins its class for good.
  private static volatile @Nullable Pool pool;
  private static volatile @Nullable ThreadLocal<@Nullable Threads> injected;

  private @Nullable Threads threads;
  private boolean isWanted;
  private boolean isHelping;

  /** Gives the saves and loads of the calling thread these threads; or, for null, the usual. */
  public static synchronized void inject(@Nullable Threads replacement) {
    ThreadLocal<@Nullable Threads> local = injected == null ? new ThreadLocal<>() : injected;
    local.set(replacement);
    injected = local;
  }

  /** Whether a job of so many values repays a second thread. */
  public static boolean pays(long values) {
    return values >= WORTHWHILE_VALUES && available() != null;
  }

  /** Runs on the second thread. Whatever it throws only ends its help. */
  protected abstract void help();

  /** Asks for a thread, which may never come. */
  @SuppressWarnings("EmptyCatch")
  protected final void start() {
    Uninterruptibly.prepare();
    isWanted = true;
    try {
      threads = available();
      if (threads != null) {
        threads.execute(
            new Runnable() {
              @Override
              public void run() {
                helpIfWanted();
              }
            });
      }
    } catch (RuntimeException | Error e) {
      // Other saves have the spare cores, or the system has no thread or no memory to give.
    }
  }

  /** {@link #help} calls this after each part of its work. */
  protected final void afterPart() {
    if (threads != null) {
      threads.afterPart(this);
    }
  }

  /**
   * Waits for {@link #help} to end, if it has begun. An interrupt stays pending. This is only for
   * help that cannot need a class of the application to be initialised, since the caller may be in
   * that class's initialiser, and the JVM would then have each thread wait for the other.
   */
  protected final synchronized void join() {
    isWanted = false;
    boolean interrupted = false;
    while (isHelping) {
      interrupted |= Uninterruptibly.on(this);
    }
    Uninterruptibly.restore(interrupted);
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

  private static @Nullable Threads available() {
    ThreadLocal<@Nullable Threads> local = injected;
    Threads replacement = local == null ? null : local.get();
    if (replacement != null) {
      return replacement;
    }
    Pool known = pool != null ? pool : makePool();
    return known.spareCores > 0 ? known : null;
  }

  private static synchronized Pool makePool() {
    if (pool == null) {
      pool = new Pool();
    }
    return pool;
  }

  /** Daemon threads that end after an idle second. Small saves never load this class. */
  private static final class Pool
      implements Threads, ThreadFactory, Thread.UncaughtExceptionHandler {
    final int spareCores =
        Boolean.getBoolean("savegraph.singleThreaded")
            ? 0
            : Runtime.getRuntime().availableProcessors() - 1;

    private @Nullable Executor executor;

    @Override
    public void execute(Runnable task) {
      executor().execute(task);
    }

    private synchronized Executor executor() {
      if (executor == null) {
        // One more than the spare cores, as a thread that has just helped is not yet idle.
        executor =
            new ThreadPoolExecutor(
                0, spareCores + 1, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), this);
      }
      return executor;
    }

    @Override
    public Thread newThread(Runnable task) {
      Thread thread = new Thread(task, "savegraph-helper");
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler(this);
      return thread;
    }

    /** An idle thread may run out of memory as it waits for work, which harms nobody. */
    @Override
    public void uncaughtException(Thread thread, Throwable failure) {}
  }
}
