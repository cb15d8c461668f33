package dev.savegraph.derive;

import dev.savegraph.binding.DirectBinding;
import dev.savegraph.compiler.java.JavaGenerator;
import dev.savegraph.internal.bound.Reflection;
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
  private final TypeDiscovery walk;
  private final DerivedType draft;

  /** The Java fields that this run adds, in the schema's order. */
  private final List<Field> added;

  DirectAccessFinder(TypeDiscovery walk, DerivedType draft, List<Field> added) {
    this.walk = walk;
    this.draft = draft;
    this.added = added;
  }

  /** The binding moves into the class's package only for gain, and never into a library's. */
  void ofNewType() {
    String usual = walk.old.schemaLine().javaPackage();
    String own = draft.java.getPackageName();
    List<String> members = members(usual);
    boolean canMove = walk.classes.isSurelyOwn(draft.java) && !own.isEmpty();
    if (canMove && members(own).size() > members.size()) {
      members = members(own);
      draft.annotate("package", List.of(own));
    }
    List<String> all = new ArrayList<>(emptyConstructorUnlessAbstract());
    added.forEach(field -> all.add(field.getName()));
    if (!members.isEmpty()) {
      draft.annotate("direct", members.equals(all) ? List.of() : members);
    }
  }

  /** A type without the annotation stays so. {@code known} are the Java names of its old fields. */
  void ofKnownType(Collection<String> known) {
    Origin origin = walk.old.origin(draft.name);
    List<String> stated = origin.annotations().get("direct");
    if (stated == null) {
      return;
    }
    String from =
        origin.annotations().getOrDefault("package", List.of(origin.javaPackage())).get(0);
    List<String> fields = fields(from);
    if (!stated.isEmpty() && !fields.isEmpty()) {
      draft.annotate("direct", fields);
    } else if (stated.isEmpty() && fields.size() < added.size()) {
      // The bare annotation no longer holds.
      draft.annotate("direct", emptyConstructorUnlessAbstract());
      draft.annotate("direct", known);
      draft.annotate("direct", fields);
    }
  }

  private List<String> emptyConstructorUnlessAbstract() {
    return Reflection.isAbstract(draft.java) ? List.of() : List.of(DirectBinding.EMPTY_CONSTRUCTOR);
  }

  private List<String> members(String from) {
    return canName(draft.java, from)
        ? Stream.concat(constructor(from), fields(from).stream()).toList()
        : List.of();
  }

  private Stream<String> constructor(String from) {
    boolean isFull = draft.java.isRecord() && !added.isEmpty();
    Class<?>[] parameters =
        isFull ? added.stream().map(Field::getType).toArray(Class<?>[]::new) : new Class<?>[0];
    Constructor<?> constructor = Reflection.constructor(draft.java, parameters);
    boolean isUsable =
        constructor != null
            && !constructor.isSynthetic()
            && Reflection.isVisible(constructor.getModifiers(), draft.java, from)
            && constructor.getExceptionTypes().length == 0
            && !Reflection.isOverloaded(constructor)
            && Stream.of(parameters).allMatch(type -> canName(type, from))
            && (!draft.java.isRecord() || draft.java.getRecordComponents().length == added.size());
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
        owner == draft.java
            || field.getGenericType() instanceof Class
            || field.getGenericType() instanceof ParameterizedType;
    return !Modifier.isFinal(field.getModifiers())
        && !field.isSynthetic()
        && JavaGenerator.canSpell(field.getName())
        && isInherited(field, from)
        && !Reflection.isHidden(field, draft.java)
        && hasKnownType
        && canName(field.getType(), from);
  }

  /** A field that is not public reaches a subclass only within its package. */
  private boolean isInherited(Field field, String from) {
    boolean isVisible = true;
    Class<?> above = field.getDeclaringClass().getSuperclass();
    for (Class<?> level = draft.java; level != null && level != above; ) {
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
        || (Reflection.isVisible(type.getModifiers(), type, from)
            && JavaGenerator.canSpell(type.getSimpleName())
            && (from.isEmpty() || !type.getPackageName().isEmpty())
            && type.getName().matches("[\\w.$]+")
            && (outer == null || canName(outer, from)));
  }
}
