package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassSkeleton;
import dev.savegraph.derive.classfile.MethodCode;
import dev.savegraph.internal.reflect.classes.Generics;
import dev.savegraph.internal.reflect.classes.Reflection;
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
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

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

  private final TypeDiscovery discovery;
  private final Field field;
  private final boolean isNullMarked;

  /** The class that every constructor makes for a final field; else null. */
  private final @Nullable Class<?> made;

  TypeMapper(TypeDiscovery discovery, Field field) {
    this.discovery = discovery;
    this.field = field;
    isNullMarked = isNullMarked(field.getDeclaringClass());
    made = Modifier.isFinal(field.getModifiers()) ? alwaysMade() : null;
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
    Type type =
        present(
            field.getGenericType(),
            field.getAnnotatedType(),
            made == null ? field.getType() : made,
            false);

    boolean isRequired =
        field.getType().isPrimitive()
            || made != null
            || (!field.isAnnotationPresent(Nullable.class)
                && (field.isAnnotationPresent(NonNull.class)
                    || isNonNull(field.getAnnotatedType())));
    // The cell of a lambda holds null.
    return isRequired && !Reflection.isFunctional(field.getType()) ? type : new Type.Maybe(type);
  }

  private @Nullable Class<?> alwaysMade() {
    Set<String> sources = new HashSet<>();
    for (MethodCode method : discovery.code.methodsOf(field.getDeclaringClass())) {
      List<MethodCode.Instruction> steps = method.instructions;
      boolean branches = false;
      for (int i = 1; i < steps.size(); i++) {
        MethodCode.Member member = steps.get(i).member();
        MethodCode.Member call =
            steps.get(i - 1).opcode() == Opcodes.INVOKESPECIAL ? steps.get(i - 1).member() : null;
        branches |= steps.get(i).opcode() == Opcodes.GOTO;
        if (member != null && steps.get(i).opcode() == Opcodes.PUTFIELD) {
          if (member.name().equals(field.getName())) {
            sources.add(
                call == null || branches || !call.name().equals("<init>") ? "" : call.owner());
          }
          branches = false;
        }
      }
    }
    return sources.size() == 1
        ? discovery.loader.find(sources.iterator().next().replace('/', '.'))
        : null;
  }

  /** The type of the items of the JDK's collection that a class extends. */
  static Type inheritedItems(TypeDiscovery discovery, Class<?> subclass) throws Unmapped {
    java.lang.reflect.Type inherited = Generics.inheritedCollection(subclass);
    Field any = Reflection.instanceFields(subclass, null).get(0);
    discovery.openArguments(subclass.getGenericSuperclass());
    return new TypeMapper(discovery, any)
        .collection(inherited, null, Generics.erase(inherited), false);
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
    return raw.isPrimitive() || (isNonNull(use) && !Reflection.isFunctional(raw))
        ? type
        : new Type.Maybe(type);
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
    } else if (isKey && (raw.isArray() || raw == BitSet.class || raw == Random.class)) {
      return Type.Builtin.ANY; // The language has no keys of these types, but an any can hold them.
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
    } else if (holdsAnything(raw) || isOpaque(raw)) {
      if (!Reflection.isFunctional(raw)) {
        discovery.openArguments(java);
      }
      return Type.Builtin.ANY;
    }
    return named(java, use, raw, isKey);
  }

  /**
   * Whether the field can only be refused by its value: a lambda's type, or one that nobody would
   * adapt.
   */
  private boolean isOpaque(Class<?> raw) {
    if (Map.Entry.class.isAssignableFrom(raw)
        && discovery.classes.isJdk(raw)
        && !discovery.isDeclared(raw)) {
      return true;
    }
    if (discovery.isDeclared(raw)
        || !discovery.classes.isJdk(raw)
        || ExternSuggester.isStandard(raw)
        || raw.isEnum()
        || discovery.isForcedExtern(raw)) {
      return false;
    }
    Class<?> owner = field.getDeclaringClass();
    return raw == Enum.class
        || raw == Record.class
        || (discovery.isExtern(raw)
            && ((raw.isInterface() && !Iterator.class.isAssignableFrom(raw))
                || !discovery.classes.isSurelyOwn(owner)
                || TypeClassifier.isUnnamed(owner)));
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
    if (derived.isNew
        && discovery.classes.isSurelyOwn(field.getDeclaringClass())
        && discovery.classes.mayBeHandle(raw)) {
      discovery.report.note(
          "%s is saved by its fields; if it stands for an asset or a device, derive with `--extern %s`"
              .formatted(raw.getSimpleName(), raw.getName()));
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
