package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.reflect.classes.Generics;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.CollectionRule;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import java.lang.reflect.GenericArrayType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays the schema's type of one field over the Java field's generic type. */
public final class TypeMatcher {
  private final ReflectedSchema types;
  private @Nullable String objection;

  public TypeMatcher(ReflectedSchema types) {
    this.types = types;
  }

  /** The first thing that did not fit. */
  @Nullable String objection() {
    return objection;
  }

  /** {@code isRefilled} says that the constructor supplies a collection that a load cannot make. */
  public ValueType field(Type type, java.lang.reflect.Type java, boolean isRefilled) {
    return type instanceof Type.Scalar scalar
        ? primitive(scalar, java)
        : match(type, java, isRefilled);
  }

  private ValueType primitive(Type.Scalar type, java.lang.reflect.Type java) {
    Class<?> wanted = Element.of(type).javaType();
    if (java != wanted) {
      boolean isBoxed = Generics.erase(java).isAssignableFrom(boxed(type));
      object(type + " is " + wanted + " in Java" + (isBoxed ? "; write `" + type + "?`" : ""));
    }
    return new ValueType(ValueType.Kind.LEAF, type, wanted, List.of());
  }

  private ValueType match(Type declared, java.lang.reflect.Type java, boolean isRefilled) {
    Class<?> raw = Generics.erase(java);
    Type type = declared.withoutMaybe();
    if (TypeParts.is(type, Type.Sequence.Kind.ARRAY)) {
      return array(declared, java, raw);
    } else if (type instanceof Type.Sequence || type instanceof Type.Mapping) {
      return collection(declared, java, raw, isRefilled);
    } else if (type == Type.Builtin.ANY) {
      if (raw.isPrimitive()) {
        object("any needs a class or an interface");
      }
      return new ValueType(ValueType.Kind.ANY, declared, raw, List.of());
    }
    Class<?> wanted = javaClass(type);
    if (wanted == null) {
      // The missing class is reported once, at its declaration.
      return new ValueType(ValueType.Kind.LEAF, declared, raw, List.of());
    } else if (!raw.isAssignableFrom(wanted)) {
      object(type + " is " + wanted.getTypeName() + " in Java");
    }
    return type instanceof Type.Extern ? extern(declared, java, wanted) : single(declared, wanted);
  }

  private ValueType single(Type declared, Class<?> javaClass) {
    Type type = declared.withoutMaybe();
    ValueType.Kind kind = ValueType.Kind.LEAF;
    if (type == Type.Builtin.BYTES) {
      kind = ValueType.Kind.ARRAY;
    } else if (type instanceof Type.Struct struct) {
      kind =
          types.isExisting(struct.name())
                  && !types.annotations.has(struct.name(), "copied")
                  && !Reflection.hasOnlyFinalFields(javaClass)
              ? ValueType.Kind.STRUCT
              : kind;
    } else if (type instanceof Type.Reference to
        && to.kind() == Type.Reference.Kind.STRONG
        && Reflection.isFunctional(javaClass)) {
      kind = ValueType.Kind.CODE;
    }
    return new ValueType(kind, declared, javaClass, List.of());
  }

  private ValueType array(Type declared, java.lang.reflect.Type java, Class<?> raw) {
    Type item = ((Type.Sequence) declared.withoutMaybe()).item();
    java.lang.reflect.Type component =
        Generics.bound(java) instanceof GenericArrayType generic
            ? generic.getGenericComponentType()
            : raw.getComponentType();
    if (component == null) {
      if (raw != Object.class) {
        object("array<" + item + "> needs an array");
      }
      ValueType part =
          item instanceof Type.Scalar scalar
              ? primitive(scalar, Element.of(scalar).javaType())
              : match(item, Object.class, false);
      return new ValueType(
          ValueType.Kind.ARRAY, declared, Generics.arrayOf(part.javaClass), List.of(part));
    }
    Class<?> made = Generics.arrayOf(Generics.erase(component));
    return new ValueType(
        ValueType.Kind.ARRAY, declared, made, List.of(field(item, component, false)));
  }

