package dev.savegraph.internal.reflect;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.type.Type;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** Makes the objects of one existing class, before they have their fields. */
final class Instantiator {
  private final Class<?> javaClass;
  private final JavaMembers members;

  /** The constructor that {@code @constructor} names, if it does. */
  private final @Nullable Constructor<?> stated;

  /** The field whose value each of its parameters takes. */
  final List<JavaField> arguments;

  private volatile @Nullable ObjectInstantiator<?> bare;

  Instantiator(
      Class<?> javaClass,
      JavaMembers members,
      @Nullable Constructor<?> stated,
      List<JavaField> arguments) {
    this.javaClass = javaClass;
    this.members = members;
    this.stated = stated;
    this.arguments = arguments;
  }

  /** Whether a load runs a constructor of the class, unless a factory takes its place. */
  boolean runsConstructor() {
    return stated != null || (members.canCreate() && !members.isRecord());
  }

  /** Whether a constructor gets the value of this field. For any other it gets null. */
  static boolean isPassed(JavaField field) {
    Type type = field.place.type;
    return type instanceof Type.Scalar
        || type instanceof Type.Enumeration
        || type == Type.Builtin.STRING;
  }

  /** {@code values} has one for each of {@link #arguments}. */
  Object create(@Nullable Object... values) {
    if (stated == null) {
      return runsConstructor() ? members.create() : createBare();
    }
    try {
      return stated.newInstance(values);
    } catch (ReflectiveOperationException e) {
      Throwable cause = Reflection.cause(e);
      throw new BindingException(
          "the constructor of " + javaClass.getName() + " failed: " + cause, cause);
    }
  }

  /** An object for which no constructor has run. */
  Object createBare() {
    ObjectInstantiator<?> known = bare;
    if (known == null) {
      // Its own cache goes by the names of classes, which two class loaders may share.
      known = new ObjenesisStd(false).getInstantiatorOf(javaClass);
      bare = known;
    }
    return known.newInstance();
  }

  /**
   * An object as a load would make it for this one. What the constructor does to the static fields
   * of its classes, such as counting, is undone, so that a save leaves the program as it was.
   */
  Object sample(Object like) {
    Map<Field, @Nullable Object> statics = new HashMap<>();
    for (Class<?> level = javaClass;
        level != null && !Reflection.isFromJdk(level);
        level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == Modifier.STATIC
            && Reflection.open(field)) {
          statics.put(field, Reflection.valueOf(field));
        }
      }
    }
    @Nullable Object[] values = new Object[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = isPassed(arguments.get(i)) ? arguments.get(i).get(like) : null;
    }
    try {
      return create(values);
    } finally {
      for (Map.Entry<Field, @Nullable Object> before : statics.entrySet()) {
        if (!Items.isSame(before.getValue(), Reflection.valueOf(before.getKey()))) {
          Reflection.assign(before.getKey(), null, before.getValue());
        }
      }
    }
  }
}
