package dev.savegraph.internal.reflect.classes;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about the generic types of Java's fields. */
public final class Generics {
  private Generics() {}

  /** The type without the wildcards and variables that stand for it. */
  public static Type bound(Type type) {
    if (type instanceof WildcardType wildcard) {
      return bound(wildcard.getUpperBounds()[0]);
    }
    return type instanceof TypeVariable<?> variable ? bound(variable.getBounds()[0]) : type;
  }

  public static Class<?> erase(Type type) {
    Type bound = bound(type);
    if (bound instanceof GenericArrayType array) {
      return arrayOf(erase(array.getGenericComponentType()));
    }
    return (Class<?>) (bound instanceof ParameterizedType generic ? generic.getRawType() : bound);
  }

  public static Class<?> arrayOf(Class<?> component) {
    return Array.newInstance(component, 0).getClass();
  }

  /** What {@code type} gives a parameter of one of its supertypes; Object if it is raw. */
  public static Type argument(Type type, Class<?> owner, int position) {
    Type found = argumentOrVariable(bound(type), owner, position);
    return found == null ? Object.class : found;
  }

  private static @Nullable Type argumentOrVariable(Type type, Class<?> owner, int position) {
    Class<?> raw = erase(type);
    TypeVariable<?>[] parameters = raw.getTypeParameters();
    Type found = raw == owner && position < parameters.length ? parameters[position] : null;
    List<Type> parents = new ArrayList<>(Arrays.asList(raw.getGenericInterfaces()));
    parents.add(raw.getGenericSuperclass());
    for (Type parent : parents) {
      if (found == null && parent != null && owner.isAssignableFrom(erase(parent))) {
        found = argumentOrVariable(parent, owner, position);
      }
    }
    int own = Arrays.asList(parameters).indexOf(found);
    return own >= 0 && type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[own]
        : found;
  }

  /** The JDK's collection that a class extends, with the arguments that it is given there. */
  public static Type inheritedCollection(Class<?> subclass) {
    Class<?> level = subclass;
    while (!Reflection.isFromJdk(level.getSuperclass())) {
      level = level.getSuperclass();
    }
    return level.getGenericSuperclass();
  }
}
