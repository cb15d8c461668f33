package dev.savegraph.internal.schedule;

import dev.savegraph.error.SaveException;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One background write of some slots. As its own future, it knows whether anybody has asked how it
 * ended.
 */
final class Autosave extends CompletableFuture<Void> {
  final Set<String> slots;

  /**
   * The states that were asked for, oldest first. A snapshot shows some faults only when it is
   * written, so the state before the newest is held until then.
   */
  private final List<PendingSave> saves = new ArrayList<>();

  /** Held while saves are taken out of the list. One can be added meanwhile. */
  private final Object removal = new Object();

  private volatile @Nullable Throwable failure;
  private volatile boolean asked;

  Autosave(Set<String> slots) {
    this.slots = new TreeSet<>(slots);
  }

  /** Adds a newer state. The schedule does so only until the write starts. */
  void add(PendingSave newer) {
    synchronized (saves) {
      saves.add(newer);
    }
  }

  /** Leaves the newest state, and of those before it the latest that is valid. */
  void dropSuperseded() {
    synchronized (removal) {
      while (count() > 2) {
        PendingSave second = remove(1);
        if (isValid(second)) {
          synchronized (saves) {
            saves.set(0, second);
          }
        }
      }
    }
  }

  /** Never throws. It keeps a failure for {@link #publish}, and prints it while an exit waits. */
  void run() {
    try {
      writeNewestValid();
    } catch (Throwable e) {
      fail(e);
    }
    try {
      if (unnoticedFailure() != null) {
        // Not a logger: java.util.logging drops its handlers as soon as the JVM starts to exit.
        System.err.println("savegraph: " + describeFailure());
      }
    } catch (OutOfMemoryError e) {
      // The future and the next flush still report the failure.
    }
  }

  /** Completes the future, which runs the application's callbacks. False if memory is lacking. */
  boolean publish() {
    Throwable cause = failure;
    try {
      if (cause == null) {
        complete(null);
      } else {
        completeExceptionally(cause);
      }
      return true;
    } catch (OutOfMemoryError e) {
      return false;
    }
  }

  /** The failure, unless there is none or the application has taken note of it. */
  @Nullable Throwable unnoticedFailure() {
    return asked ? null : failure;
  }

  String describeFailure() {
    String noun = slots.size() == 1 ? "slot " : "slots ";
    return "the autosave to the " + noun + Quoting.names(slots) + " failed: " + failure;
  }

  private void writeNewestValid() throws IOException {
    PendingSave save = null;
    Map<String, byte[]> contents = null;
    synchronized (removal) {
      while (count() > 0) {
        PendingSave each = remove(count() - 1);
        try {
          if (contents == null) {
            save = each;
            contents = each.toBytes();
          }
        } catch (Throwable e) {
          fail(e);
        }
        // The snapshots are let go before the slow part.
        each.snapshots().clear();
      }
    }
    if (save != null && contents != null) {
      save.writer().write(contents);
    }
  }

  /** The first failure counts, which is that of the newest state. */
  private void fail(Throwable cause) {
    try {
      if (failure == null) {
        failure = cause;
        failure = cause instanceof Error ? OutOfMemory.translate(cause) : cause;
      }
    } catch (Error other) {
      // It has nothing to do with memory, and stays as it is.
    }
  }

  private static boolean isValid(PendingSave save) {
    try {
      save.toBytes();
      return true;
    } catch (SaveException | OutOfMemoryError e) {
      return false;
    }
  }

  private int count() {
    synchronized (saves) {
      return saves.size();
    }
  }

  private PendingSave remove(int index) {
    synchronized (saves) {
      return saves.remove(index);
    }
  }

  /** A write cannot be called off. */
  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return false;
  }

  @Override
  public Void get() throws InterruptedException, ExecutionException {
    boolean before = ask();
    try {
      return super.get();
    } catch (InterruptedException e) {
      asked = before;
      throw e;
    }
  }

  @Override
  public Void get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    boolean before = ask();
    try {
      return super.get(timeout, unit);
    } catch (InterruptedException | TimeoutException e) {
      asked = before;
      throw e;
    }
  }

  @Override
  public Void join() {
    ask();
    return super.join();
  }

  @Override
  public CompletableFuture<Void> exceptionally(Function<Throwable, ? extends Void> action) {
    ask();
    return super.exceptionally(action);
  }

  @Override
  public CompletableFuture<Void> whenComplete(BiConsumer<? super Void, ? super Throwable> action) {
    ask();
    return super.whenComplete(action);
  }

  @Override
  public CompletableFuture<Void> whenCompleteAsync(
      BiConsumer<? super Void, ? super Throwable> action) {
    ask();
    return super.whenCompleteAsync(action);
  }

  @Override
  public CompletableFuture<Void> whenCompleteAsync(
      BiConsumer<? super Void, ? super Throwable> action, Executor executor) {
    ask();
    return super.whenCompleteAsync(action, executor);
  }

  @Override
  public <U> CompletableFuture<U> handle(BiFunction<? super Void, Throwable, ? extends U> action) {
    ask();
    return super.handle(action);
  }

  @Override
  public <U> CompletableFuture<U> handleAsync(
      BiFunction<? super Void, Throwable, ? extends U> action) {
    ask();
    return super.handleAsync(action);
  }

  @Override
  public <U> CompletableFuture<U> handleAsync(
      BiFunction<? super Void, Throwable, ? extends U> action, Executor executor) {
    ask();
    return super.handleAsync(action, executor);
  }

  private boolean ask() {
    boolean before = asked;
    asked = true;
    return before;
  }
}
