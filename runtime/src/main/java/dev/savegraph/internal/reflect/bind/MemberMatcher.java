package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.reflect.classes.Generics;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.JavaMembers;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.StructDef;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pairs the fields of one class or struct with those of its Java class, and leaves none over. */
final class MemberMatcher {
  private final ReflectedSchema types;
  private final Composite type;
  private final Class<?> javaClass;

  /** Those of the class, and of its Java superclasses up to the schema's base. */
  private final List<Field> javaFields;

  private final List<@Nullable Field> saved = new ArrayList<>();
  private final DirectAccess direct;

  /** The JDK's collection that the class extends, unless a base in the schema does so. */
  private final @Nullable CollectionKind inherited;

  private boolean hasItems;

  MemberMatcher(
      ReflectedSchema types, Composite type, Class<?> javaClass, @Nullable Class<?> base) {
    this.types = types;
    this.type = type;
    this.javaClass = javaClass;
    javaFields = Reflection.instanceFields(javaClass, base);
    inherited =
        base != null && CollectionKind.extendedBy(base) != null
            ? null
            : CollectionKind.extendedBy(javaClass);
    direct = new DirectAccess(types, type, javaClass);
  }

  JavaMembers match() {
    List<JavaField> fields = new ArrayList<>();
    for (dev.savegraph.type.Field field : type.fields()) {
      JavaField found = field.isSide() ? null : matchField(field);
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
        constructor != null
            && (Reflection.isRecord(javaClass)
                || (type instanceof ClassDef && isDesugaredRecord())),
        positions,
        direct.binding,
        direct.covers(constructor, positions));
  }

  /** The fields that the constructor takes. */
  private List<Field> parameters() {
    if (Reflection.isRecord(javaClass)) {
      List<Field> components = new ArrayList<>();
      for (String name : Objects.requireNonNull(Reflection.components(javaClass))) {
        components.add(find(name));
      }
      return components;
    } else if (isDesugaredRecord()) {
      return new ArrayList<>(saved);
    }
    return type instanceof StructDef
            && Reflection.constructor(javaClass) == null
            && !Reflection.hidesConstructor(javaClass)
        ? new ArrayList<Field>(saved)
        : Collections.emptyList();
  }

  /**
   * Whether a class has the shape that Android's build tools give a record, and its binding has
   * noted at compile time that the components are the schema's fields. Without that it loads as any
   * class.
   */
  private boolean isDesugaredRecord() {
    boolean isSuch = direct.callsFullConstructor() && Modifier.isFinal(javaClass.getModifiers());
    for (Field field : javaFields) {
      isSuch &= Modifier.isFinal(field.getModifiers());
    }
    return isSuch;
  }

  private @Nullable JavaField matchField(dev.savegraph.type.Field field) {
    String subject = type.name() + "." + field.name();
    String name = types.annotations.javaName(type, field.name());
    Field java = find(name);
    boolean isItems = name.equals(JavaField.SUPER) && inherited != null && type instanceof ClassDef;
    if (java == null && !isItems) {
      fault("has no instance field `" + name + "`; name it with `@java` on " + subject);
      return null;
    } else if (isItems ? hasItems : saved.contains(java)) {
      fault("has one field `" + name + "`, which the schema lists twice");
      return null;
    } else if (java != null && !Reflection.open(java)) {
      saved.add(java);
      fault("keeps `" + name + "` closed; open its package, or declare the class as an extern");
      return null;
    }
    hasItems |= isItems;
    saved.add(java);
    Set<String> said = new HashSet<>();
    for (String annotation : List.of("copied", "refilled", "unmodifiable", "unordered")) {
      if (types.annotations.has(subject, annotation)) {
        said.add(annotation);
      }
    }
    if (types.annotations.list(type.name(), "replaces").contains(name)) {
      said.add("replaces");
    }
    if (said.contains("refilled")
        && (type instanceof StructDef || Reflection.isRecord(javaClass))) {
      fault("is made from its fields, so " + subject + " cannot be `@refilled`");
    }
    java.lang.reflect.Type generic =
        java == null ? Generics.inheritedCollection(javaClass) : java.getGenericType();
    TypeMatcher matcher = new TypeMatcher(types);
    ValueType valueType = matcher.field(field.declaredType(), generic, said.contains("refilled"));
    String objection = matcher.objection();
    if (objection == null
        && said.contains("unmodifiable")
        && (valueType.rule == null || !valueType.rule.canSeal())) {
      objection = "`@unmodifiable` needs a List, Set, Map or Collection";
    }
    if (objection != null) {
      String declared = generic instanceof Class<?> c ? c.getTypeName() : generic.toString();
      types.fault(
          subject
              + " is "
              + field.declaredType()
              + " in the schema, but "
              + declared
              + " in Java: "
              + objection);
    }
    return new JavaField(
        java,
        field.name(),
        field.formerNames(),
        saved.size() - 1,
        valueType,
        said,
        java != null && direct.covers(java));
  }

  private void checkNoneIsLeft() {
    List<Field> left = new ArrayList<>(javaFields);
    left.removeAll(saved);
    for (String name : types.annotations.ignored(type)) {
      if (!left.remove(find(name)) && !name.equals(JavaField.SUPER)) {
        fault("has no unsaved instance field `" + name + "`; take it out of `@ignore`");
      }
    }
    if (type instanceof ClassDef it && types.isWrittenWhole(it, javaClass)) {
      return;
    }
    if (inherited != null
        && !hasItems
        && !types.annotations.ignored(type).contains(JavaField.SUPER)) {
      fault(
          "would not save the items of its "
              + inherited.word
              + "; add a field such as `@java(\"super\") items`, as `derive` does");
    }
    for (Field field : left) {
      Class<?> owner = field.getDeclaringClass();
      boolean isSeed =
          owner == Random.class
              && type instanceof ClassDef it
              && types.nearestWith(it, "serialized") != null;
      if (!Reflection.holdsState(field) || isSeed) {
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
