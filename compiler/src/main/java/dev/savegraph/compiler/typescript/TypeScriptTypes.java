package dev.savegraph.compiler.typescript;

import dev.savegraph.type.Type;
import java.util.Set;

/** Spells the types of a schema as the TypeScript package gives their values. */
final class TypeScriptTypes {
  /** Words that cannot name a type, and the names that a generated module uses itself. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          Map Set Types Uint8Array abstract any as asserts await bigint boolean break case catch \
          class const continue debugger declare default delete descriptors do else enum export \
          extends false finally for function if implements import in infer instanceof interface \
          intrinsic is keyof let never new null number object package private protected public \
          readonly return static string super switch symbol this throw true try type typeof \
          undefined unique unknown var void while with yield"""
              .split(" "));

  private TypeScriptTypes() {}

  /** No name in a schema has a dollar sign, so an escaped name clashes with none. */
  static String name(String declared) {
    return RESERVED.contains(declared) ? declared + "$" : declared;
  }

  static String of(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case BOOL -> "boolean";
        case CHAR -> "string";
        case INT64, UINT64 -> "bigint";
        default -> "number";
      };
    } else if (type instanceof Type.Builtin builtin) {
      return switch (builtin) {
        case STRING -> "string";
        case BYTES -> "Uint8Array";
        case ANY -> "unknown";
      };
    } else if (type instanceof Type.Maybe maybe) {
      return maybe.value() == Type.Builtin.ANY ? "unknown" : of(maybe.value()) + " | null";
    } else if (type instanceof Type.Sequence sequence) {
      return sequence(sequence);
    } else if (type instanceof Type.Mapping map) {
      String holder = comparesNatively(map.key()) ? "Map" : "$.ValueMap";
      return holder + "<" + of(map.key()) + ", " + of(map.value()) + ">";
    } else if (type instanceof Type.Reference reference) {
      return name(reference.target())
          + switch (reference.kind()) {
            case STRONG -> "";
            case WEAK -> " | null";
            case CROSSREF, LINK -> " | $.Outside";
          };
    }
    // A struct or enum is spelled by its name, and a stored type holds no extern.
    return name(type.toString());
  }

  private static String sequence(Type.Sequence sequence) {
    String item = of(sequence.item());
    if (sequence.kind() == Type.Sequence.Kind.SET) {
      return (comparesNatively(sequence.item()) ? "Set<" : "$.ValueSet<") + item + ">";
    }
    return item.contains("|") ? "(" + item + ")[]" : item + "[]";
  }

  /**
   * Whether JavaScript's own equality is right for keys of this type, as the package decides it.
   */
  private static boolean comparesNatively(Type key) {
    Type value = key.withoutMaybe();
    if (value instanceof Type.Reference reference) {
      return reference.kind() == Type.Reference.Kind.STRONG
          || reference.kind() == Type.Reference.Kind.WEAK;
    }
    return value instanceof Type.Scalar
        ? value != Type.Scalar.FLOAT32 && value != Type.Scalar.FLOAT64
        : value == Type.Builtin.STRING || value instanceof Type.Enumeration;
  }
}
