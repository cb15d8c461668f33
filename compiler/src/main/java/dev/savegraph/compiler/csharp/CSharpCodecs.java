package dev.savegraph.compiler.csharp;

import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The codecs that the binding class declares: one for each type in use, after those that it needs.
 */
final class CSharpCodecs {
  private final CSharpNames names;
  private final CSharpTypes types;
  private final Map<Type, String> fields = new HashMap<>();
  private final List<String> declarations = new ArrayList<>();

  CSharpCodecs(CSharpNames names) {
    this.names = names;
    types = new CSharpTypes(names, null);
  }

  List<String> declarations() {
    return declarations;
  }

  /** The codec of a field, as the binding class names it. */
  String of(Field field) {
    return of(CSharpTypes.nullableIfWeak(field.declaredType()));
  }

  String of(Type declared) {
    Type type = types.resolve(declared);
    String field = fields.get(type);
    if (field == null) {
      String value = "Codecs." + make(type);
      field = "C" + fields.size();
      fields.put(type, field);
      declarations.add(
          "internal static readonly %s<%s> %s = %s;"
              .formatted(
                  types.isReadOnly(type) ? "CollectionCodec" : "Codec",
                  types.spell(type),
                  field,
                  value));
    }
    return field;
  }

  /** A member of the binding class, as any other file names it. */
  String qualified(String member) {
    return "global::Savegraph.Binding." + names.bindingClass() + "." + member;
  }

  /** The argument for a new set or map with these keys; empty if .NET compares them as saves do. */
  String comparer(Type declaredKey) {
    Type key = types.resolve(declaredKey.withoutMaybe());
    if (key == Type.Builtin.STRING
        || key instanceof Type.Reference
        || key instanceof Type.Enumeration
        || key instanceof Type.Struct) {
      return "";
    }
    return qualified(of(declaredKey)) + ".Comparer";
  }

  /** The same for a map, which wraps a key that may be null. */
  String mapComparer(Type key) {
    String comparer = comparer(key);
    return comparer.isEmpty() || !(key instanceof Type.Maybe)
        ? comparer
        : "global::Savegraph.Binding.Codecs.NullableKey(" + qualified(of(key)) + ").Comparer";
  }

  private String make(Type type) {
    if (type instanceof Type.Scalar scalar && scalar.isInteger()) {
      return "Whole<" + types.spell(type) + ">(value => unchecked((long)value))";
    } else if (type == Type.Scalar.FLOAT32 || type == Type.Scalar.FLOAT64) {
      return type == Type.Scalar.FLOAT32 ? "Float32" : "Float64";
    } else if (type instanceof Type.Builtin builtin) {
      return switch (builtin) {
        case STRING -> "Text";
        case BYTES -> "Bytes";
        case ANY -> "Any";
      };
    } else if (type instanceof Type.Maybe maybe) {
      return "Optional(" + of(maybe.value()) + ")";
    } else if (type instanceof Type.Sequence sequence) {
      return sequence(sequence);
    } else if (type instanceof Type.Mapping map) {
      String key =
          map.key() instanceof Type.Maybe
              ? "Codecs.NullableKey(" + of(map.key()) + ")"
              : of(map.key());
      return "Map(" + key + ", " + of(map.value()) + ")";
    } else if (type instanceof Type.Reference reference) {
      return (reference.kind() == Type.Reference.Kind.LINK ? "Link<" : "Reference<")
          + types.declared(reference.target())
          + ">()";
    } else if (type instanceof Type.Extern extern) {
      return "Extern<%s, %s>(\"%s\", %s)"
          .formatted(
              types.spell(type),
              types.spell(extern.storedAs()),
              extern.name(),
              of(extern.storedAs()));
    } else if (type instanceof Type.Struct struct) {
      names.schema().structDef(struct.name()).fields().forEach(this::of);
      return "Struct<%1$s>(Read%2$s, Write%2$s)"
          .formatted(types.spell(type), names.type(struct.name()));
    }
    return "Scalar<" + types.spell(type) + ">()";
  }

  private String sequence(Type.Sequence sequence) {
    Type item = CSharpTypes.itemOf(sequence);
    return switch (sequence.kind()) {
      case LIST -> "List(" + of(item) + ")";
      case QUEUE -> "Queue(" + of(item) + ")";
      case SET -> "Set(" + of(item) + ")";
      case ARRAY ->
          item instanceof Type.Scalar
              ? "ScalarArray<" + types.spell(item) + ">()"
              : "Array(" + of(item) + ")";
    };
  }
}
