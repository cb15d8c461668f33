package dev.savegraph.compiler.csharp;

import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions with which new objects and structs start. */
final class CSharpValues {
  private final CSharpNames names;
  private final CSharpTypes types;

  CSharpValues(CSharpNames names, CSharpTypes types) {
    this.names = names;
    this.types = types;
  }

  /** The initial value of a field; null if it is the zero or null that C# gives it anyway. */
  @Nullable String initial(Field field) {
    Type type = types.resolve(field.declaredType());
    Literal stated = field.defaultValue();
    if (stated != null && stated != Literal.Null.NULL) {
      return value(stated, type);
    } else if (type.isNullable() || type instanceof Type.Scalar) {
      return null;
    } else if (type instanceof Type.Builtin && type != Type.Builtin.ANY) {
      return atom("", type);
    } else if (type instanceof Type.Sequence || type instanceof Type.Mapping) {
      return value(new Literal.Items(List.of()), type);
    } else if (type instanceof Type.Enumeration named) {
      return atom(names.schema().enumDef(named.name()).constants().get(0).name(), type);
    }
    return type instanceof Type.Struct named
        ? names.fullType(named.name()) + ".Default"
        : "default!";
  }

  private String value(Literal literal, Type declared) {
    Type type = types.resolve(declared.withoutMaybe());
    if (literal instanceof Literal.Atom atom) {
      return atom(atom.text(), type);
    }
    if (!(literal instanceof Literal.Items list)) {
      return "null";
    }
    List<Literal> items = list.items();
    List<String> parts = new ArrayList<>();
    if (type instanceof Type.Sequence sequence) {
      items.forEach(item -> parts.add(value(item, sequence.item())));
      return sequence(sequence, parts);
    } else if (type instanceof Type.Mapping map) {
      for (int i = 0; i < items.size(); i += 2) {
        parts.add(
            "{ %s, %s }"
                .formatted(value(items.get(i), map.key()), value(items.get(i + 1), map.value())));
      }
      return "new()" + braces(parts);
    }
    List<Field> fields = names.schema().structDef(type.toString()).fields();
    for (int i = 0; i < items.size(); i++) {
      parts.add(value(items.get(i), fields.get(i).declaredType()));
    }
    return "new " + types.spell(type) + "(" + String.join(", ", parts) + ")";
  }

  private String sequence(Type.Sequence type, List<String> items) {
    String item = types.spell(CSharpTypes.itemOf(type));
    String list = "new List<" + item + ">" + braces(items);
    return switch (type.kind()) {
      case LIST, SET -> "new()" + braces(items);
      case QUEUE -> items.isEmpty() ? "new()" : "new(" + list + ")";
      case ARRAY ->
          items.isEmpty() ? "global::System.Array.Empty<" + item + ">()" : list + ".ToArray()";
    };
  }

  private String atom(String text, Type type) {
    if (type == Type.Builtin.STRING) {
      return CSharpText.quote(text);
    } else if (type == Type.Builtin.BYTES) {
      String bytes =
          HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(HexFormat.of().parseHex(text));
      return text.isEmpty() ? "global::System.Array.Empty<byte>()" : "new byte[] { " + bytes + " }";
    } else if (type == Type.Scalar.CHAR) {
      return "'" + CSharpText.escape(Integer.parseInt(text)) + "'";
    } else if (type instanceof Type.Enumeration named) {
      return names.fullType(named.name())
          + "."
          + names.member(names.schema().enumDef(named.name()), text);
    } else if (type == Type.Scalar.FLOAT32 || type == Type.Scalar.FLOAT64) {
      boolean isSingle = type == Type.Scalar.FLOAT32;
      return switch (text) {
        // The NaN of .NET has its sign set, and that of a schema has not.
        case "NaN" ->
            "global::System.BitConverter."
                + (isSingle ? "Int32BitsToSingle(0x7FC00000)" : "Int64BitsToDouble(0x7FF8L << 48)");
        case "Infinity" -> types.spell(type) + ".PositiveInfinity";
        case "-Infinity" -> types.spell(type) + ".NegativeInfinity";
        default -> text + (isSingle ? "f" : "");
      };
    }
    return text;
  }

  private static String braces(List<String> items) {
    return items.isEmpty() ? "" : " { " + String.join(", ", items) + " }";
  }
}
