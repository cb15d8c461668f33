package dev.savegraph.derive;

import dev.savegraph.binding.DirectBinding;
import dev.savegraph.compiler.java.JavaGenerator;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.schema.model.Origin;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Finds the members of a class or struct that generated code may use, for {@code @direct}. */
final class DirectAccessFinder {
  private final TypeDiscovery discovery;
  private final DerivedType derived;

  /** The Java fields that this run adds, in the schema's order. */
  private final List<Field> added;

  DirectAccessFinder(TypeDiscovery discovery, DerivedType derived, List<Field> added) {
    this.discovery = discovery;
    this.derived = derived;
    this.added = added;
  }

  /**
   * Puts the binding into the class's package if it can reach more members from there, unless that
   * package is a library's.
   */
  void ofNewType() {
    String usual = discovery.old.schemaLine().packageName();
    String own = derived.java.getPackageName();
    List<String> members = members(usual);
    boolean canMove = discovery.classes.isSurelyOwn(derived.java) && !own.isEmpty();
    if (canMove && members(own).size() > members.size()) {
      members = members(own);
      derived.annotate("package", List.of(own));
    }
    List<String> all = new ArrayList<>(emptyConstructorUnlessAbstract());
    added.forEach(field -> all.add(field.getName()));
    if (!members.isEmpty()) {
      derived.annotate("direct", members.equals(all) && !derived.hasItems ? List.of() : members);
    }
  }

  /** A type without the annotation stays so. {@code known} are the Java names of its old fields. */
  void ofKnownType(Collection<String> known) {
    Origin origin = discovery.old.origin(derived.name);
    List<String> stated = origin.annotations().get("direct");
    if (stated == null) {
      return;
    }
    String from =
        origin.annotations().getOrDefault("package", List.of(origin.packageName())).get(0);
    List<String> fields = fields(from);
    if (!stated.isEmpty() && !fields.isEmpty()) {
      derived.annotate("direct", fields);
    } else if (stated.isEmpty() && fields.size() < added.size()) {
      // A bare `@direct` means all members, and a new one is out of reach, so the rest are listed.
      derived.annotate("direct", emptyConstructorUnlessAbstract());
      derived.annotate("direct", known);
      derived.annotate("direct", fields);
    }
  }

  private List<String> emptyConstructorUnlessAbstract() {
    return (derived.isNew ? derived.isAbstract : Reflection.isAbstract(derived.java))
        ? List.of()
        : List.of(DirectBinding.EMPTY_CONSTRUCTOR);
  }

  private List<String> members(String from) {
    return canName(derived.java, from)
        ? Stream.concat(constructor(from), fields(from).stream()).toList()
        : List.of();
  }

  private Stream<String> constructor(String from) {
    boolean isFull = derived.java.isRecord() && !added.isEmpty();
    Class<?>[] parameters =
        isFull ? added.stream().map(Field::getType).toArray(Class<?>[]::new) : new Class<?>[0];
    Constructor<?> constructor = Reflection.constructor(derived.java, parameters);
    boolean isUsable =
        constructor != null
            && !constructor.isSynthetic()
            && Reflection.isVisible(constructor.getModifiers(), derived.java, from)
            && constructor.getExceptionTypes().length == 0
            && !Reflection.isOverloaded(constructor)
            && Stream.of(parameters).allMatch(type -> canName(type, from))
            && (!derived.java.isRecord()
                || derived.java.getRecordComponents().length == added.size());
    return isUsable
        ? Stream.of(isFull ? DirectBinding.FULL_CONSTRUCTOR : DirectBinding.EMPTY_CONSTRUCTOR)
        : Stream.of();
  }

  private List<String> fields(String from) {
    return added.stream().filter(field -> canAssign(field, from)).map(Field::getName).toList();
  }

  private boolean canAssign(Field field, String from) {
    Class<?> owner = field.getDeclaringClass();
    // An inherited field of type T has the type of an argument, which is not looked up here.
    boolean hasKnownType =
        owner == derived.java
            || field.getGenericType() instanceof Class
            || field.getGenericType() instanceof ParameterizedType;
    return !Modifier.isFinal(field.getModifiers())
        && !field.isSynthetic()
        && JavaGenerator.canSpell(field.getName())
        && isInherited(field, from)
        && !Reflection.isHidden(field, derived.java)
        && hasKnownType
        && canName(field.getType(), from);
  }

  /** A field that is not public reaches a subclass only within its package. */
  private boolean isInherited(Field field, String from) {
    boolean isVisible = true;
    Class<?> above = field.getDeclaringClass().getSuperclass();
    for (Class<?> level = derived.java; level != null && level != above; ) {
      isVisible &= Reflection.isVisible(field.getModifiers(), level, from);
      level = level.getSuperclass();
    }
    return isVisible;
  }

  private static boolean canName(Class<?> type, String from) {
    if (type.isArray()) {
      return canName(type.getComponentType(), from);
    }
    Class<?> outer = type.getEnclosingClass();
    return type.isPrimitive()
        || (!TypeClassifier.isUnnamed(type)
            && Reflection.isVisible(type.getModifiers(), type, from)
            && JavaGenerator.canSpell(type.getSimpleName())
            && (from.isEmpty() || !type.getPackageName().isEmpty())
            && type.getName().matches("[\\w.$]+")
            && (outer == null || canName(outer, from)));
  }
}
