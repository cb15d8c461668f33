package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.reflect.classes.Generics;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Declaration;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The closed list of classes that a save can name, in a {@code Class} value or as the class of an
 * array or of an enum's set: the types of the schema, the JDK's everyday ones, and arrays of those.
 */
public final class ClassNames implements ExternAdapter {
  private static final String ARRAY = "[]";
  private static final int MAX_DIMENSIONS = 32;
  private static final Class<?>[] FROM_JDK = {
    boolean.class,
    char.class,
    byte.class,
    short.class,
    int.class,
    long.class,
    float.class,
    double.class,
    Boolean.class,
    Character.class,
    Byte.class,
    Short.class,
    Integer.class,
    Long.class,
    Float.class,
    Double.class,
    String.class,
    Object.class,
    Number.class,
    Comparable.class,
    CharSequence.class,
    Serializable.class,
    Enum.class,
    Class.class,
    Iterable.class,
    Collection.class,
    List.class,
    Set.class,
    Map.class,
    Queue.class,
    Deque.class,
    SortedSet.class,
    SortedMap.class,
    Comparator.class,
    Runnable.class
  };

  private final ReflectedSchema types;
  private final Map<Class<?>, String> known = new ConcurrentHashMap<>();

  ClassNames(ReflectedSchema types) {
    this.types = types;
  }

  /** Throws if the class is not on the list. */
  public String nameOf(Class<?> type) {
    String name = find(type);
    if (name == null) {
      throw new IllegalArgumentException(
          "the schema does not name " + type.getTypeName() + "; name that class to `derive`");
    }
    return name;
  }

  public @Nullable String find(Class<?> type) {
    String name = known.get(type);
    if (name == null && (name = search(type)) != null) {
      known.put(type, name);
    }
    return name;
  }

  private @Nullable String search(Class<?> type) {
    if (type.isArray()) {
      String component = find(type.getComponentType());
      return component == null ? null : component + ARRAY;
    } else if (fromJdk(type.getName()) == type) {
      return type.getName();
    }
    for (String name : types.typeNames()) {
      if (types.javaClass(name) == type) {
        return name;
      }
    }
    return null;
  }

  public Class<?> classNamed(String name) {
    if (name.endsWith(ARRAY)
        && name.length() - name.indexOf(ARRAY) <= MAX_DIMENSIONS * ARRAY.length()) {
      return Generics.arrayOf(classNamed(name.substring(0, name.length() - ARRAY.length())));
    }
    Declaration declared = types.schema().find(name);
    String current = declared == null ? name : declared.name();
    Class<?> found = types.typeNames().contains(current) ? types.javaClass(current) : fromJdk(name);
    if (found == null) {
      throw new IllegalArgumentException("the schema has no type " + Quoting.value(name));
    }
    return found;
  }

  private @Nullable Class<?> fromJdk(String name) {
    for (Class<?> type : FROM_JDK) {
      if (type.getName().equals(name)) {
        return type;
      }
    }
    CollectionKind kind = CollectionKind.named(name.substring(name.lastIndexOf('.') + 1));
    if (kind != null && kind.javaClass.getName().equals(name)) {
      return kind.javaClass;
    }
    return JdkValues.named(name) == null ? null : Reflection.find(name, types.loaderOf(name));
  }

  @Override
  public Object toStored(Object value) {
    return nameOf((Class<?>) value);
  }

  @Override
  public Object fromStored(Object stored) {
    return stored.equals("") ? Object.class : classNamed((String) stored);
  }

  @Override
  public boolean isImmutable() {
    return true;
  }
}
