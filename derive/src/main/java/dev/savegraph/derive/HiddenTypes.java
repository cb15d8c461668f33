package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.MethodCode;
import dev.savegraph.derive.classfile.ProgramCode;
import dev.savegraph.internal.extern.KotlinLazy;
import dev.savegraph.internal.reflect.classes.Generics;
import dev.savegraph.internal.reflect.classes.Reflection;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that a field can hold although its type does not lead to them: those in an
 * {@code Object}, subclasses of collections, comparators, and what a class's own serialization
 * writes. It goes by the code around the field. A class that it misses makes a save fail with the
 * fix.
 */
final class HiddenTypes {
  private final TypeDiscovery discovery;
  private final ProgramCode code;
  private final Map<Class<?>, Boolean> saveable = new HashMap<>();

  HiddenTypes(TypeDiscovery discovery) {
    this.discovery = discovery;
    code = discovery.code;
  }

  void behind(Field field) {
    if (field.getType().getName().equals(KotlinLazy.CLASS_NAME)) {
      inLazyBlock(field);
    }
    Set<Class<?>> open = new LinkedHashSet<>();
    boolean isOwn = discovery.classes.isOwn(field.getDeclaringClass());
    // What a library's type variable stands for shows where the application gives it an argument.
    if (isOwn || !holdsArguments(field)) {
      collectOpen(field.getGenericType(), open);
    }
    if (isOwn && isGenericContainer(field.getGenericType())) {
      open.add(Object.class); // It is a raw type, so no argument tells what it holds.
    }
    if (open.isEmpty()) {
      return;
    }
    Set<Class<?>> found = new LinkedHashSet<>();
    code.around(field).forEach(method -> found.addAll(mentionedIn(method)));
    if (!isOwn) {
      // A library passes its objects on through more methods than are worth following.
      open.stream()
          .filter(type -> !TypeMapper.holdsAnything(type) && type != Class.class)
          .flatMap(type -> discovery.classes.created(type).stream())
          .filter(type -> discovery.classes.areTogether(type, field.getDeclaringClass()))
          .forEach(found::add);
    }
    open.stream().filter(TypeClassifier::isContainer).flatMap(this::fromKotlin).forEach(found::add);
    found.stream()
        .filter(
            type -> open.stream().anyMatch(it -> it == Class.class || it.isAssignableFrom(type)))
        .forEach(this::declare);
  }

  /** Whether a field is a {@code T} or {@code T[]}, or the {@code Object[]} that stands for one. */
  private static boolean holdsArguments(Field field) {
    java.lang.reflect.Type type = field.getGenericType();
    return (type instanceof GenericArrayType array ? array.getGenericComponentType() : type)
            instanceof TypeVariable
        || (type == Object[].class && isGenericContainer(field.getDeclaringClass()));
  }

  private static boolean isGenericContainer(java.lang.reflect.Type type) {
    return type instanceof Class<?> raw
        && TypeClassifier.isContainer(raw)
        && raw.getTypeParameters().length > 0;
  }

  /** What the block of Kotlin's {@code by lazy} captures, and what it may give. */
  private void inLazyBlock(Field field) {
    for (MethodCode method : code.methodsOf(field.getDeclaringClass())) {
      if (KotlinLazy.isBlockOf(field, method.self.name())) {
        org.objectweb.asm.Type type = org.objectweb.asm.Type.getType(method.self.descriptor());
        Stream.concat(Stream.of(type.getArgumentTypes()), Stream.of(type.getReturnType()))
            .<@Nullable Class<?>>map(it -> discovery.loader.find(it.getClassName()))
            .filter(it -> it != null && !discovery.classes.isJdk(it))
            .forEach(this::declare);
        mentionedIn(method).stream().filter(discovery.classes::isOwn).forEach(this::declare);
        Stream.of(List.class, Set.class, Map.class)
            .flatMap(this::fromKotlin)
            .forEach(this::declare);
      }
    }
  }

  /** Kotlin's {@code emptyList} and its like hide classes behind an interface of the JDK. */
  private Stream<Class<?>> fromKotlin(Class<?> collection) {
    return discovery.classes.created(collection).stream()
        .filter(type -> type.getName().startsWith("kotlin.collections."));
  }

