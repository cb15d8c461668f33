package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.MethodCode;
import dev.savegraph.derive.classfile.ProgramCode;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.reflect.classes.Generics;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the static fields that hold what a save can reach, and tells the schema which ones name it.
 */
final class ConstantFinder {
  private final TypeDiscovery discovery;
  private final ProgramCode code;

  /** The application's, and the final ones of its libraries that it can reach. */
  private final Set<Field> statics = new LinkedHashSet<>();

  private final Map<Field, Set<MethodCode>> receivers = new HashMap<>();
  private final Map<Field, List<MethodCode>> readers = new HashMap<>();

  ConstantFinder(TypeDiscovery discovery) {
    this.discovery = discovery;
    code = discovery.code;
    code.reached().stream()
        .flatMap(method -> Stream.concat(method.staticReads.stream(), method.staticWrites.stream()))
        .distinct()
        .map(this::field)
        .filter(
            field ->
                field != null
                    && (discovery.classes.isOwn(field.getDeclaringClass()) || isFinal(field)))
        .forEach(statics::add);
  }

  private @Nullable Field field(MethodCode.Member member) {
    Class<?> owner =
        member.descriptor().length() == 1 || code.isSavegraph(member.owner())
            ? null
            : discovery.loader.find(member.owner().replace('/', '.'));
    if (owner == null || discovery.classes.isJdk(owner) || discovery.exclusions.has(owner)) {
      return null;
    }
    return Stream.of(owner.getDeclaredFields())
        .filter(
            it ->
                it.getName().equals(member.name())
                    && !it.isSynthetic()
                    && !it.getType().isEnum()
                    && it.getType() != String.class)
        .findFirst()
        .orElse(null);
  }

  private static boolean isFinal(Field field) {
    return Modifier.isFinal(field.getModifiers());
  }

  void addTo(List<DerivedType> derivedTypes) {
    for (DerivedType derived : derivedTypes) {
      Map<String, List<String>> stated =
          derived.isNew ? Map.of() : discovery.old.origin(derived.name).annotations();
      List<Field> holders =
          statics.stream().filter(field -> mentions(field.getGenericType(), derived.java)).toList();
      if (!discovery.isBound(derived) || stated.containsKey("copied")) {
        continue;
      }
      if (derived.kind == DerivedType.Kind.STRUCT && derived.isNew && !holders.isEmpty()) {
        discovery.report.note(
            "a constant (%s) loads as an equal value, as %s is a struct"
                .formatted(holders.get(0).getName(), derived.name));
      } else if (derived.kind == DerivedType.Kind.CLASS
          || derived.kind == DerivedType.Kind.INTERFACE) {
        List<Field> all = new ArrayList<>(holders);
        for (Field field : derived.savedFields.keySet()) {
          all.addAll(flowingInto(field));
          statics.stream().filter(constant -> mayArrive(constant, field)).forEach(all::add);
        }
        list(derived, all, stated);
        markIfFixed(derived, stated.containsKey("fixed"));
      }
    }
  }

  /** Whether a type is a class, or an array or one of the JDK's collections of it. */
  private boolean mentions(java.lang.reflect.Type type, Class<?> wanted) {
    Class<?> raw = Generics.erase(type);
    if (raw.isArray()) {
      return mentions(
          type instanceof GenericArrayType array
              ? array.getGenericComponentType()
              : raw.getComponentType(),
          wanted);
    }
    return raw == wanted
        || (TypeClassifier.isContainer(raw)
            && type instanceof ParameterizedType generic
            && Stream.of(generic.getActualTypeArguments())
                .anyMatch(argument -> mentions(argument, wanted)));
  }

  /** The static lambdas, comparators, collections and JDK values that may get into a field. */
  private List<Field> flowingInto(Field field) {
    Class<?> type = field.getType();
    if (type.isPrimitive()
        || type == String.class
        || (!type.isArray() && !discovery.classes.isJdk(type))) {
      return List.of();
    }
    boolean isOwn = discovery.classes.isOwn(field.getDeclaringClass());
    Set<MethodCode> around = isOwn ? code.around(field) : Set.of();
    return statics.stream()
        .filter(it -> it.getType().isArray() || discovery.classes.isJdk(it.getType()))
        .filter(
            it ->
                isOwn
                    ? isCode(it) || fits(it, field)
                    : isCode(it) && it.getType() == type && mayReach(it, field))
        .filter(
            it ->
                !isOwn
                    || around.stream()
                        .anyMatch(
                            method ->
                                code.has(method.staticReads, it)
                                    && (isCode(it)
                                        || code.has(method.writes, field)
                                        || mayPassOn(method, it))))
        .toList();
  }

