package dev.savegraph.internal.reflect.serial;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The serialization methods of one class, found by the rules of {@link Serializable}. */
public final class SerialMethods {
  /** A class of the lineage that has {@code writeObject} or {@code readObject}. */
  public record Level(Class<?> type, @Nullable Method write, @Nullable Method read) {}

  /** The topmost first. Those of the JDK are left out, as its classes are saved otherwise. */
  public final List<Level> levels = new ArrayList<>();

  public final boolean isExternal;

  /** Whether the class extends {@link Random}, whose own {@code writeObject} writes its seed. */
  public final boolean isRandom;

  private final @Nullable Method writeReplace;
  private final @Nullable Method readResolve;

  public SerialMethods(Class<?> type) {
    isRandom = Random.class.isAssignableFrom(type) && firstFromJdk(type) == Random.class;
    isExternal = Externalizable.class.isAssignableFrom(type);
    writeReplace = inherited(type, "writeReplace");
    readResolve = inherited(type, "readResolve");
    for (Class<?> level = type;
        !isExternal && isSerializable(level);
        level = level.getSuperclass()) {
      Method write = own(level, "writeObject", ObjectOutputStream.class);
      Method read = own(level, "readObject", ObjectInputStream.class);
      if (write != null || read != null) {
        levels.add(0, new Level(level, write, read));
      }
    }
  }

  public boolean replaces() {
    return writeReplace != null;
  }

  public boolean resolves() {
    return readResolve != null;
  }

  /** Whether the class has any of the methods. */
  public boolean exist() {
    return isExternal || isRandom || replaces() || resolves() || !levels.isEmpty();
  }

  public @Nullable Object replace(Object value) throws IOException {
    return writeReplace == null ? value : call(writeReplace, value);
  }

  public @Nullable Object resolve(Object value) throws IOException {
    return readResolve == null ? value : call(readResolve, value);
  }

  static @Nullable Object call(Method method, Object target, Object... arguments)
      throws IOException {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      if (cause instanceof Error error) {
        throw error;
      } else if (cause instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw cause instanceof IOException failure ? failure : new IOException(cause);
    }
  }

  private static Class<?> firstFromJdk(Class<?> type) {
    return type.getName().startsWith("java.") ? type : firstFromJdk(type.getSuperclass());
  }

  private static boolean isSerializable(@Nullable Class<?> type) {
    return type != null
        && Serializable.class.isAssignableFrom(type)
        && !type.getName().startsWith("java.");
  }

  private static @Nullable Method own(Class<?> type, String name, Class<?> parameter) {
    Method method = declared(type, name, parameter);
    return method != null && Modifier.isPrivate(method.getModifiers()) ? method : null;
  }

  private static @Nullable Method inherited(Class<?> type, String name) {
    for (Class<?> level = type;
        isSerializable(type) && level != null && !level.getName().startsWith("java.");
        level = level.getSuperclass()) {
      Method method = declared(level, name);
      if (method != null) {
        int modifiers = method.getModifiers();
        boolean isInherited =
            level == type
                || (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                || (!Modifier.isPrivate(modifiers)
                    && Objects.equals(level.getPackage(), type.getPackage()));
        return isInherited && method.getReturnType() == Object.class ? method : null;
      }
    }
    return null;
  }

  private static @Nullable Method declared(Class<?> type, String name, Class<?>... parameters) {
    try {
      Method method = type.getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return Modifier.isStatic(method.getModifiers()) ? null : method;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }
}
