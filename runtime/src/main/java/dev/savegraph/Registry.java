package dev.savegraph;

import dev.savegraph.internal.live.KeyIndex;
import dev.savegraph.internal.codec.Bindings;
import dev.savegraph.internal.live.KeyGroup;
import dev.savegraph.internal.live.LiveObjects;
import dev.savegraph.internal.memory.OutOfMemory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The live objects that have keys: where cross references and links find their targets. A format
 * {@link SaveFormat#withRegistry with a registry} adds the objects that it loads. An object stays
 * until it is removed or evicted, and its key must not change meanwhile.
 *
 * <p>It is thread-safe. The objects of a load appear all at once, after their hooks, and no code of
 * the application runs under its lock. It does not guard the objects themselves.
 */
public final class Registry {
  /** A callback that waits for the target of a link. */
  public interface Subscription {
    /** Forgets the callback, unless its target has arrived already. */
    void cancel();
  }

  private final Bindings bindings;
  private final Object lock = new Object();
  private final KeyIndex live = new KeyIndex();
  private final Map<Link<?>, Set<Waiter<?>>> waiters = new LinkedHashMap<>();

  /** An empty registry, which reads objects as {@code format} does, with its adapters. */
  public Registry(SaveFormat format) {
    bindings = format.bindings();
  }

  /** The target of a link; null while no object of the link's class has its key. */
  public <T> @Nullable T find(Link<T> link) {
    return link.cast(get(link.scope(), link.key()));
  }

  public <T> @Nullable T find(Class<T> type, long key) {
    return find(Link.of(bindings, type, key));
  }

  public <T> @Nullable T find(Class<T> type, String key) {
    return find(Link.of(bindings, type, key));
  }

  /**
   * Calls back once with the target of a link: now if it is live, and otherwise on the thread that
   * loads or adds it, when that has succeeded. An exception from such a later call goes to the
   * thread's uncaught exception handler, as it can no longer fail the load.
   */
  public <T> Subscription whenLive(Link<T> link, Consumer<? super T> callback) {
    Waiter<T> waiter = new Waiter<>(link, Objects.requireNonNull(callback, "callback"));
    T target;
    synchronized (lock) {
      target = find(link);
      if (target == null) {
        waiters.computeIfAbsent(link, unused -> new LinkedHashSet<>()).add(waiter);
      }
    }
    if (target != null) {
      callback.accept(target);
    }
    return waiter;
  }

  /**
   * Adds one object that has a key.
   *
   * @throws dev.savegraph.error.InvalidGraphException if another live object has that key
   */
  public void add(Object object) {
    try {
      OutOfMemory.prepare();
      announce(update(List.of(), List.of(alone(object))));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * Adds all keyed objects that a root, or a {@link SaveData}, holds by plain references; or, if
   * one of their keys belongs to another object, none.
   */
  public void addAll(Object root) {
    try {
      OutOfMemory.prepare();
      announce(update(List.of(), LiveObjects.keysOf(bindings, SaveData.of(root).roots())));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Removes one object, and tells whether it was here. */
  public boolean remove(Object object) {
    try {
      OutOfMemory.prepare();
      KeyGroup group = alone(object);
      synchronized (lock) {
        return live.remove(group.scope(), group.keys()[0], object);
      }
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * Removes all keyed objects that a root, or a {@link SaveData}, holds by plain references. It
   * neither saves nor changes them, and links to them stay as they are.
   */
  public void evict(Object root) {
    try {
      OutOfMemory.prepare();
      List<KeyGroup> held = LiveObjects.keysOf(bindings, SaveData.of(root).roots());
      synchronized (lock) {
        live.purge(held);
      }
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** The number of live objects. */
  public int size() {
    synchronized (lock) {
      return live.size();
    }
  }

  @Nullable Object get(Class<?> scope, Object key) {
    synchronized (lock) {
      return live.get(scope, key);
    }
  }

  /** For each key of a group, its live object or null. */
  @Nullable Object[] getAll(KeyGroup group) {
    synchronized (lock) {
      return live.getAll(group);
    }
  }

  /** Removes and adds objects, all or nothing. Returns the callbacks for {@link #announce}. */
  List<Runnable> update(List<KeyGroup> leaving, List<KeyGroup> coming) {
    synchronized (lock) {
      // All that needs memory comes before the change, or is undone with it.
      List<Arrival> due = new ArrayList<>();
      for (int g = 0; g < coming.size() && !waiters.isEmpty(); g++) {
        KeyGroup group = coming.get(g);
        for (int i = 0; i < group.size(); i++) {
          findWaiters(group.scope(), group.keys()[i], group.objects()[i], due);
        }
      }
      List<Runnable> callbacks = new ArrayList<>(due);
      live.update(leaving, coming);
      for (int i = 0; i < due.size(); i++) {
        due.get(i).waiter.cancel();
      }
      return callbacks;
    }
  }

  /** A caller that got an exception would take the load for failed, with all its keys live. */
  static void announce(List<Runnable> callbacks) {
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
    Set<Waiter<?>> waiting = waiters.get(new Link<>(scope, scope, key));
    if (waiting != null) {
      for (Waiter<?> waiter : waiting) {
        if (waiter.link.cast(target) != null) {
          due.add(new Arrival(waiter, target));
        }
      }
    }
  }

  private KeyGroup alone(Object object) {
    Link<Object> link = Link.to(bindings, object);
    return new KeyGroup(link.scope(), new Object[] {link.key()}, new Object[] {object});
  }

  private record Arrival(Waiter<?> waiter, Object target) implements Runnable {
    @Override
    public void run() {
      waiter.call(target);
    }
  }

  private final class Waiter<T> implements Subscription {
    private final Link<T> link;
    private final Consumer<? super T> callback;

    Waiter(Link<T> link, Consumer<? super T> callback) {
      this.link = link;
      this.callback = callback;
    }

    void call(Object found) {
      callback.accept(Objects.requireNonNull(link.cast(found)));
    }

    @Override
    public void cancel() {
      synchronized (lock) {
        Set<Waiter<?>> waiting = waiters.get(link);
        if (waiting != null && waiting.remove(this) && waiting.isEmpty()) {
          waiters.remove(link);
        }
      }
    }
  }
}