  /** Whether a field can hold a static one's value, as a list of items cannot hold one of mods. */
  private static boolean fits(Field constant, Field field) {
    boolean fits = field.getType().isAssignableFrom(constant.getType());
    if (TypeClassifier.isContainer(field.getType())
        && constant.getGenericType() instanceof ParameterizedType from
        && field.getGenericType() instanceof ParameterizedType to
        && from.getActualTypeArguments().length == to.getActualTypeArguments().length) {
      for (int i = 0; i < to.getActualTypeArguments().length; i++) {
        Class<?> given = Generics.erase(from.getActualTypeArguments()[i]);
        Class<?> held = Generics.erase(to.getActualTypeArguments()[i]);
        fits &= held.isAssignableFrom(given) || given.isAssignableFrom(held);
      }
    }
    return fits;
  }

  /**
   * Whether a lambda or a sentinel may get into a library's field. Naming one that cannot would tie
   * the schema to a library that the saves do not need.
   */
  private boolean mayReach(Field constant, Field field) {
    Class<?> holder = constant.getDeclaringClass();
    String owner = ClassPath.internalName(field.getDeclaringClass());
    return discovery.classes.isSurelyOwn(holder)
        || (constant.getType() != Object.class
            && discovery.classes.areTogether(holder, field.getDeclaringClass()))
        || readers
            .computeIfAbsent(
                constant,
                key -> code.reached().stream().filter(it -> code.has(it.staticReads, key)).toList())
            .stream()
            .anyMatch(
                it ->
                    it.self.owner().equals(owner)
                        || code.has(it.writes, field)
                        || it.calls.stream().anyMatch(call -> call.owner().equals(owner))
                        || (discovery.classes.isOwn(it.self.owner())
                            && !discovery.classes.isOwn(holder)));
  }

  /** Whether a static value with an identity may be passed into a field from any distance. */
  private boolean mayArrive(Field constant, Field field) {
    Class<?> type = constant.getType();
    JdkValues.Entry standard = JdkValues.ofValue(type);
    boolean isWhole = fits(constant, field);
    return (type.isArray() || discovery.classes.isJdk(type))
        && (standard == null || !standard.adapter().isImmutable())
        && discovery.classes.isOwn(field.getDeclaringClass())
        && (isWhole || mentions(field.getGenericType(), type))
        && receivers
            .computeIfAbsent(constant, it -> code.receivers(it, holder -> canHold(holder, type)))
            .stream()
            .anyMatch(method -> code.has(isWhole ? method.writes : method.reads, field));
  }

  private boolean canHold(org.objectweb.asm.Type holder, Class<?> type) {
    Class<?> named =
        holder.getDescriptor().length() == 1
            ? null
            : discovery.loader.find(holder.getInternalName().replace('/', '.'));
    return named != null && named.isAssignableFrom(type);
  }

  /** Whether a method may hand a constant array or collection to a setter or a constructor. */
  private static boolean mayPassOn(MethodCode method, Field field) {
    return isFinal(field)
        && (field.getType().isArray() || TypeClassifier.isContainer(field.getType()))
        && !method.onlyLooksUp(field.getName());
  }

  private static boolean isCode(Field field) {
    return isFinal(field)
        && (Reflection.isFunctional(field.getType()) || field.getType() == Object.class);
  }

  private void list(DerivedType derived, List<Field> fields, Map<String, List<String>> stated) {
    Set<String> constants = new TreeSet<>();
    Set<String> variables = new TreeSet<>();
    for (Field field : fields) {
      Class<?> holder = field.getDeclaringClass();
      Class<?> type = field.getType();
      String name = SchemaEditor.javaName(holder);
      boolean isTable = type != derived.java && !isCode(field);
      if (isFinal(field) && !isTable) {
        // The runtime searches a class and its bases anyway.
        if ((holder.isInterface()
                || !holder.isAssignableFrom(derived.java)
                || derived.java.isInterface())
            && mayEscape(field)) {
          constants.add(name);
        }
      } else if (discovery.classes.isOwn(holder)) {
        (changes(field) ? variables : constants).add(name + "." + field.getName());
      }
    }
    for (String annotation : List.of("constants", "variables")) {
      Set<String> names = annotation.equals("constants") ? constants : variables;
      stated.getOrDefault("constants", List.of()).forEach(names::remove);
      stated.getOrDefault("variables", List.of()).forEach(names::remove);
      if (!names.isEmpty()) {
        derived.annotate(annotation, names);
      }
    }
  }

