package dev.savegraph.internal.extern;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Stores a {@code kotlin.Lazy} without forcing it, and without depending on Kotlin. The compiler
 * turns the block of {@code val power by lazy {...}} into a static method {@code
 * power_delegate$lambda$0}, which takes what the block has captured. So a load finds the code from
 * the field, and a save needs only the value or those captures.
 */
public final class KotlinLazy implements ExternAdapter {
  public static final String CLASS_NAME = "kotlin.Lazy";
  public static final String STORED_AS = "map<string, any?>";

  private static final String VALUE = "value";
  private static final String MODE = "mode";
  private static final String LOCK = "lock";
  private static final String SUFFIX = "$delegate";

  /**
   * The modes of {@code LazyThreadSafetyMode} and that of {@code lazyOf}. The first is the usual
   * one.
   */
  private static final List<String> MODES =
      Arrays.asList("SYNCHRONIZED", "PUBLICATION", "NONE", "GIVEN");

  private static final List<String> CLASSES =
      Arrays.asList(
          "kotlin.SynchronizedLazyImpl",
          "kotlin.SafePublicationLazyImpl",
          "kotlin.UnsafeLazyImpl",
          "kotlin.InitializedLazyImpl");

  private final Class<?> lazy;
  private final @Nullable Field field;
  private final @Nullable Object owner;

  public KotlinLazy(Class<?> lazy) {
    this(lazy, null, null);
  }

  private KotlinLazy(Class<?> lazy, @Nullable Field field, @Nullable Object owner) {
    this.lazy = lazy;
    this.field = field;
    this.owner = owner;
  }

  @Override
  public ExternAdapter inField(Field place, Object holder) {
    return new KotlinLazy(lazy, place, holder);
  }

