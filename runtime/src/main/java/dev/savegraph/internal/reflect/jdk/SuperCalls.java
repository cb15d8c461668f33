package dev.savegraph.internal.reflect.jdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes and fills an application's subclass of a JDK collection through the JDK class's own code.
 * An overridden {@code add} may count, filter or tell listeners, and has done so for these items
 * once.
 */
public final class SuperCalls {
  private SuperCalls() {}

  /**
   * The collection itself, or a stand-in through which it is cleared and filled without its
   * overrides. Before Android 33 nothing can bypass those.
   */
  public static Object of(Object target) {
    Class<?> own = target.getClass();
    CollectionKind kind = CollectionKind.extendedBy(own);
    if (kind == null || own.getName().startsWith("java.")) {
      return target;
    }
    while (own.getSuperclass() != kind.javaClass) {
      own = own.getSuperclass();
    }
    try {
      MethodHandles.Lookup lookup =
          (MethodHandles.Lookup)
              MethodHandles.class
                  .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
                  .invoke(null, own, lookupThatReads(own));
      MethodType adding =
          kind.isMap
              ? MethodType.genericMethodType(2)
              : MethodType.methodType(boolean.class, Object.class);
      // A queue's add calls its offer, which may be overridden too.
      String name =
          kind.isMap
              ? "put"
              : target instanceof Queue && !(target instanceof Deque) ? "offer" : "add";
      if (target instanceof Deque) {
        name = "addLast";
        adding = adding.changeReturnType(void.class);
      }
      MethodHandle add = lookup.findSpecial(kind.javaClass, name, adding, own).bindTo(target);
      MethodHandle clear =
          lookup
              .findSpecial(kind.javaClass, "clear", MethodType.methodType(void.class), own)
              .bindTo(target);
      Keys keys = new Keys(target, add, clear);
      return kind.isMap ? new Entries(keys) : keys;
    } catch (ReflectiveOperationException e) {
      return target;
    }
  }

  /** Unlike plain reflection, a lookup needs this module to read that of the class. */
  private static MethodHandles.Lookup lookupThatReads(Class<?> type)
      throws ReflectiveOperationException {
    Method getModule = Class.class.getMethod("getModule");
    Class<?> module = getModule.getReturnType();
    module
        .getMethod("addReads", module)
        .invoke(getModule.invoke(SuperCalls.class), getModule.invoke(type));
    return MethodHandles.lookup();
  }

  /** Makes an object of a subclass by running only the JDK class's constructor. */
  public static Object construct(Class<?> subclass, CollectionForm form, int size) {
    try {
      Class<?> factory = reflectionFactory();
      Constructor<?> constructor =
          (Constructor<?>)
              factory
                  .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                  .invoke(
                      factory.getMethod("getReflectionFactory").invoke(null),
                      subclass,
                      form.kind.javaClass.getConstructor(form.parameters()));
      return constructor.newInstance(form.arguments(size));
    } catch (ReflectiveOperationException e) {
      throw unchecked(e);
    }
  }

  /** Whether this platform has what {@link #construct} needs. Android has not. */
  public static boolean canConstruct() {
    try {
      return reflectionFactory() != null;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** The JDK exports it from {@code jdk.unsupported} for serialization libraries. */
  private static Class<?> reflectionFactory() throws ClassNotFoundException {
    return Class.forName("sun.reflect.ReflectionFactory");
  }

  static RuntimeException unchecked(Throwable failure) {
    Throwable cause = failure instanceof InvocationTargetException call ? call.getCause() : failure;
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException known ? known : new IllegalStateException(cause);
  }

  private static void call(MethodHandle method, @Nullable Object... arguments) {
    try {
      method.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static final class Keys extends AbstractSet<@Nullable Object> {
    private final Object target;
    private final MethodHandle add;
    private final MethodHandle clear;

    Keys(Object target, MethodHandle add, MethodHandle clear) {
      this.target = target;
      this.add = add;
      this.clear = clear;
    }

    @Override
    public boolean add(@Nullable Object item) {
      call(add, new Object[] {item});
      return true;
    }

    @Override
    public void clear() {
      call(clear);
    }

    @Override
    public boolean contains(@Nullable Object key) {
      return Items.keys(target).contains(key);
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
      return Collections.<@Nullable Object>unmodifiableCollection(Items.keys(target)).iterator();
    }

    @Override
    public int size() {
      return Items.size(target);
    }
  }

  private static final class Entries extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final Keys keys;

    Entries(Keys keys) {
      this.keys = keys;
    }

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
      call(keys.add, key, value);
      return null;
    }

    @Override
    public Set<@Nullable Object> keySet() {
      return keys;
    }

    @Override
    public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
      return Collections.<@Nullable Object, @Nullable Object>unmodifiableMap(
              (Map<?, ?>) keys.target)
          .entrySet();
    }
  }
}
