package dev.savegraph.compiler.csharp;

import dev.savegraph.type.Type;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells the types of a schema in C#, as seen from one namespace. */
final class CSharpTypes {
  private final CSharpNames names;
  private final @Nullable String namespace;

  /** Without a namespace, every declared type gets its full name. */
  CSharpTypes(CSharpNames names, @Nullable String namespace) {
    this.names = names;
    this.namespace = namespace;
  }

  /** The type of a field or of an array's item, where a weak reference may be null. */
  static Type nullableIfWeak(Type type) {
    return type instanceof Type.Reference && type.isNullable() ? new Type.Maybe(type) : type;
  }

  /** The type of the items of a sequence. */
  static Type itemOf(Type.Sequence sequence) {
    return sequence.kind() == Type.Sequence.Kind.ARRAY
        ? nullableIfWeak(sequence.item())
        : sequence.item();
  }

  /** An extern that has no C# type is simply what it is stored as. */
  Type resolve(Type type) {
    return type instanceof Type.Extern extern && externName(extern) == null
        ? resolve(extern.storedAs())
        : type;
  }

  /** Whether a field of this type keeps one collection for good. */
  boolean isReadOnly(Type type) {
    return resolve(type) instanceof Type.Mapping
        || (resolve(type) instanceof Type.Sequence sequence
            && sequence.kind() != Type.Sequence.Kind.ARRAY);
  }

  String declared(String name) {
    return names.namespace(name).equals(namespace) ? names.type(name) : names.fullType(name);
  }

  /** The type arguments of an extern's adapter. */
  String adapterArguments(Type.Extern extern) {
    return spell(extern) + ", " + spell(extern.storedAs());
  }

  String spell(Type declared) {
    Type type = resolve(declared);
    if (type instanceof Type.Scalar scalar) {
      return scalar(scalar);
    } else if (type instanceof Type.Builtin builtin) {
      return switch (builtin) {
        case STRING -> "string";
        case BYTES -> "byte[]";
        case ANY -> "object";
      };
    } else if (type instanceof Type.Maybe maybe) {
      return spell(maybe.value()) + "?";
    } else if (type instanceof Type.Sequence sequence) {
      String item = spell(itemOf(sequence));
      return switch (sequence.kind()) {
        case LIST -> "List<" + item + ">";
        case QUEUE -> "Queue<" + item + ">";
        case SET -> "OrderedSet<" + item + ">";
        case ARRAY -> item + "[]";
      };
    } else if (type instanceof Type.Mapping map) {
      return "OrderedMap<" + spell(map.key()) + ", " + spell(map.value()) + ">";
    } else if (type instanceof Type.Reference reference) {
      String target = declared(reference.target());
      return reference.kind() == Type.Reference.Kind.LINK ? "Link<" + target + ">" : target;
    } else if (type instanceof Type.Extern extern) {
      String arguments =
          extern.arguments().stream().map(this::spell).collect(Collectors.joining(", "));
      return "global::" + externName(extern) + (arguments.isEmpty() ? "" : "<" + arguments + ">");
    }
    return declared(type.toString());
  }

  private @Nullable String externName(Type.Extern extern) {
    return names.checked().origin(extern.name()).argument(CSharpBackend.ANNOTATION);
  }

  private static String scalar(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOL -> "bool";
      case CHAR -> "char";
      case INT8 -> "sbyte";
      case INT16 -> "short";
      case INT32 -> "int";
      case INT64 -> "long";
      case UINT8 -> "byte";
      case UINT16 -> "ushort";
      case UINT32 -> "uint";
      case UINT64 -> "ulong";
      case FLOAT32 -> "float";
      case FLOAT64 -> "double";
    };
  }
}
