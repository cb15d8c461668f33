package dev.savegraph.internal.schema;

import dev.savegraph.type.Literal;
import java.util.ArrayList;
import java.util.List;

/**
 * A {@link Literal} as one word of printable ASCII. It is a subset of JSON (null, strings, arrays),
 * so that readers in other languages need no parser of their own.
 */
final class LiteralText {
  private static final String HEX_DIGITS = "0123456789abcdef";

  private final String text;
  private int at;

  private LiteralText(String text) {
    this.text = text;
  }

  static Literal parse(String text) {
    LiteralText parser = new LiteralText(text);
    Literal literal = parser.literal(0);
    if (parser.at < text.length()) {
      throw malformed();
    }
    return literal;
  }

  static void print(Literal literal, StringBuilder out) {
    if (literal instanceof Literal.Atom atom) {
      out.append('"');
      for (int i = 0; i < atom.text().length(); i++) {
        char c = atom.text().charAt(i);
        if (isPlain(c)) {
          out.append(c);
        } else {
          out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        }
      }
      out.append('"');
    } else if (literal instanceof Literal.Items items) {
      out.append('[');
      for (int i = 0; i < items.items().size(); i++) {
        print(items.items().get(i), out.append(i == 0 ? "" : ","));
      }
      out.append(']');
    } else {
      out.append("null");
    }
  }

  private static boolean isPlain(char c) {
    return c > ' ' && c <= '~' && c != '"' && c != '\\';
  }

  private Literal literal(int depth) {
    if (take("null")) {
      return Literal.Null.NULL;
    }
    if (take("\"")) {
      return atom();
    }
    if (depth > SchemaLimits.MAX_NESTING || !take("[")) {
      throw malformed();
    }
    List<Literal> items = new ArrayList<>();
    while (!take("]")) {
      if (!items.isEmpty() && !take(",")) {
        throw malformed();
      }
      items.add(literal(depth + 1));
    }
    return new Literal.Items(items);
  }

  private Literal atom() {
    StringBuilder atom = new StringBuilder();
    while (!take("\"")) {
      if (take("\\u")) {
        atom.append((char) (digit() << 12 | digit() << 8 | digit() << 4 | digit()));
      } else if (at < text.length() && isPlain(text.charAt(at))) {
        atom.append(text.charAt(at++));
      } else {
        throw malformed();
      }
    }
    return new Literal.Atom(atom.toString());
  }

  private int digit() {
    int digit = at < text.length() ? HEX_DIGITS.indexOf(text.charAt(at++)) : -1;
    if (digit < 0) {
      throw malformed();
    }
    return digit;
  }

  private boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException("a default is malformed");
  }
}
