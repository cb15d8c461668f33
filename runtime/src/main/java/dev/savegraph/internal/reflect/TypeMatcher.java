package dev.savegraph.internal.reflect;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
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
final class TypeMatcher {
  private final ReflectedSchema types;
  private @Nullable String objection;

  TypeMatcher(ReflectedSchema types) {
    this.types = types;
  }

  /** The first thing that did not fit. */
  @Nullable String objection() {
    return objection;
  }

  /** {@code isRefilled} says that the constructor supplies a collection that a load cannot make. */
  Place field(Type type, java.lang.reflect.Type java, boolean isRefilled) {
    return type instanceof Type.Scalar scalar
        ? primitive(scalar, java)
        : match(type, java, isRefilled);
  }

  private Place primitive(Type.Scalar type, java.lang.reflect.Type java) {
    Class<?> wanted = Element.of(type).javaType();
    if (java != wanted) {
      boolean isBoxed = Generics.erase(java).isAssignableFrom(boxed(type));
      object(type + " is " + wanted + " in Java" + (isBoxed ? "; write `" + type + "?`" : ""));
    }
    return new Place(Place.Kind.LEAF, type, wanted, List.of());
  }

  private Place match(Type declared, java.lang.reflect.Type java, boolean isRefilled) {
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
      return new Place(Place.Kind.ANY, declared, raw, List.of());
    }
    Class<?> wanted = javaClass(type);
    if (wanted == null) {
      // The missing class is reported once, at its declaration.
      return new Place(Place.Kind.LEAF, declared, raw, List.of());
    } else if (!raw.isAssignableFrom(wanted)) {
      object(type + " is " + wanted.getTypeName() + " in Java");
    }
    return type instanceof Type.Extern ? extern(declared, java, wanted) : single(declared, wanted);
  }

  private Place single(Type declared, Class<?> javaClass) {
    Type type = declared.withoutMaybe();
    Place.Kind kind = Place.Kind.LEAF;
    if (type == Type.Builtin.BYTES) {
      kind = Place.Kind.ARRAY;
    } else if (type instanceof Type.Struct struct) {
      kind =
          types.isExisting(struct.name())
                  && !types.annotations.has(struct.name(), "copied")
                  && !Reflection.hasOnlyFinalFields(javaClass)
              ? Place.Kind.STRUCT
              : kind;
    } else if (type instanceof Type.Reference to
        && to.kind() == Type.Reference.Kind.STRONG
        && Reflection.isFunctional(javaClass)) {
      kind = Place.Kind.CODE;
    }
    return new Place(kind, declared, javaClass, List.of());
  }

  private Place array(Type declared, java.lang.reflect.Type java, Class<?> raw) {
    Type item = ((Type.Sequence) declared.withoutMaybe()).item();
    java.lang.reflect.Type component =
        Generics.bound(java) instanceof GenericArrayType generic
            ? generic.getGenericComponentType()
            : raw.getComponentType();
    if (component == null) {
      if (raw != Object.class) {
        object("array<" + item + "> needs an array");
      }
      Place part =
          item instanceof Type.Scalar scalar
              ? primitive(scalar, Element.of(scalar).javaType())
              : match(item, Object.class, false);
      return new Place(Place.Kind.ARRAY, declared, Generics.arrayOf(part.javaClass), List.of(part));
    }
    Class<?> made = Generics.arrayOf(Generics.erase(component));
    return new Place(Place.Kind.ARRAY, declared, made, List.of(field(item, component, false)));
  }

  private Place collection(
      Type declared, java.lang.reflect.Type java, Class<?> raw, boolean isRefilled) {
    Type type = declared.withoutMaybe();
    boolean isMap = type instanceof Type.Mapping;
    List<Place> parts = new ArrayList<>();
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
    Place place = new Place(isMap ? Place.Kind.MAP : Place.Kind.COLLECTION, declared, raw, parts);
    place.rule = rule;
    return place;
  }

  /** The arguments of a generic extern are still the field's own values. */
  private Place extern(Type declared, java.lang.reflect.Type java, Class<?> wanted) {
    Type.Extern type = (Type.Extern) declared.withoutMaybe();
    Map<String, Place> arguments = new HashMap<>();
    boolean isParallel = wanted.getTypeParameters().length == type.arguments().size();
    for (int i = 0; i < type.arguments().size(); i++) {
      Type argument = type.arguments().get(i);
      java.lang.reflect.Type given = isParallel ? Generics.argument(java, wanted, i) : Object.class;
      arguments.put(argument.toString(), match(argument, given, false));
    }
    Place place =
        new Place(
            Place.Kind.EXTERN,
            declared,
            wanted,
            List.of(insideAdapter(type.storedAs(), arguments)));
    place.isCopied = types.annotations.has(type.name(), "copied");
    return place;
  }

  private Place insideAdapter(Type declared, Map<String, Place> arguments) {
    Place argument = arguments.get(declared.toString());
    if (argument != null) {
      return argument;
    }
    Type type = declared.withoutMaybe();
    boolean isArray = TypeParts.is(type, Type.Sequence.Kind.ARRAY);
    Place place;
    if (type instanceof Type.Mapping || (type instanceof Type.Sequence && !isArray)) {
      List<Place> parts = new ArrayList<>();
      for (Type part : TypeParts.of(type)) {
        parts.add(insideAdapter(part, arguments));
      }
      place =
          new Place(
              type instanceof Type.Mapping ? Place.Kind.MAP : Place.Kind.COLLECTION,
              declared,
              Object.class,
              parts);
      place.rule = new CollectionRule(type, Object.class, Object.class);
    } else {
      place = match(declared, Object.class, false);
    }
    place.isInsideAdapter = place.kind != Place.Kind.EXTERN;
    return place;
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
