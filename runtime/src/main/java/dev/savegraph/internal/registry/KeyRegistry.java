package dev.savegraph.internal.registry;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The live objects by their keys, and the callbacks that wait for one. Thread-safe. */
public final class KeyRegistry {
  private final Object lock = new Object();
  private final KeyIndex live = new KeyIndex();

  public final RegionIndex regions = new RegionIndex(lock, live);

  /** For each key that is waited for, a set of {@link Waiter}s. */
  private final KeyIndex waiters = new KeyIndex();

  /** Calls back now if an object of this class has the key, and else when one gets it. */
  public <T> Waiter<T> whenLive(
      Class<? extends T> type, Class<?> scope, Object key, Consumer<? super T> callback) {
    Waiter<T> waiter = new Waiter<>(type, scope, key, callback);
    Object target;
    synchronized (lock) {
      target = live.get(scope, key);
      if (!type.isInstance(target)) {
        Set<Waiter<?>> waiting = waitersFor(scope, key);
        waiting = waiting == null ? new LinkedHashSet<>() : waiting;
        waiters.table(scope, 0).put(key, waiting);
        waiting.add(waiter);
        return waiter;
      }
    }
    waiter.call(Objects.requireNonNull(target));
    return waiter;
  }

  /** Removes a key if it has this very object, and tells whether it had. */
  public boolean remove(Class<?> scope, Object key, Object object) {
    synchronized (lock) {
      boolean wasLive = live.remove(scope, key, object);
      regions.forget(scope, key);
      return wasLive;
    }
  }

  /** Removes the objects of a root, even those whose keys have changed since they were added. */
  public void purge(@Nullable Object root, List<KeyGroup> groups) {
    synchronized (lock) {
      live.purge(groups);
      regions.evict(root, groups);
    }
  }

  /** The number of live objects. */
  public int size() {
    synchronized (lock) {
      return live.size();
    }
  }

  public @Nullable Object get(Class<?> scope, Object key) {
    synchronized (lock) {
      return live.get(scope, key);
    }
  }

  /** For each key of a group, its live object or null. */
  public @Nullable Object[] getAll(KeyGroup group) {
    synchronized (lock) {
      return live.getAll(group);
    }
  }

  /** Removes and adds objects, all or nothing. Returns the callbacks for {@link #announce}. */
  public List<Runnable> update(List<KeyGroup> leaving, List<KeyGroup> coming) {
    synchronized (lock) {
      // All that needs memory comes before the change, or is undone with it.
      List<Arrival> due = new ArrayList<>();
      boolean anyWaits = waiters.size() > 0;
      for (int g = 0; anyWaits && g < coming.size(); g++) {
        KeyGroup group = coming.get(g);
        for (int i = 0; i < group.size(); i++) {
          findWaiters(group.scope(), group.keys()[i], group.objects()[i], due);
        }
      }
      List<Runnable> callbacks = new ArrayList<>(due);
      live.update(leaving, coming);
      regions.forget(leaving);
      for (int i = 0; i < due.size(); i++) {
        due.get(i).waiter.cancel();
      }
      return callbacks;
    }
  }

  /**
   * Runs the callbacks of {@link #update}. What they throw goes to the thread's handler, since a
   * caller that got it would take the load for failed, though all its keys are live.
   */
  public static void announce(List<Runnable> callbacks) {
    // An iterator would need memory.
    for (int i = 0; i < callbacks.size(); i++) {
      try {
        callbacks.get(i).run();
      } catch (RuntimeException | OutOfMemoryError e) {
        report(e);
      }
    }
  }

  private static void report(Throwable failure) {
    try {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    } catch (OutOfMemoryError e) {
      // There is no room even to print it, and the other callbacks are still due.
    }
  }

  private void findWaiters(Class<?> scope, Object key, Object target, List<Arrival> due) {
    Set<Waiter<?>> waiting = waitersFor(scope, key);
    if (waiting != null) {
      for (Waiter<?> waiter : waiting) {
        if (waiter.type.isInstance(target)) {
          due.add(new Arrival(waiter, target));
        }
      }
    }
  }

  @SuppressWarnings("unchecked") // Only whenLive puts values there.
  private @Nullable Set<Waiter<?>> waitersFor(Class<?> scope, Object key) {
    return (Set<Waiter<?>>) waiters.get(scope, key);
  }

  private record Arrival(Waiter<?> waiter, Object target) implements Runnable {
    @Override
    public void run() {
      waiter.call(target);
    }
  }

  /** A callback that waits for the object with one key. */
  public final class Waiter<T> {
    private final Class<? extends T> type;
    private final Class<?> scope;
    private final Object key;
    private final Consumer<? super T> callback;

    private Waiter(
        Class<? extends T> type, Class<?> scope, Object key, Consumer<? super T> callback) {
      this.type = type;
      this.scope = scope;
      this.key = key;
      this.callback = callback;
    }

    private void call(Object target) {
      callback.accept(type.cast(target));
    }

    /** Forgets the callback. It allocates nothing. */
    public void cancel() {
      synchronized (lock) {
        Set<Waiter<?>> waiting = waitersFor(scope, key);
        if (waiting != null && waiting.remove(this) && waiting.isEmpty()) {
          waiters.remove(scope, key, waiting);
        }
      }
    }
  }
}
