package dev.savegraph.compiler.java;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.savegraph.internal.column.Element;
import dev.savegraph.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Java type of each type of a schema. */
final class JavaTypes {
  static final AnnotationSpec UNCHECKED =
      AnnotationSpec.builder(SuppressWarnings.class).addMember("value", "$S", "unchecked").build();
  static final ClassName OBJECT = ClassName.get(Object.class);

  static final AnnotationSpec NULLABLE = AnnotationSpec.builder(Nullable.class).build();
  private static final ClassName LINK = ClassName.get("dev.savegraph", "Link");

  private final JavaNames names;

  JavaTypes(JavaNames names) {
    this.names = names;
  }

  /** The type of a field or array item. */
  TypeName of(Type type) {
    return type.isNullable() ? present(type).annotated(NULLABLE) : present(type);
  }

  /** The same without the outermost {@code @Nullable}. */
  TypeName present(Type type) {
    if (type instanceof Type.Maybe maybe) {
      return present(maybe.value()).box();
    } else if (type instanceof Type.Scalar scalar) {
      return TypeName.get(Element.of(scalar).javaType());
    } else if (type instanceof Type.Builtin builtin) {
      return switch (builtin) {
        case STRING -> ClassName.get(String.class);
        case BYTES -> ArrayTypeName.of(TypeName.BYTE);
        case ANY -> OBJECT;
      };
    } else if (type instanceof Type.Sequence sequence) {
      return switch (sequence.kind()) {
        case ARRAY -> ArrayTypeName.of(of(sequence.item()));
        case LIST -> generic(ClassName.get(List.class), parts(type));
        case QUEUE -> generic(ClassName.get(Deque.class), parts(type));
        case SET -> generic(ClassName.get(Set.class), parts(type));
      };
    } else if (type instanceof Type.Mapping) {
      return generic(ClassName.get(Map.class), parts(type));
    } else if (type instanceof Type.Reference link && link.kind() == Type.Reference.Kind.LINK) {
      return ParameterizedTypeName.get(LINK, names.type(link.target()));
    }
    ClassName named = names.type(namesIn(type).findFirst().orElseThrow());
    return parts(type).isEmpty() ? named : generic(named, parts(type));
  }

  /** Whether this is a list, queue, set or map that is never null: a field of it is final. */
  static boolean isCollection(Type type) {
    return type instanceof Type.Mapping
        || (type instanceof Type.Sequence sequence && sequence.kind() != Type.Sequence.Kind.ARRAY);
  }

  /** The class that a new list, queue, set or map has. */
  static Class<?> implementation(Type collection) {
    if (!(collection instanceof Type.Sequence sequence)) {
      return LinkedHashMap.class;
    }
    return switch (sequence.kind()) {
      case LIST -> ArrayList.class;
      case QUEUE -> ArrayDeque.class;
      case SET -> LinkedHashSet.class;
      case ARRAY -> throw new IllegalArgumentException(collection + " is no collection");
    };
  }

  /** Whether the JVM cannot check a cast to this type. */
  static boolean isGeneric(TypeName type) {
    return type instanceof ArrayTypeName array
        ? isGeneric(array.componentType())
        : type instanceof ParameterizedTypeName;
  }

  /** The types that are written directly inside this one. */
  static List<Type> parts(Type type) {
    if (type instanceof Type.Maybe maybe) {
      return List.of(maybe.value());
    } else if (type instanceof Type.Sequence sequence) {
      return List.of(sequence.item());
    } else if (type instanceof Type.Mapping map) {
      return List.of(map.key(), map.value());
    }
    return type instanceof Type.Extern extern ? extern.arguments() : List.of();
  }

  /** This type, and then all that are written inside it. */
  static Stream<Type> flatten(Type type) {
    return Stream.concat(Stream.of(type), parts(type).stream().flatMap(JavaTypes::flatten));
  }

  /** The declarations and externs that a type is written with, from left to right. */
  static Stream<String> namesIn(Type type) {
    return flatten(type)
        .mapMulti(
            (part, found) -> {
              if (part instanceof Type.Reference reference) {
                found.accept(reference.target());
              } else if (part instanceof Type.Struct struct) {
                found.accept(struct.name());
              } else if (part instanceof Type.Enumeration enumeration) {
                found.accept(enumeration.name());
              } else if (part instanceof Type.Extern extern) {
                found.accept(extern.name());
              }
            });
  }

  private TypeName generic(ClassName raw, List<Type> arguments) {
    // A collection loses the entry of a cleared weak reference, so it holds no null for one.
    return ParameterizedTypeName.get(
        raw,
        arguments.stream()
            .map(type -> type instanceof Type.Maybe ? of(type) : present(type).box())
            .toArray(TypeName[]::new));
  }
}
