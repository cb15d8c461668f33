package dev.savegraph.internal.reflect;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.TypeVariable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches the schema's type of one field against the Java field's generic type, part by part. */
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

  JavaValueType field(Type type, java.lang.reflect.Type java, RefillPolicy refill) {
    return type instanceof Type.Scalar scalar ? primitive(scalar, java) : match(type, java, refill);
  }

  private JavaValueType primitive(Type.Scalar type, java.lang.reflect.Type java) {
    Class<?> wanted = Element.of(type).javaType();
    if (java != wanted) {
      boolean isBoxed = Generics.erase(java).isAssignableFrom(boxed(type));
      object(type + " is " + wanted + " in Java" + (isBoxed ? "; write `" + type + "?`" : ""));
    }
    return leaf(wanted);
  }

  private JavaValueType match(Type type, java.lang.reflect.Type java, RefillPolicy refill) {
    Class<?> raw = Generics.erase(java);
    if (type instanceof Type.Maybe maybe) {
      JavaValueType value = match(maybe.value(), java, refill);
      return new JavaValueType(value.javaClass(), Collections.singletonList(value), null, false);
    } else if (TypeParts.is(type, Type.Sequence.Kind.ARRAY)) {
      return array(((Type.Sequence) type).item(), java, raw);
    } else if (type instanceof Type.Sequence || type instanceof Type.Mapping) {
      return collection(type, java, raw, refill);
    } else if (type == Type.Builtin.ANY) {
      if (raw != Object.class && raw != Number.class && !raw.isInterface()) {
        object("any needs Object, Number or an interface");
      }
      return leaf(raw);
    }
    Class<?> wanted = javaClass(type);
    if (wanted == null) {
      return leaf(raw); // The missing class is reported once, at its declaration.
    } else if (!raw.isAssignableFrom(wanted)) {
      object(type + " is " + wanted.getTypeName() + " in Java");
    }
    return type instanceof Type.Extern extern ? extern(extern, java, wanted) : leaf(wanted);
  }

  private JavaValueType array(Type item, java.lang.reflect.Type java, Class<?> raw) {
    java.lang.reflect.Type component =
        Generics.bound(java) instanceof GenericArrayType generic
            ? generic.getGenericComponentType()
            : raw.getComponentType();
    if (component == null && raw != Object.class) {
      object("array<" + item + "> needs an array");
    }
    JavaValueType part;
    Class<?> made;
    if (component == null) {
      part =
          item instanceof Type.Scalar scalar
              ? leaf(Element.of(scalar).javaType())
              : match(item, Object.class, RefillPolicy.NEVER);
      made = part.javaClass();
    } else {
      part = field(item, component, RefillPolicy.NEVER);
      made = Generics.erase(component);
    }
    // Code that knows the type argument casts such an array to the class that it had.
    boolean isExact = component == null || component instanceof TypeVariable;
    return new JavaValueType(
        Generics.arrayOf(made), Collections.singletonList(part), null, isExact);
  }

  private JavaValueType collection(
      Type type, java.lang.reflect.Type java, Class<?> raw, RefillPolicy refill) {
    Class<?> owner = type instanceof Type.Mapping ? Map.class : Iterable.class;
    List<JavaValueType> parts = new ArrayList<>();
    for (Type part : TypeParts.of(type)) {
      parts.add(match(part, Generics.argument(java, owner, parts.size()), RefillPolicy.NEVER));
    }
    CollectionRule rule = new CollectionRule(type, raw, parts.get(0).javaClass(), refill);
    boolean isOwn =
        refill == RefillPolicy.PROMISED
            || (refill == RefillPolicy.CERTAIN && Reflection.isFromJdk(raw));
    Type first = TypeParts.of(type).get(0);
    if (!rule.fitsKind() || (raw == ArrayDeque.class && first instanceof Type.Maybe)) {
      objection = raw.getTypeName() + " cannot hold a " + type;
    } else if (refill == RefillPolicy.UNMODIFIABLE && !rule.canSeal()) {
      object("`@unmodifiable` needs a List, Set, Map or Collection");
    } else if (!rule.canCreate() && !isOwn) {
      object(
          "a load cannot make a "
              + raw.getName()
              + " from its items alone; mark the field `@refilled` if the constructor makes it,"
              + " or declare the class as an extern");
    }
    return new JavaValueType(raw, parts, rule, false);
  }

  /** The arguments of a generic extern are still the field's own values. */
  private JavaValueType extern(Type.Extern type, java.lang.reflect.Type java, Class<?> wanted) {
    Map<String, JavaValueType> arguments = new HashMap<>();
    boolean isParallel = wanted.getTypeParameters().length == type.arguments().size();
    for (int i = 0; i < type.arguments().size(); i++) {
      Type argument = type.arguments().get(i);
      java.lang.reflect.Type given = isParallel ? Generics.argument(java, wanted, i) : Object.class;
      arguments.put(argument.toString(), match(argument, given, RefillPolicy.NEVER));
    }
    JavaValueType stored = insideAdapter(type.storedAs(), arguments);
    return new JavaValueType(wanted, Collections.singletonList(stored), null, false);
  }

  private static JavaValueType insideAdapter(Type type, Map<String, JavaValueType> arguments) {
    JavaValueType argument = arguments.get(type.toString());
    if (argument != null) {
      return argument;
    }
    List<JavaValueType> parts = new ArrayList<>();
    for (Type part : TypeParts.of(type)) {
      parts.add(insideAdapter(part, arguments));
    }
    return new JavaValueType(JavaValueType.INSIDE_ADAPTER, parts, null, false);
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

  private static JavaValueType leaf(Class<?> javaClass) {
    return new JavaValueType(javaClass, Collections.emptyList(), null, false);
  }

  private void object(String reason) {
    if (objection == null) {
      objection = reason;
    }
  }
}
