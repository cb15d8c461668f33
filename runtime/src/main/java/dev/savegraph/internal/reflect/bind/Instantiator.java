package dev.savegraph.internal.reflect.bind;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.JavaMembers;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.SuperCalls;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** Makes the objects of one existing class, before they have their fields. */
public final class Instantiator {
  private final Class<?> javaClass;
  private final JavaMembers members;

  /** The constructor that {@code @constructor} names, if it does. */
  private final @Nullable Constructor<?> stated;

  /** The field whose value each of its parameters takes. */
  public final List<JavaField> arguments;

  /**
   * What {@code @renews} gives to unsaved fields where no constructor runs. It is filled while
   * binding.
   */
  final Map<Field, Constructor<?>> renewed = new LinkedHashMap<>();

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

  /** Follows {@code @constructor} and {@code @renews}, and reports what does not fit. */
  public static Instantiator of(ReflectedSchema types, ClassDef type, ReflectedClass binding) {
    Class<?> javaClass = binding.javaType();
    List<JavaField> arguments = new ArrayList<>();
    List<Class<?>> parameters = new ArrayList<>();
    List<String> names = types.annotations.list(type.name(), "constructor");
    for (String name : names) {
      for (JavaField field : types.savedFields(javaClass)) {
        if (field.name.equals(name) && field.field != null) {
          arguments.add(field);
          parameters.add(field.field.getType());
        }
      }
    }
    Constructor<?> stated =
        names.isEmpty()
            ? null
            : Reflection.constructor(javaClass, parameters.toArray(new Class<?>[0]));
    if (!names.isEmpty() && (stated == null || arguments.size() != names.size())) {
      types.fault(
          type,
          javaClass,
          "has no constructor that takes the fields in `@constructor`; list its parameters there");
    }
    Instantiator result = new Instantiator(javaClass, binding.members(), stated, arguments);
    List<String> pairs = types.annotations.list(type.name(), "renews");
    for (int i = 0; i < pairs.size(); i += 2) {
      Field field = Reflection.findAmong(Reflection.instanceFields(javaClass, null), pairs.get(i));
      Class<?> made =
          i + 1 < pairs.size()
              ? Reflection.find(pairs.get(i + 1), types.loaderOf(type.name()))
              : null;
      Constructor<?> constructor = made == null ? null : Reflection.constructor(made);
      if (field == null
          || made == null
          || constructor == null
          || !field.getType().isAssignableFrom(made)
          || !Reflection.open(field)) {
        types.fault(
            type,
            javaClass,
            "has `"
                + pairs.get(i)
                + "` in `@renews`, which takes pairs of a field and a class with a constructor without arguments");
      } else {
        result.renewed.put(field, constructor);
      }
    }
    return result;
  }

  /** Whether a load runs a constructor of the class, unless a factory takes its place. */
  public boolean runsConstructor() {
    return stated != null || (members.canCreate() && !members.isRecord());
  }

  /** Whether a constructor gets the value of this field. For any other it gets null. */
  public static boolean isPassed(JavaField field) {
    Type type = field.valueType.type;
    return type instanceof Type.Scalar
        || type instanceof Type.Enumeration
        || type == Type.Builtin.STRING;
  }

  /** {@code values} has one for each of {@link #arguments}. */
  public Object create(@Nullable Object... values) {
    if (stated == null) {
      return runsConstructor() ? members.create() : renew(createBare());
    }
    try {
      return stated.newInstance(values);
    } catch (ReflectiveOperationException e) {
      Throwable cause = Reflection.cause(e);
      throw new BindingException(
          "the constructor of " + javaClass.getName() + " failed: " + cause, cause);
    }
  }

  /** Gives the unsaved fields of an object what its constructors would have. */
  public Object renew(Object object) {
    for (Map.Entry<Field, Constructor<?>> field : renewed.entrySet()) {
      try {
        Reflection.assign(field.getKey(), object, field.getValue().newInstance());
      } catch (ReflectiveOperationException e) {
        throw new BindingException(
            "cannot make the value of " + field.getKey(), Reflection.cause(e));
      }
    }
    return object;
  }

  /** An object for which no constructor has run. */
  public Object createBare() {
    if (Random.class.isAssignableFrom(javaClass)) {
      return SuperCalls.construct(javaClass, Random.class, new Class<?>[0]);
    }
    ObjectInstantiator<?> known = bare;
    if (known == null) {
      // Its own cache goes by the names of classes, which two class loaders may share.
      known = new ObjenesisStd(false).getInstantiatorOf(javaClass);
      bare = known;
    }
    return known.newInstance();
  }

  /** An object as a load would make it for this one. */
  public Object sample(Object like) {
    @Nullable Object[] values = new Object[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = isPassed(arguments.get(i)) ? arguments.get(i).get(like) : null;
    }
    return withoutTraces(() -> create(values));
  }

  /**
   * Makes a spare object. What the constructor does to the static fields of its classes, such as
   * counting, is undone, so that a save leaves the program as it was.
   */
  public Object withoutTraces(Supplier<Object> maker) {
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
    try {
      return maker.get();
    } finally {
      for (Map.Entry<Field, @Nullable Object> before : statics.entrySet()) {
        if (!Items.isSame(before.getValue(), Reflection.valueOf(before.getKey()))) {
          Reflection.assign(before.getKey(), null, before.getValue());
        }
      }
    }
  }
}