  @Override
  public Object toStored(Object value) {
    int mode = CLASSES.indexOf(value.getClass().getName());
    if (mode < 0) {
      throw new IllegalArgumentException("name " + value.getClass().getName() + " to `derive`");
    }
    Map<String, @Nullable Object> state = new LinkedHashMap<>();
    try {
      if (mode > 0) {
        state.put(MODE, MODES.get(mode));
      } else if (read(value, LOCK) != value) {
        state.put(LOCK, read(value, LOCK));
      }
      if ((Boolean) lazy.getMethod("isInitialized").invoke(value)) {
        state.put(VALUE, lazy.getMethod("getValue").invoke(value));
        return state;
      }
      @Nullable Object[] captures = capturesOf(Objects.requireNonNull(read(value, "initializer")));
      for (int i = 0; i < captures.length; i++) {
        // Leaving the owner out lets a property that an old save lacks load from an empty map.
        if (captures[i] != owner) {
          state.put(Integer.toString(i), captures[i]);
        }
      }
      return state;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Object fromStored(Object stored) {
    Map<?, ?> state = (Map<?, ?>) stored;
    int mode = state.containsKey(MODE) ? MODES.indexOf(state.get(MODE)) : 0;
    try {
      Class<?> type = Class.forName(CLASSES.get(mode), true, lazy.getClassLoader());
      if (mode == MODES.size() - 1) {
        return create(type, new Class<?>[] {Object.class}, state.get(VALUE));
      }
      Class<?> function =
          Class.forName("kotlin.jvm.functions.Function0", true, lazy.getClassLoader());
      boolean isForced = state.containsKey(VALUE);
      Initializer block =
          isForced
              ? new Initializer(null, new Object[] {state.get(VALUE)})
              : pendingInitializer(state);
      Object initializer =
          Proxy.newProxyInstance(lazy.getClassLoader(), new Class<?>[] {function}, block);
      Object made =
          mode == 0
              ? create(type, new Class<?>[] {function, Object.class}, initializer, state.get(LOCK))
              : create(type, new Class<?>[] {function}, initializer);
      if (isForced) {
        lazy.getMethod("getValue").invoke(made);
      }
      return made;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private Initializer pendingInitializer(Map<?, ?> state) {
    Method method = method();
    @Nullable Object[] captures = new Object[method.getParameterCount()];
    for (int i = 0; i < captures.length; i++) {
      String key = Integer.toString(i);
      captures[i] = state.containsKey(key) ? state.get(key) : owner;
    }
    if (!fit(captures, method)) {
      throw new IllegalArgumentException("its block captures other values than when it was saved");
    }
    return new Initializer(method, captures);
  }

  private @Nullable Object[] capturesOf(Object initializer) throws ReflectiveOperationException {
    Method method = method();
    if (Proxy.isProxyClass(initializer.getClass())
        && Proxy.getInvocationHandler(initializer) instanceof Initializer loaded) {
      return loaded.captures;
    }
    // The fields of a lambda are numbered as the parameters are.
    Map<String, @Nullable Object> byName = new TreeMap<>();
    boolean holdsOnlyOwner = true;
    for (Field each : initializer.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(each.getModifiers())) {
        Object value = read(initializer, each.getName());
        byName.put((char) each.getName().length() + each.getName(), value);
        holdsOnlyOwner &= each.getType().isPrimitive() || value == null || value == owner;
      }
    }
    @Nullable Object[] captures = byName.values().toArray();
    if (!fit(captures, method) && holdsOnlyOwner && method.getParameterCount() < 2) {
      // R8 merges lambdas, and so gives them further fields.
      captures = Arrays.copyOf(new Object[] {owner}, method.getParameterCount());
    }
    if (!fit(captures, method)) {
      throw unknownBlock();
    }
    return captures;
  }

  private static boolean fit(@Nullable Object[] captures, Method method) {
    Class<?>[] parameters = method.getParameterTypes();
    boolean fit = captures.length == parameters.length;
    for (int i = 0; fit && i < parameters.length; i++) {
      fit =
          captures[i] == null
              ? !parameters[i].isPrimitive()
              : MethodType.methodType(parameters[i]).wrap().returnType().isInstance(captures[i]);
    }
    return fit;
  }

  /** Whether a method has the name of a property's block. A lambda inside that has a longer one. */
  public static boolean isBlockOf(Field field, String method) {
    String prefix = field.getName().replace(SUFFIX, "_delegate$lambda$");
    return field.getName().endsWith(SUFFIX)
        && method.startsWith(prefix)
        && method.indexOf('$', prefix.length()) < 0;
  }

  private Method method() {
    List<Method> found = new ArrayList<>();
    for (Method each :
        field == null ? new Method[0] : field.getDeclaringClass().getDeclaredMethods()) {
      if (isBlockOf(Objects.requireNonNull(field), each.getName())) {
        each.setAccessible(true);
        found.add(each);
      }
    }
    if (found.size() != 1) {
      throw unknownBlock();
    }
    return found.get(0);
  }

  private static IllegalArgumentException unknownBlock() {
    return new IllegalArgumentException(
        "it has no value yet, and a load could not find its block. Read it before the save, or declare"
            + " the property as `by lazy { ... }` and compile it with Kotlin 2");
  }

  private static @Nullable Object read(Object holder, String name)
      throws ReflectiveOperationException {
    Field hidden = holder.getClass().getDeclaredField(name);
    hidden.setAccessible(true);
    return hidden.get(holder);
  }

  private static Object create(Class<?> type, Class<?>[] parameters, @Nullable Object... arguments)
      throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor(parameters);
    constructor.setAccessible(true);
    return constructor.newInstance(arguments);
  }

  /** Stands for the lambda after a load. Without a method, it gives its one capture. */
  private static final class Initializer implements InvocationHandler {
    private final @Nullable Method method;
    private final @Nullable Object[] captures;

    Initializer(@Nullable Method method, @Nullable Object[] captures) {
      this.method = method;
      this.captures = captures;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method called, Object @Nullable [] arguments)
        throws Throwable {
      try {
        if (called.getDeclaringClass() == Object.class) {
          return called.invoke(this, arguments);
        }
        return method == null ? captures[0] : method.invoke(null, captures);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }
}
