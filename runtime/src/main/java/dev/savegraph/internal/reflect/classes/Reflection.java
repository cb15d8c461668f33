package dev.savegraph.internal.reflect.classes;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.OrderedTables;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What binding needs to know of Java's classes. */
public final class Reflection {
  public static final String CLOSED_CONSTRUCTOR = "keeps its constructor closed; open its package";

  private Reflection() {}

  /** The class of this name, in which a nested class follows a dot. It is not initialised. */
  public static @Nullable Class<?> find(String name, @Nullable ClassLoader loader) {
    StringBuilder binary = new StringBuilder(name);
    while (true) {
      try {
        return Class.forName(binary.toString(), false, loader);
      } catch (ClassNotFoundException e) {
        int dot = binary.lastIndexOf(".");
        if (dot < 0) {
          return null;
        }
        binary.setCharAt(dot, '$');
      }
    }
  }

  /** The instance fields that a class declares or inherits from those below {@code stop}. */
  public static List<Field> instanceFields(Class<?> type, @Nullable Class<?> stop) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> level = type; level != null && level != stop; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  /** The static fields that a class declares and that can be read. */
  public static List<Field> staticFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())
          && !field.getType().isPrimitive()
          && open(field)) {
        fields.add(field);
      }
    }
    return fields;
  }

  /** The value of one of the {@link #staticFields}. */
  public static @Nullable Object valueOf(Field field) {
    return valueOf(field, null);
  }

  public static @Nullable Object valueOf(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException | LinkageError e) {
      throw new BindingException("cannot read " + field + ": " + e, e);
    }
  }

  /** The nearest field of this name; one that it hides goes by {@code Class.name}. */
  public static @Nullable Field findAmong(List<Field> fields, String name) {
    for (Field field : fields) {
      if (name.equals(name.indexOf('.') < 0 ? field.getName() : qualified(field))) {
        return field;
      }
    }
    return null;
  }

  /** The name by which {@link #findAmong} finds this field. */
  public static String nameAmong(List<Field> fields, Field field) {
    return field.equals(findAmong(fields, field.getName())) ? field.getName() : qualified(field);
  }

  private static String qualified(Field field) {
    return field.getDeclaringClass().getSimpleName() + "." + field.getName();
  }

  /** Whether something is lost if this field is not saved. */
  public static boolean holdsState(Field field) {
    Class<?> owner = field.getDeclaringClass();
    if (isFromJdk(owner) && CollectionKind.extendedBy(owner) != null) {
      return false; // The items of a collection are saved in place of its fields.
    }
    // Date and its like keep all that they hold in transient fields.
    boolean hidesState = isFromJdk(owner) && !isAbstract(owner);
    return owner != Object.class && (hidesState || !Modifier.isTransient(field.getModifiers()));
  }

  /** The constructor with these parameters, ready to call; null if there is none such. */
  public static @Nullable Constructor<?> constructor(Class<?> type, Class<?>... parameters) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      constructor.setAccessible(true);
      return isAbstract(type) ? null : constructor;
    } catch (NoSuchMethodException | RuntimeException e) {
      // A module that is not open refuses with an exception that Android does not have.
      return null;
    }
  }

  /** Whether the class has such a constructor, but its module keeps it from reflection. */
  public static boolean hidesConstructor(Class<?> type, Class<?>... parameters) {
    for (Constructor<?> declared : type.getDeclaredConstructors()) {
      if (Arrays.equals(declared.getParameterTypes(), parameters)) {
        return !isAbstract(type) && constructor(type, parameters) == null;
      }
    }
    return false;
  }

  /** Whether only a constructor without arguments can have given this field its value. */
  public static boolean hasOneSource(Field field) {
    Constructor<?>[] constructors = field.getDeclaringClass().getDeclaredConstructors();
    return Modifier.isFinal(field.getModifiers())
        && constructors.length == 1
        && constructors[0].getParameterCount() == 0;
  }

  /** Whether another constructor takes as many arguments, so that javac might choose that. */
  public static boolean isOverloaded(Constructor<?> constructor) {
    int alike = 0;
    for (Constructor<?> each : constructor.getDeclaringClass().getDeclaredConstructors()) {
      alike += each.getParameterCount() == constructor.getParameterCount() ? 1 : 0;
    }
    return alike > 1;
  }

  /** Whether a field's name means another one, maybe a static one, in a class that inherits it. */
  public static boolean isHidden(Field field, Class<?> heir) {
    for (Class<?> c = heir; c != null && c != field.getDeclaringClass(); c = c.getSuperclass()) {
      for (Field other : c.getDeclaredFields()) {
        if (other.getName().equals(field.getName())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether code in a package may use what {@code owner} declares with these modifiers. */
  public static boolean isVisible(int modifiers, Class<?> owner, @Nullable String from) {
    return Modifier.isPublic(modifiers)
        || (!Modifier.isPrivate(modifiers) && packageOf(owner).equals(from));
  }

  public static String packageOf(Class<?> type) {
    return type.getName().substring(0, Math.max(0, type.getName().lastIndexOf('.')));
  }

  public static boolean isAbstract(Class<?> type) {
    return Modifier.isAbstract(type.getModifiers());
  }

  /** What a load puts in the place of one of the JDK's tables counts too. */
  public static boolean isFromJdk(Class<?> type) {
    return type.getName().startsWith("java.") || OrderedTables.isStandIn(type);
  }

  /** It is false once Android's build tools have turned the record into a plain class. */
  public static boolean isRecord(Class<?> type) {
    Class<?> base = type.getSuperclass();
    return base != null && base.getName().equals("java.lang.Record") && components(type) != null;
  }

  /**
   * The names of a record's components, in order, or null if the class does not list any. Android
   * 26 lacks the methods that give them.
   */
  public static @Nullable List<String> components(Class<?> record) {
    try {
      Object[] components = (Object[]) Class.class.getMethod("getRecordComponents").invoke(record);
      List<String> names = new ArrayList<>();
      for (int i = 0; components != null && i < components.length; i++) {
        names.add((String) components[i].getClass().getMethod("getName").invoke(components[i]));
      }
      return components == null ? null : names;
    } catch (NoSuchMethodException e) {
      return null;
    } catch (ReflectiveOperationException e) {
      throw new BindingException("cannot list the components of " + record.getName(), e);
    }
  }

  /** What went wrong inside a reflective call. An error is not the caller's to explain. */
  public static Throwable cause(ReflectiveOperationException failure) {
    Throwable cause = failure.getCause();
    if (cause instanceof Error error) {
      throw error;
    }
    return cause == null ? failure : cause;
  }

  /** Whether no field of a class can be assigned after its constructor. */
  public static boolean hasOnlyFinalFields(Class<?> type) {
    for (Field field : instanceFields(type, null)) {
      if ((field.getModifiers() & (Modifier.FINAL | Modifier.TRANSIENT)) == 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether a lambda can be of this type. Comparator shows that Object's methods do not count. */
  public static boolean isFunctional(Class<?> type) {
    Set<String> names = new HashSet<>();
    for (Method method : type.isInterface() ? type.getMethods() : new Method[0]) {
      if (Modifier.isAbstract(method.getModifiers())) {
        names.add(method.getName());
      }
    }
    names.removeAll(List.of("equals", "hashCode", "toString"));
    return names.size() == 1;
  }

  /** Makes a field accessible, and tells whether its module allows that. */
  public static boolean open(Field field) {
    try {
      field.setAccessible(true);
      return true;
    } catch (RuntimeException e) {
      // A module that is not open refuses with an exception that Android does not have.
      return false;
    }
  }

  /**
   * The static field of a name such as {@code com.acme.Tile.ALL}; null if there is none to read.
   */
  public static @Nullable Field staticField(String name, @Nullable ClassLoader loader) {
    int dot = name.lastIndexOf('.');
    Class<?> owner = dot < 0 ? null : find(name.substring(0, dot), loader);
    for (Field field : owner == null ? List.<Field>of() : staticFields(owner)) {
      if (field.getName().equals(name.substring(dot + 1))) {
        return field;
      }
    }
    return null;
  }

  public static void assign(Field field, @Nullable Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new BindingException(
          "cannot set "
              + field
              + (Modifier.isFinal(field.getModifiers())
                  ? ". Run Java with --enable-final-field-mutation=ALL-UNNAMED, or take `final` off the field"
                  : ""),
          e);
    }
  }
}