  /** Adds the JDK's types in a field's type that an application's class may stand for. */
  private void collectOpen(java.lang.reflect.Type type, Set<Class<?>> open) {
    Class<?> raw = Generics.erase(type);
    if (raw.isArray()) {
      collectOpen(
          type instanceof GenericArrayType array
              ? array.getGenericComponentType()
              : raw.getComponentType(),
          open);
    } else if (discovery.classes.isJdk(raw)
        && !raw.isEnum()
        && (raw == Class.class || !Modifier.isFinal(raw.getModifiers()))) {
      open.add(raw);
    }
    boolean isCollection = discovery.classes.isJdk(raw) && TypeClassifier.isContainer(raw);
    if (isCollection && raw != List.class && raw != ArrayList.class) {
      open.add(Comparator.class);
    }
    if (Generics.bound(type) instanceof ParameterizedType generic
        && raw != Class.class
        && !Reflection.isFunctional(raw)) {
      // A variable may be among the arguments of its own bound.
      Stream.of(generic.getActualTypeArguments())
          .filter(argument -> generic == type || Generics.bound(argument) instanceof Class)
          .forEach(argument -> collectOpen(argument, open));
    } else if (isCollection) {
      open.add(Object.class);
    }
  }

  /** What a class writes in place of its fields, or beside them. */
  void writtenBy(Class<?> type) {
    for (MethodCode method : code.methodsOf(type)) {
      if (Set.of("writeObject", "writeExternal", "writeReplace").contains(method.self.name())) {
        mentionedIn(method).stream()
            .filter(
                it ->
                    Serializable.class.isAssignableFrom(it)
                        && !Throwable.class.isAssignableFrom(it))
            .forEach(this::declare);
        boolean readsAll =
            !method.self.name().equals("writeReplace") && discovery.classes.isOwn(type);
        for (Field field : Reflection.instanceFields(type, type.getSuperclass())) {
          if (code.has(method.reads, field)
              || (readsAll && !Modifier.isTransient(field.getModifiers()))) {
            within(field.getGenericType());
            behind(field);
          }
        }
      }
    }
  }

  private void within(java.lang.reflect.Type type) {
    Class<?> raw = Generics.erase(type);
    if (raw.isArray()) {
      within(
          type instanceof GenericArrayType array
              ? array.getGenericComponentType()
              : raw.getComponentType());
    } else if (isSaveable(raw) && (raw.isEnum() || !discovery.classes.isJdk(raw))) {
      discovery.open(raw);
    }
    discovery.openArguments(type);
  }

  private List<Class<?>> mentionedIn(MethodCode method) {
    Stream<String> typed =
        Stream.concat(
                method.staticReads.stream()
                    .map(it -> org.objectweb.asm.Type.getType(it.descriptor())),
                method.calls.stream()
                    .map(it -> org.objectweb.asm.Type.getReturnType(it.descriptor())))
            .filter(it -> it.getSort() == org.objectweb.asm.Type.OBJECT)
            .map(org.objectweb.asm.Type::getInternalName);
    return Stream.of(method.created.stream(), method.named.stream(), typed)
        .flatMap(names -> names)
        .filter(name -> !name.startsWith("["))
        .distinct()
        .<@Nullable Class<?>>map(name -> discovery.loader.find(name.replace('/', '.')))
        .filter(type -> type != null && (type.isEnum() || !discovery.classes.isJdk(type)))
        .toList();
  }

  private void declare(Class<?> type) {
    if (!code.isSavegraph(ClassPath.internalName(type)) && !isTool(type) && isSaveable(type)) {
      discovery.open(type);
    }
  }

  /** Whether a library's class is one that code uses on the way, and hardly ever keeps. */
  private boolean isTool(Class<?> type) {
    return !discovery.classes.isOwn(type)
        && (Iterator.class.isAssignableFrom(type)
            || type.getName().matches("kotlin\\..*(SubList|EnumEntries)|.*\\$Companion"));
  }

  /**
   * Whether declaring a class on a guess cannot make the format ask for an adapter or a
   * constructor.
   */
  private boolean isSaveable(Class<?> type) {
    if (type.isArray()) {
      return isSaveable(type.getComponentType());
    } else if (type.isPrimitive() || discovery.isDeclared(type)) {
      return true;
    } else if (type.isEnum()) {
      return discovery.obstacle(type) == null && !discovery.exclusions.has(type);
    } else if (discovery.classes.isJdk(type)) {
      return type == String.class
          || type.isInterface()
          || TypeMapper.holdsAnything(type)
          || Number.class.isAssignableFrom(type)
          || type == Boolean.class
          || type == Character.class
          || TypeClassifier.isContainer(type)
          || ExternSuggester.isStandard(type);
    }
    if (saveable.putIfAbsent(type, true) == null) {
      boolean isOwn = discovery.classes.isSurelyOwn(type);
      saveable.put(
          type,
          !discovery.exclusions.has(type)
              && discovery.obstacle(type) == null
              && (!discovery.isExtern(type) || discovery.classes.adapterOf(type) != null)
              && (!isOwn
                  || Reflection.instanceFields(type, null).stream()
                      .filter(Reflection::holdsState)
                      .allMatch(
                          field ->
                              discovery.exclusions.has(field.getType())
                                  || isSaveable(field.getType()))));
    }
    return saveable.getOrDefault(type, false);
  }
}
