package dev.savegraph;

import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.live.LiveObjects;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.registry.KeyRegistry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  final ClassModels bindings;
  final KeyRegistry keys = new KeyRegistry();

  /** An empty registry, which reads objects as {@code format} does, with its adapters. */
  public Registry(SaveFormat format) {
    bindings = format.bindings;
  }

  /** The target of a link; null while no object of the link's class has its key. */
  public <T> @Nullable T find(Link<T> link) {
    return link.cast(keys.get(link.scope(), link.key()));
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
    Objects.requireNonNull(callback, "callback");
    // The subscription is made first: once the callback waits, nothing may fail for want of memory.
    Cancellation subscription = new Cancellation();
    subscription.waiter = keys.<T>whenLive(link.type(), link.scope(), link.key(), callback);
    return subscription;
  }

  /**
   * Adds one object that has a key.
   *
   * @throws dev.savegraph.error.InvalidGraphException if another live object has that key
   */
  public void add(Object object) {
    try {
      OutOfMemory.prepare();
      KeyRegistry.announce(keys.update(List.of(), List.of(alone(object))));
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
      Map<String, @Nullable Object> roots = SaveData.of(root).roots();
      List<KeyGroup> groups = LiveObjects.keysOf(bindings, roots);
      List<Runnable> callbacks = keys.update(List.of(), groups);
      keys.regions.claim(roots.get(SaveData.MAIN), groups);
      KeyRegistry.announce(callbacks);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Removes one object, and tells whether it was here. */
  public boolean remove(Object object) {
    try {
      OutOfMemory.prepare();
      KeyGroup group = alone(object);
      return keys.remove(group.scope(), group.keys()[0], object);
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
      Map<String, @Nullable Object> roots = SaveData.of(root).roots();
      keys.purge(roots.get(SaveData.MAIN), LiveObjects.keysOf(bindings, roots));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** The number of live objects. */
  public int size() {
    return keys.size();
  }

  private KeyGroup alone(Object object) {
    Link<Object> link = Link.to(bindings, object);
    return new KeyGroup(link.scope(), new Object[] {link.key()}, new Object[] {object});
  }

  private static final class Cancellation implements Subscription {
    private volatile KeyRegistry.@Nullable Waiter<?> waiter;

    @Override
    public void cancel() {
      Objects.requireNonNull(waiter).cancel();
    }
  }
}