  /**
   * A private constant is mostly a scratch object, for which a save should not initialise its
   * class.
   */
  private boolean mayEscape(Field field) {
    if (!isCode(field)
        && !discovery.classes.isOwn(field.getDeclaringClass())
        && !field.getDeclaringClass().isInterface()) {
      return (Modifier.isPublic(field.getModifiers()) && isHandedOut(field))
          || code.usersOf(field).stream()
              .anyMatch(
                  method ->
                      !method
                          .self
                          .owner()
                          .equals(ClassPath.internalName(field.getDeclaringClass())));
    }
    return !Modifier.isPrivate(field.getModifiers()) || isCode(field) || isHandedOut(field);
  }

  /**
   * Whether a method that uses a constant returns a value of its type, or stores one in a field.
   */
  private boolean isHandedOut(Field field) {
    String descriptor = org.objectweb.asm.Type.getDescriptor(field.getType());
    return code.usersOf(field).stream()
        .anyMatch(
            method ->
                method.self.descriptor().endsWith(descriptor)
                    || method.writes.stream().anyMatch(it -> it.descriptor().equals(descriptor)));
  }

  /**
   * Whether anything but a constructor or the initialisation of a class may change what a field
   * holds.
   */
  private boolean changes(Field field) {
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    Class<?> type = field.getType();
    boolean isContainer =
        type.isArray()
            || TypeClassifier.isContainer(type)
            || (!isStatic
                && discovery.classes.isJdk(type)
                && !type.isPrimitive()
                && type != String.class
                && !Reflection.isFunctional(type));
    return code.usersOf(field).stream()
        .filter(method -> !code.onlyInitialises(method) && (isStatic || !method.isConstructor()))
        .anyMatch(
            method ->
                code.has(isStatic ? method.staticWrites : method.writes, field)
                    || (isContainer
                        && changesDirectly(method, type)
                        && !(isStatic && isFlat(field) && method.onlyLooksUp(field.getName()))));
  }

  /** Whether the items of a table are no tables, through which it could be changed. */
  private static boolean isFlat(Field field) {
    Stream<Class<?>> items =
        field.getGenericType() instanceof ParameterizedType generic
            ? Stream.of(generic.getActualTypeArguments()).map(Generics::erase)
            : Stream.ofNullable(field.getType().getComponentType());
    return items.noneMatch(it -> it.isArray() || TypeClassifier.isContainer(it));
  }

  /** Whether a method that uses a container also changes one of its type. */
  private static boolean changesDirectly(MethodCode method, Class<?> type) {
    return type.isArray()
        ? method.storesIntoArrays
        : method.changed.contains(ClassPath.internalName(type))
            || method.changed.contains("java/util/Collections");
  }

  private void markIfFixed(DerivedType derived, boolean isStated) {
    boolean hasConstants =
        derived.kind == DerivedType.Kind.CLASS
            && !derived.java.isRecord()
            && !Reflection.isAbstract(derived.java)
            && statics.stream()
                .anyMatch(
                    field ->
                        Stream.<Class<?>>concat(
                                Stream.of(derived.java.getInterfaces()),
                                Stream.<Class<?>>iterate(
                                    derived.java, it -> it != Object.class, Class::getSuperclass))
                            .anyMatch(
                                type ->
                                    !discovery.classes.isJdk(type)
                                        && mentions(field.getGenericType(), type)));
    boolean isFixed = hasConstants && isFixed(derived.java, new HashSet<>());
    if (isFixed && derived.isNew) {
      derived.annotate("fixed", List.of());
    } else if (isStated && hasConstants && !isFixed) {
      discovery.report.note(
          derived.name
              + " is `@fixed`, but its fields may change; take that out to save the state of its constants");
    }
  }

  private boolean isFixed(Class<?> type, Set<Class<?>> seen) {
    return type.isEnum()
        || discovery.classes.isJdk(type)
        || !seen.add(type)
        || Reflection.instanceFields(type, null).stream()
            .filter(
                field ->
                    !Modifier.isTransient(field.getModifiers()) || new SerialMethods(type).exist())
            .allMatch(field -> !changes(field) && isFixed(field.getType(), seen));
  }
}
