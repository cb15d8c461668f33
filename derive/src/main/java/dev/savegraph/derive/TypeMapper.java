package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassSkeleton;
import dev.savegraph.derive.classfile.FieldAssignments;
import dev.savegraph.internal.reflect.Generics;
import dev.savegraph.type.Type;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedTypeVariable;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

/** Finds the schema's type for a Java field, and declares the types that it names. */
final class TypeMapper {
  /** Why a field has no type. Without a reason, it holds a class that is to be left out. */
  static final class Unmapped extends Exception {
    private static final long serialVersionUID = 1;

    Unmapped(@Nullable String reason) {
      super(reason, null, false, false);
    }
  }

  private static final Map<Class<?>, Type> SCALARS =
      Map.of(
          boolean.class, Type.Scalar.BOOL,
          char.class, Type.Scalar.CHAR,
          byte.class, Type.Scalar.INT8,
          short.class, Type.Scalar.INT16,
          int.class, Type.Scalar.INT32,
          long.class, Type.Scalar.INT64,
          float.class, Type.Scalar.FLOAT32,
          double.class, Type.Scalar.FLOAT64);

  private static final Set<Class<?>> PLAIN_COLLECTIONS =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          HashSet.class,
          LinkedHashSet.class,
          HashMap.class,
          LinkedHashMap.class);

  /** The JDK's static methods that give a new collection which a load can refill. */
  private static final Pattern IMMUTABLE_FACTORIES =
      Pattern.compile(
          "java\\.util\\.((List|Set|Map)\\.(of|copyOf|ofEntries)|stream\\.Stream\\.toList"
              + "|Collections\\.(empty(List|Set|Map)|singleton(List|Map)?|nCopies))");

  private static final Pattern FACTORIES =
      Pattern.compile("synchronized.*|newSetFromMap|newKeySet|noneOf|allOf");

  private final TypeDiscovery discovery;
  private final Field field;
  private final boolean isNullMarked;
  private final FieldAssignments.@Nullable Call source;

  TypeMapper(TypeDiscovery discovery, Field field) {
    this.discovery = discovery;
    this.field = field;
    isNullMarked = isNullMarked(field.getDeclaringClass());
    ClassSkeleton skeleton = discovery.loader.skeleton(field.getDeclaringClass());
    source = skeleton == null ? null : skeleton.assignments.onlySource(field);
  }

  /** Whether strings or numbers fit this type as well as objects do. */
  static boolean holdsAnything(Class<?> type) {
    return type != String.class
        && type != Integer.class
        && (type.isAssignableFrom(String.class) || type.isAssignableFrom(Integer.class));
  }

  Type type() throws Unmapped {
    ClassSkeleton skeleton = discovery.loader.skeleton(field.getDeclaringClass());
    if (skeleton != null && skeleton.missingTypes.containsKey(field.getName())) {
      throw new Unmapped("it " + DeriveReport.needs(skeleton.missingTypes.get(field.getName())));
    }
    Type type = present(field.getGenericType(), field.getAnnotatedType(), made(), false);
    boolean isAlwaysNew =
        source != null && source.isConstructor() && Modifier.isFinal(field.getModifiers());
    boolean isRequired =
        field.getType().isPrimitive()
            || isAlwaysNew
            || (!field.isAnnotationPresent(Nullable.class)
                && (field.isAnnotationPresent(NonNull.class)
                    || isNonNull(field.getAnnotatedType())));
    return isRequired ? type : new Type.Maybe(type);
  }

  /** Whether the constructor makes a collection that its items alone would not bring back. */
  boolean needsRefill() {
    if (source == null || !isCollection(field.getType()) || field.getDeclaringClass().isRecord()) {
      return false;
    } else if (!source.isConstructor()) {
      return source.owner().startsWith("java.util.")
          && field.getType() != EnumSet.class
          && FACTORIES.matcher(source.method()).matches();
    }
    Class<?> made = made();
    if (PLAIN_COLLECTIONS.contains(made)) {
      return source.descriptor().equals("(IFZ)V"); // A LinkedHashMap in the order of access.
    }
    boolean isDefault = source.descriptor().equals("()V") || made == EnumMap.class;
    return made != field.getType() || !isDefault;
  }

  /** Whether the field only ever holds an immutable collection, such as one of {@code List.of}. */
  boolean isUnmodifiable() {
    return source != null
        && isCollection(field.getType())
        && IMMUTABLE_FACTORIES.matcher(source.owner() + "." + source.method()).matches();
  }

  /** The class of the field's value, as far as it is known. */
  private Class<?> made() {
    Class<?> made =
        source != null && source.isConstructor() ? discovery.loader.find(source.owner()) : null;
    return made == null ? field.getType() : made;
  }

  private boolean isCollection(Class<?> type) {
    return discovery.classes.isJdk(type)
        && (type == Iterable.class
            || Collection.class.isAssignableFrom(type)
            || Map.class.isAssignableFrom(type));
  }

  private Type part(java.lang.reflect.Type java, @Nullable AnnotatedType use, boolean isKey)
      throws Unmapped {
    Class<?> raw = Generics.erase(java);
    Type type = present(java, use, raw, isKey);
    return raw.isPrimitive() || isNonNull(use) ? type : new Type.Maybe(type);
  }

  private Type present(
      java.lang.reflect.Type java, @Nullable AnnotatedType use, Class<?> made, boolean isKey)
      throws Unmapped {
    Class<?> raw = Generics.erase(java);
    Type scalar = SCALARS.get(MethodType.methodType(raw).unwrap().returnType());
    if (scalar != null) {
      return scalar;
    } else if (raw == String.class) {
      return Type.Builtin.STRING;
    } else if (isKey && (raw.isArray() || ExternSuggester.builtIn(raw) == Type.Builtin.BYTES)) {
      throw new Unmapped("a " + raw.getSimpleName() + " cannot be a key; wrap it in a class");
    } else if (raw == byte[].class) {
      return Type.Builtin.BYTES;
    } else if (raw.isArray()) {
      java.lang.reflect.Type item =
          java instanceof GenericArrayType generic
              ? generic.getGenericComponentType()
              : raw.getComponentType();
      AnnotatedType itemUse =
          use instanceof AnnotatedArrayType array ? array.getAnnotatedGenericComponentType() : null;
      return new Type.Sequence(Type.Sequence.Kind.ARRAY, part(item, itemUse, false));
    } else if (discovery.exclusions.has(raw)) {
      throw new Unmapped(null);
    } else if (isCollection(raw) && !discovery.isDeclared(raw)) {
      return collection(java, use, made, isKey);
    } else if (holdsAnything(raw)) {
      if (raw == Object.class && java instanceof Class) {
        discovery.report.note(
            "%s.%s is an `any`; name the classes that it can hold on the command line"
                .formatted(field.getDeclaringClass().getSimpleName(), field.getName()));
      }
      return Type.Builtin.ANY;
    }
    return named(java, use, raw, isKey);
  }

  private Type collection(
      java.lang.reflect.Type java, @Nullable AnnotatedType use, Class<?> made, boolean isKey)
      throws Unmapped {
    Class<?> raw = Generics.erase(java);
    if (Map.class.isAssignableFrom(raw)) {
      return new Type.Mapping(
          argument(java, use, Map.class, 0, true), argument(java, use, Map.class, 1, isKey));
    } else if (Set.class.isAssignableFrom(made)) {
      Type item = argument(java, use, Iterable.class, 0, true);
      return new Type.Sequence(Type.Sequence.Kind.SET, item);
    }
    Type item = argument(java, use, Iterable.class, 0, isKey);
    Class<?> chosen = made == LinkedList.class ? raw : made;
    if (Queue.class.isAssignableFrom(chosen) && chosen != LinkedList.class) {
      Type present = item.withoutMaybe();
      return new Type.Sequence(Type.Sequence.Kind.QUEUE, present);
    }
    return new Type.Sequence(Type.Sequence.Kind.LIST, item);
  }

  private Type argument(
      java.lang.reflect.Type java,
      @Nullable AnnotatedType use,
      Class<?> owner,
      int position,
      boolean isKey)
      throws Unmapped {
    java.lang.reflect.Type argument = Generics.argument(java, owner, position);
    AnnotatedType[] uses =
        use instanceof AnnotatedParameterizedType generic
            ? generic.getAnnotatedActualTypeArguments()
            : new AnnotatedType[0];
    boolean isStated = position < uses.length && uses[position].getType().equals(argument);
    return part(argument, isStated ? uses[position] : null, isKey);
  }

  private Type named(
      java.lang.reflect.Type java, @Nullable AnnotatedType use, Class<?> raw, boolean isKey)
      throws Unmapped {
    String obstacle = discovery.obstacle(raw);
    if (obstacle != null) {
      throw new Unmapped(obstacle);
    }
    DerivedType derived = discovery.open(raw);
    if (derived == null || derived.kind != DerivedType.Kind.EXTERN) {
      discovery.openArguments(java);
    }
    if (derived == null) {
      return Type.Builtin.ANY;
    }
    List<Type> arguments = new ArrayList<>();
    for (int i = 0; i < derived.parameters.size(); i++) {
      String parameter = "<" + derived.parameters.get(i);
      boolean isHashed =
          derived.storedAs.startsWith("set" + parameter)
              || derived.storedAs.startsWith("map" + parameter);
      arguments.add(argument(java, use, raw, i, isKey || isHashed));
    }
    return switch (derived.kind) {
      case CLASS, INTERFACE -> new Type.Reference(Type.Reference.Kind.STRONG, derived.name);
      case STRUCT -> new Type.Struct(derived.name);
      case ENUM -> new Type.Enumeration(derived.name);
      // This is only printed, and an extern prints without its stored type, so any will do.
      case EXTERN -> new Type.Extern(derived.name, arguments, Type.Builtin.ANY);
    };
  }

  /** A variable or wildcard may stand for a nullable type even in null-marked code. */
  private boolean isNonNull(@Nullable AnnotatedType use) {
    if (use == null || use.isAnnotationPresent(Nullable.class)) {
      return false;
    }
    boolean isOpen = use instanceof AnnotatedTypeVariable || use instanceof AnnotatedWildcardType;
    return use.isAnnotationPresent(NonNull.class) || (isNullMarked && !isOpen);
  }

  private static boolean isNullMarked(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getDeclaringClass()) {
      boolean isMarked = level.isAnnotationPresent(NullMarked.class);
      if (isMarked || level.isAnnotationPresent(NullUnmarked.class)) {
        return isMarked;
      }
    }
    return type.getPackage().isAnnotationPresent(NullMarked.class);
  }
}
