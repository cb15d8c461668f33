package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.extern.OrderKeeper;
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
   * overrides.
   */
  public static Object of(Object target) {
    CollectionKind kind = CollectionKind.extendedBy(target.getClass());
    if (kind == null
        || target instanceof OrderKeeper
        || target.getClass().getName().startsWith("java.")) {
      return target;
    }
    // The add of a queue calls its offer or addLast, which may be overridden too.
    String name =
        kind.isMap
            ? "put"
            : target instanceof Deque ? "addLast" : target instanceof Queue ? "offer" : "add";
    MethodType adding =
        kind.isMap
            ? MethodType.genericMethodType(2)
            : MethodType.methodType(
                target instanceof Deque ? void.class : boolean.class, Object.class);
    MethodHandle add = inherited(target, kind.javaClass, name, adding);
    MethodHandle clear =
        inherited(target, kind.javaClass, "clear", MethodType.methodType(void.class));
    if (add == null || clear == null) {
      return target;
    }
    Keys keys = new Keys(target, add, clear);
    return kind.isMap ? new Entries(keys) : keys;
  }

  /**
   * A method of a superclass, bound to an object. Null before Android 33, where nothing gives that.
   */
  static @Nullable MethodHandle inherited(
      Object target, Class<?> base, String name, MethodType type) {
    Class<?> own = target.getClass();
    while (own.getSuperclass() != base) {
      own = own.getSuperclass();
    }
    try {
      MethodHandles.Lookup lookup =
          (MethodHandles.Lookup)
              MethodHandles.class
                  .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
                  .invoke(null, own, lookupThatReads(own));
      return lookup.findSpecial(base, name, type, own).bindTo(target);
    } catch (ReflectiveOperationException e) {
      return null;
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
  public static Object construct(Class<?> subclass, CollectionForm form) {
    return construct(subclass, form.kind.javaClass, form.parameters(), form.arguments(0));
  }

  /** The same for any superclass, with its public constructor that has these parameters. */
  public static Object construct(
      Class<?> subclass, Class<?> base, Class<?>[] parameters, @Nullable Object... arguments) {
    try {
      Class<?> factory = reflectionFactory();
      Constructor<?> constructor =
          (Constructor<?>)
              factory
                  .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                  .invoke(
                      factory.getMethod("getReflectionFactory").invoke(null),
                      subclass,
                      base.getConstructor(parameters));
      return constructor.newInstance(arguments);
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

  static void call(MethodHandle method, @Nullable Object... arguments) {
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
