package dev.savegraph.internal.reflect;

import dev.savegraph.type.Composite;
import dev.savegraph.type.StructDef;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the fields of one class or struct with those of its Java class, and leaves none over. */
final class MemberMatcher {
  private final ReflectedSchema types;
  private final Composite type;
  private final Class<?> javaClass;

  /** Those of the class, and of its Java superclasses up to the schema's base. */
  private final List<Field> javaFields;

  private final List<Field> saved = new ArrayList<>();
  private final DirectAccess direct;

  MemberMatcher(
      ReflectedSchema types, Composite type, Class<?> javaClass, @Nullable Class<?> base) {
    this.types = types;
    this.type = type;
    this.javaClass = javaClass;
    javaFields = Reflection.instanceFields(javaClass, base);
    direct = new DirectAccess(types, type, javaClass);
  }

  JavaMembers match() {
    List<JavaField> fields = new ArrayList<>();
    for (dev.savegraph.type.Field field : type.fields()) {
      JavaField found = matchField(field);
      if (found != null) {
        fields.add(found);
      }
    }
    checkNoneIsLeft();
    JavaField[] all = fields.toArray(new JavaField[0]);
    List<Field> parameters = parameters();
    Class<?>[] parameterTypes = new Class<?>[parameters.size()];
    int[] positions = new int[parameterTypes.length];
    for (int i = 0; i < positions.length; i++) {
      parameterTypes[i] = parameters.get(i).getType();
      positions[i] = saved.indexOf(parameters.get(i));
    }
    Constructor<?> constructor = Reflection.constructor(javaClass, parameterTypes);
    boolean isClosed =
        constructor == null && Reflection.hidesConstructor(javaClass, parameterTypes);
    if (constructor == null && type instanceof StructDef) {
      fault(
          isClosed
              ? Reflection.CLOSED_CONSTRUCTOR
              : "needs a constructor without arguments, or with the fields in the schema's order");
    }
    return new JavaMembers(
        all,
        constructor,
        isClosed,
        positions,
        direct.binding,
        direct.covers(constructor, positions));
  }

  /** The fields that the constructor takes. */
  private List<Field> parameters() {
    if (Reflection.isRecord(javaClass)) {
      List<Field> components = new ArrayList<>();
      for (String name : Reflection.components(javaClass)) {
        components.add(find(name));
      }
      return components;
    }
    return type instanceof StructDef
            && Reflection.constructor(javaClass) == null
            && !Reflection.hidesConstructor(javaClass)
        ? saved
        : Collections.emptyList();
  }

  private @Nullable JavaField matchField(dev.savegraph.type.Field field) {
    String subject = type.name() + "." + field.name();
    String name = types.annotations.javaName(type, field.name());
    Field java = find(name);
    if (java == null) {
      fault("has no instance field `" + name + "`; name it with `@java` on " + subject);
      return null;
    } else if (saved.contains(java)) {
      fault("has one field `" + name + "`, which the schema lists twice");
      return null;
    }
    saved.add(java);
    RefillPolicy refill = refill(java, subject);
    TypeMatcher matcher = new TypeMatcher(types);
    JavaValueType slot = matcher.field(field.declaredType(), java.getGenericType(), refill);
    if (matcher.objection() != null) {
      String generic = java.getGenericType().toString();
      String declared = java.getGenericType() instanceof Class<?> c ? c.getTypeName() : generic;
      types.fault(
          subject
              + " is "
              + field.declaredType()
              + " in the schema, but "
              + declared
              + " in Java: "
              + matcher.objection());
    }
    try {
      java.setAccessible(true);
      boolean isCopied = types.annotations.isCopied(subject);
      return new JavaField(java, saved.size() - 1, slot, isCopied, refill, direct.covers(java));
    } catch (RuntimeException e) {
      fault("keeps `" + name + "` closed; open its package, or declare the class as an extern");
      return null;
    }
  }

  private RefillPolicy refill(Field java, String subject) {
    boolean isPromised = types.annotations.isRefilled(subject);
    if (types.annotations.isUnmodifiable(subject)) {
      return RefillPolicy.UNMODIFIABLE;
    } else if (type instanceof StructDef || Reflection.isRecord(javaClass)) {
      if (isPromised) {
        fault("is made from its fields, so " + subject + " cannot be `@refilled`");
      }
      return RefillPolicy.NEVER;
    } else if (isPromised) {
      return RefillPolicy.PROMISED;
    } else if (!Modifier.isFinal(java.getModifiers()) || types.annotations.isCopied(subject)) {
      return RefillPolicy.NEVER;
    }
    return Reflection.hasOneSource(java) ? RefillPolicy.CERTAIN : RefillPolicy.IF_PLAIN;
  }

  private void checkNoneIsLeft() {
    List<Field> left = new ArrayList<>(javaFields);
    left.removeAll(saved);
    for (String name : types.annotations.ignored(type)) {
      if (!left.remove(find(name))) {
        fault("has no unsaved instance field `" + name + "`; take it out of `@ignore`");
      }
    }
    for (Field field : left) {
      Class<?> owner = field.getDeclaringClass();
      if (!Reflection.holdsState(field)) {
        continue;
      }
      String name = Reflection.nameAmong(javaFields, field);
      String ignore = "`@ignore(\"" + name + "\")`";
      if (field.isSynthetic()) {
        fault(
            "would not save `"
                + name
                + "`, its hidden outer instance or captured variable; make"
                + " the class static, add a field with `@java(\""
                + name
                + "\")`, or write "
                + ignore);
      } else {
        fault(
            "would not save the field `"
                + name
                + "`"
                + (owner == javaClass ? "" : " of " + owner.getName())
                + "; add it to the schema, make it transient, or write "
                + ignore);
      }
    }
  }

  private @Nullable Field find(String name) {
    return Reflection.findAmong(javaFields, name);
  }

  private void fault(String problem) {
    types.fault(type, javaClass, problem);
  }
}