  private ValueType collection(
      Type declared, java.lang.reflect.Type java, Class<?> raw, boolean isRefilled) {
    Type type = declared.withoutMaybe();
    boolean isMap = type instanceof Type.Mapping;
    List<ValueType> parts = new ArrayList<>();
    for (Type part : TypeParts.of(type)) {
      parts.add(
          match(
              part,
              Generics.argument(java, isMap ? Map.class : Iterable.class, parts.size()),
              false));
    }
    CollectionRule rule = new CollectionRule(type, raw, parts.get(0).javaClass);
    if (!rule.fitsKind() || (raw == ArrayDeque.class && parts.get(0).isOptional)) {
      objection = raw.getTypeName() + " cannot hold a " + type;
    } else if (!rule.canCreate() && !isRefilled && !Reflection.isFromJdk(raw)) {
      object(
          "a load cannot make a "
              + raw.getName()
              + " from its items alone; declare it as a class with a field"
              + " `@java(\"super\") items`, as `derive` does");
    }
    ValueType valueType =
        new ValueType(isMap ? ValueType.Kind.MAP : ValueType.Kind.COLLECTION, declared, raw, parts);
    valueType.rule = rule;
    return valueType;
  }

  /** The arguments of a generic extern are still the field's own values. */
  private ValueType extern(Type declared, java.lang.reflect.Type java, Class<?> wanted) {
    Type.Extern type = (Type.Extern) declared.withoutMaybe();
    Map<String, ValueType> arguments = new HashMap<>();
    boolean isParallel = wanted.getTypeParameters().length == type.arguments().size();
    for (int i = 0; i < type.arguments().size(); i++) {
      Type argument = type.arguments().get(i);
      java.lang.reflect.Type given = isParallel ? Generics.argument(java, wanted, i) : Object.class;
      arguments.put(argument.toString(), match(argument, given, false));
    }
    ValueType valueType =
        new ValueType(
            ValueType.Kind.EXTERN,
            declared,
            wanted,
            List.of(insideAdapter(type.storedAs(), arguments)));
    valueType.isCopied = types.annotations.has(type.name(), "copied");
    return valueType;
  }

  private ValueType insideAdapter(Type declared, Map<String, ValueType> arguments) {
    ValueType argument = arguments.get(declared.toString());
    if (argument != null) {
      return argument;
    }
    Type type = declared.withoutMaybe();
    boolean isArray = TypeParts.is(type, Type.Sequence.Kind.ARRAY);
    ValueType valueType;
    if (type instanceof Type.Mapping || (type instanceof Type.Sequence && !isArray)) {
      List<ValueType> parts = new ArrayList<>();
      for (Type part : TypeParts.of(type)) {
        parts.add(insideAdapter(part, arguments));
      }
      valueType =
          new ValueType(
              type instanceof Type.Mapping ? ValueType.Kind.MAP : ValueType.Kind.COLLECTION,
              declared,
              Object.class,
              parts);
      valueType.rule = new CollectionRule(type, Object.class, Object.class);
    } else {
      valueType = match(declared, Object.class, false);
    }
    valueType.isInsideAdapter = valueType.kind != ValueType.Kind.EXTERN;
    return valueType;
  }

  private @Nullable Class<?> javaClass(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return boxed(scalar);
    } else if (type instanceof Type.Builtin) {
      return type == Type.Builtin.STRING ? String.class : byte[].class;
    } else if (type instanceof Type.Reference to) {
      return to.kind() == Type.Reference.Kind.LINK ? types.linkClass : types.javaClass(to.target());
    }
    return types.javaClass(type instanceof Type.Extern extern ? extern.name() : type.toString());
  }

  private static Class<?> boxed(Type.Scalar type) {
    return PrimitiveArrays.zero(Element.of(type).javaType()).getClass();
  }

  private void object(String reason) {
    if (objection == null) {
      objection = reason;
    }
  }
}
