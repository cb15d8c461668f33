package dev.savegraph.binding;

import dev.savegraph.error.BindingException;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the attachment of one class for each host. Thread-safe.
 *
 * <p>A host keeps its attachments in a field of its own where it has one: every generated class
 * does, and an existing class may declare {@code transient Object addOnFields}. They are then
 * collected together. Other hosts are keys of a weak table, which would never let go of a host that
 * its own attachment leads back to, so a format refuses such fields for them.
 */
public final class Attachments {
  private static final String FIELD_NAME = "addOnFields";

  private final Class<?> attachmentClass;
  private final boolean isGenerated;
  private final @Nullable Field field;
  private final Map<HostKey, Object> table = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  public Attachments(Class<?> hostClass, Class<?> attachmentClass) {
    this.attachmentClass = attachmentClass;
    isGenerated = SavedObject.class.isAssignableFrom(hostClass);
    field = isGenerated ? null : findField(hostClass);
  }

  private static @Nullable Field findField(Class<?> hostClass) {
    for (Class<?> level = hostClass; level != null; level = level.getSuperclass()) {
      for (Field each : level.getDeclaredFields()) {
        int modifiers =
            each.getModifiers() & (Modifier.TRANSIENT | Modifier.STATIC | Modifier.FINAL);
        if (each.getName().equals(FIELD_NAME)
            && each.getType() == Object.class
            && modifiers == Modifier.TRANSIENT) {
          each.setAccessible(true);
          return each;
        }
      }
    }
    return null;
  }

  /** Whether the hosts keep their attachments themselves. */
  public boolean areInHosts() {
    return isGenerated || field != null;
  }

  /** The attachment of a host; null if it has none yet. */
  public @Nullable Object find(Object host) {
    if (!areInHosts()) {
      forgetCollected();
      return table.get(new HostKey(host, null));
    }
    return findIn(read(host));
  }

  private @Nullable Object findIn(Object @Nullable [] all) {
    for (int i = 1; all != null && i < all.length; i++) {
      if (attachmentClass.isInstance(all[i])) {
        return all[i];
      }
    }
    return null;
  }

  /** Gives a host an attachment unless it has one, and returns the one that it then has. */
  public Object attach(Object host, Object attachment) {
    if (!areInHosts()) {
      Object earlier = table.putIfAbsent(new HostKey(host, collected), attachment);
      return earlier != null ? earlier : attachment;
    }
    // All add-ons share the host's field, and the application may hold the host's own monitor.
    synchronized (Attachments.class) {
      Object[] all = read(host);
      Object earlier = findIn(all);
      if (earlier != null) {
        return earlier;
      }
      all = all == null ? new Object[] {host, attachment} : Arrays.copyOf(all, all.length + 1);
      all[all.length - 1] = attachment;
      write(host, all);
      return attachment;
    }
  }

  /**
   * The host and then its attachments; null if it has none. A clone has copied the array of
   * another, and so has none.
   */
  private Object @Nullable [] read(Object host) {
    try {
      Object held = field == null ? SavedObject.attachmentsOf((SavedObject) host) : field.get(host);
      return held instanceof Object[] all && all[0] == host ? all : null;
    } catch (IllegalAccessException e) {
      throw new BindingException("cannot read " + field, e);
    }
  }

  private void write(Object host, Object[] all) {
    try {
      if (field == null) {
        SavedObject.setAttachments((SavedObject) host, all);
      } else {
        field.set(host, all);
      }
    } catch (IllegalAccessException e) {
      throw new BindingException("cannot write " + field, e);
    }
  }

  private void forgetCollected() {
    for (Object key = collected.poll(); key != null; key = collected.poll()) {
      table.remove((HostKey) key);
    }
  }

  /** Compares by identity, unlike the keys of a {@code WeakHashMap}. */
  private static final class HostKey extends WeakReference<Object> {
    private final int hash;

    HostKey(Object host, @Nullable ReferenceQueue<Object> queue) {
      super(host, queue);
      hash = System.identityHashCode(host);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object host = get();
      return other instanceof HostKey key && (key == this || (host != null && host == key.get()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
