package dev.savegraph.internal.schema;

import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A type as one word of a {@link SchemaText} line, such as {@code map<string,weak<Agent>>}. */
final class TypeText {
  // Externs add levels that are not stored, so the text may nest deeper than the stored type.
  private static final int MAX_DEPTH = 8 * SchemaLimits.MAX_NESTING;

  private final Map<String, Type> valueTypes;
  private final String text;
  private int at;

  private TypeText(String text, Map<String, Type> valueTypes) {
    this.text = text;
    this.valueTypes = valueTypes;
  }

  /** The types that a bare word names before any struct or enum is declared. */
  static Map<String, Type> builtins() {
    Map<String, Type> types = new HashMap<>();
    for (Type type : Type.Scalar.values()) {
      types.put(type.toString(), type);
    }
    for (Type type : Type.Builtin.values()) {
      types.put(type.toString(), type);
    }
    return types;
  }

  /** Reads a type. A bare word that is not among {@code valueTypes} is a strong reference. */
  static Type parse(String text, Map<String, Type> valueTypes) {
    TypeText parser = new TypeText(text, valueTypes);
    Type type = parser.type(0);
    if (parser.at < text.length()) {
      throw malformed();
    }
    return type;
  }

  static void print(Type type, StringBuilder out) {
    if (type instanceof Type.Maybe maybe) {
      print(maybe.value(), out);
      out.append('?');
    } else if (type instanceof Type.Sequence sequence) {
      printArguments(List.of(sequence.item()), out.append(sequence.kind()));
    } else if (type instanceof Type.Mapping map) {
      printArguments(List.of(map.key(), map.value()), out.append("map"));
    } else if (type instanceof Type.Extern extern) {
      printArguments(extern.arguments(), out.append(extern.name()));
      print(extern.storedAs(), out.append('('));
      out.append(')');
    } else {
      out.append(type);
    }
  }

  private static void printArguments(List<Type> arguments, StringBuilder out) {
    for (int i = 0; i < arguments.size(); i++) {
      print(arguments.get(i), out.append(i == 0 ? '<' : ','));
    }
    out.append(arguments.isEmpty() ? "" : ">");
  }

  private Type type(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("a type is nested too deeply");
    }
    int start = at;
    while (at < text.length() && "<>,?()".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String word = NameSyntax.checkQualified(text.substring(start, at));
    List<Type> arguments = new ArrayList<>();
    if (take('<')) {
      do {
        arguments.add(type(depth + 1));
      } while (take(','));
      expect('>');
    }
    Type type;
    if (take('(')) {
      type = new Type.Extern(word, arguments, type(depth + 1));
      expect(')');
    } else {
      type = apply(word, arguments);
    }
    return take('?') ? new Type.Maybe(type) : type;
  }

  private Type apply(String word, List<Type> arguments) {
    if (arguments.isEmpty()) {
      Type value = valueTypes.get(word);
      return value != null ? value : new Type.Reference(Type.Reference.Kind.STRONG, word);
    }
    Type first = arguments.get(0);
    if (arguments.size() == 2 && word.equals("map")) {
      return new Type.Mapping(first, arguments.get(1));
    }
    if (arguments.size() != 1) {
      throw malformed();
    }
    return switch (word) {
      case "list" -> new Type.Sequence(Type.Sequence.Kind.LIST, first);
      case "queue" -> new Type.Sequence(Type.Sequence.Kind.QUEUE, first);
      case "set" -> new Type.Sequence(Type.Sequence.Kind.SET, first);
      case "array" -> new Type.Sequence(Type.Sequence.Kind.ARRAY, first);
      case "crossref" -> reference(Type.Reference.Kind.CROSSREF, first);
      case "weak" -> reference(Type.Reference.Kind.WEAK, first);
      case "link" -> reference(Type.Reference.Kind.LINK, first);
      default -> throw malformed();
    };
  }

  private static Type reference(Type.Reference.Kind kind, Type target) {
    if (target instanceof Type.Reference plain && plain.kind() == Type.Reference.Kind.STRONG) {
      return new Type.Reference(kind, plain.target());
    }
    throw malformed();
  }

  private boolean take(char expected) {
    boolean found = at < text.length() && text.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char expected) {
    if (!take(expected)) {
      throw malformed();
    }
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException("a type is malformed");
  }
}
