package dev.savegraph.schema.check;

import static dev.savegraph.schema.diagnostic.DiagnosticCollector.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.NameSuggestions;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.LiteralParser;
import dev.savegraph.schema.syntax.SyntaxTree.Value;
import dev.savegraph.schema.syntax.SyntaxTree.Value.Form;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks each default against the type of its field, and turns it into a literal of the model. A
 * result of null means that an error has been reported.
 */
final class DefaultValueCheck {
  /**
   * The most values in a default, and characters or bytes in one. Generated code spells them all
   * out.
   */
  static final int MAX_SIZE = 10_000;

  private final EnumCheck enums;
  private final DiagnosticCollector problems;

  /** The fields of the structs that are free of errors. */
  private final Map<String, List<Field>> structs = new HashMap<>();

  /** How many values the default at hand has so far. */
  private int size;

  DefaultValueCheck(EnumCheck enums, DiagnosticCollector problems) {
    this.enums = enums;
    this.problems = problems;
  }

  void defineStruct(String name, List<Field> fields) {
    structs.put(name, fields);
  }

  @Nullable Literal read(Type type, Value value) {
    size = 0;
    Literal literal = literal(type, value);
    return size > MAX_SIZE ? tooLarge(value, "values, with its structs spelled out") : literal;
  }

  private @Nullable Literal literal(Type type, Value value) {
    if (++size > MAX_SIZE) {
      return null;
    }
    if (value.is("null") && type.isNullable()) {
      return Literal.Null.NULL;
    }
    Type held = type.withoutMaybe();
    if (value.is("null") && !(held instanceof Type.Enumeration e && enums.has(e.name(), "null"))) {
      return mismatch(type, value, "to allow null, make the type " + quote(type + "?"));
    }
    if (held instanceof Type.Scalar scalar) {
      return atom(LiteralParser.scalar(scalar, value, problems));
    } else if (held == Type.Builtin.STRING) {
      return string(value);
    } else if (held == Type.Builtin.BYTES) {
      return bytes(value);
    } else if (held instanceof Type.Enumeration enumeration) {
      return constant(enumeration, value);
    } else if (held instanceof Type.Sequence sequence) {
      return sequence(sequence, value);
    } else if (held instanceof Type.Mapping mapping) {
      return map(mapping, value);
    } else if (held instanceof Type.Struct struct) {
      return struct(struct, value);
    }
    return mismatch(type, value, "references, `any` and externs have no default other than `null`");
  }

  private @Nullable Literal string(Value value) {
    if (value.form() != Form.STRING) {
      return mismatch(Type.Builtin.STRING, value, "write text in double quotes");
    }
    String text = LiteralParser.unquote(value.span(), problems);
    if (text != null && !UTF_8.newEncoder().canEncode(text)) {
      return mismatch(Type.Builtin.STRING, value, "it has one half of a surrogate pair");
    }
    return text != null && text.length() > MAX_SIZE ? tooLarge(value, "characters") : atom(text);
  }

  private @Nullable Literal bytes(Value value) {
    if (value.form() != Form.BRACKETS) {
      return mismatch(Type.Builtin.BYTES, value, "write it like `[0xCA, 0xFE]`");
    }
    if (value.items().size() > MAX_SIZE) {
      return tooLarge(value, "bytes");
    }
    StringBuilder hex = new StringBuilder();
    for (Value item : value.items()) {
      String number = LiteralParser.unsigned("a byte", Byte.SIZE, item, problems);
      if (number != null) {
        HexFormat.of().toHexDigits(hex, (byte) Integer.parseInt(number));
      }
    }
    return hex.length() == 2 * value.items().size() ? atom(hex.toString()) : null;
  }

  private @Nullable Literal constant(Type.Enumeration type, Value value) {
    if (value.form() != Form.WORD) {
      return mismatch(type, value, "write the name of a constant, without quotes");
    }
    Word name = new Word(value.text(), value.span());
    return enums.checkConstant(type.name(), name) ? atom(name.text()) : null;
  }

  private @Nullable Literal sequence(Type.Sequence type, Value value) {
    if (value.form() != Form.BRACKETS) {
      return mismatch(type, value, "write its items in brackets, like `[1, 2]` or `[]`");
    }
    List<@Nullable Literal> items = new ArrayList<>();
    Map<Object, Span> seen = new HashMap<>();
    for (Value item : value.items()) {
      items.add(
          switch (type.kind()) {
            case ARRAY -> literal(type.item(), item);
            case SET -> key("this item", type.item(), item, seen);
            case LIST, QUEUE -> entry(type.item(), item);
          });
    }
    return items(items);
  }

  private @Nullable Literal map(Type.Mapping type, Value value) {
    if (value.form() != Form.BRACES) {
      return mismatch(type, value, "write its entries in braces, like `{\"a\": 1}` or `{}`");
    }
    List<@Nullable Literal> items = new ArrayList<>();
    Map<Object, Span> seen = new HashMap<>();
    for (int i = 0; i < value.items().size(); i += 2) {
      items.add(key("this key", type.key(), value.items().get(i), seen));
      items.add(entry(type.value(), value.items().get(i + 1)));
    }
    return items(items);
  }

  /**
   * An item, key or value. It cannot be a weak reference, whose only default is null, as a
   * collection drops such entries.
   */
  private @Nullable Literal entry(Type type, Value value) {
    return TypeParts.isWeak(type)
        ? mismatch(type, value, "a collection drops weak references that are null; leave it empty")
        : literal(type, value);
  }

  private @Nullable Literal key(String what, Type type, Value value, Map<Object, Span> seen) {
    Literal key = entry(type, value);
    Span first = key == null ? null : seen.putIfAbsent(identity(type, key), value.span());
    if (first != null) {
      problems.repeated(what, value.span(), first);
    }
    return key;
  }

  /** An object that is equal for equal keys: the order within a set or map does not count. */
  private Object identity(Type type, Literal literal) {
    if (type instanceof Type.Maybe maybe) {
      return identity(maybe.value(), literal);
    }
    if (!(literal instanceof Literal.Items whole)) {
      return literal;
    }
    List<Literal> items = whole.items();
    List<Object> parts = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      if (type instanceof Type.Mapping map) {
        parts.add(
            List.of(identity(map.key(), items.get(i)), identity(map.value(), items.get(++i))));
      } else if (type instanceof Type.Sequence sequence) {
        parts.add(identity(sequence.item(), items.get(i)));
      } else if (type instanceof Type.Struct struct) {
        Field field = requireNonNull(structs.get(struct.name())).get(i);
        parts.add(identity(field.declaredType(), items.get(i)));
      }
    }
    boolean isUnordered =
        type instanceof Type.Mapping
            || (type instanceof Type.Sequence s && s.kind() == Type.Sequence.Kind.SET);
    return isUnordered ? new HashSet<>(parts) : parts;
  }

  private @Nullable Literal struct(Type.Struct type, Value value) {
    if (value.form() != Form.BRACES) {
      return mismatch(type, value, "write its fields in braces, like `{x: 1, y: 2}`");
    }
    List<Field> fields = structs.get(type.name());
    if (fields == null) {
      return null;
    }
    Map<String, Value> given = new HashMap<>();
    boolean allKnown = collectFields(type, fields, value, given);
    List<@Nullable Literal> items = new ArrayList<>();
    for (Field field : fields) {
      Value stated = given.get(field.name());
      if (stated != null) {
        items.add(literal(field.declaredType(), stated));
      } else {
        items.add(allKnown && !items.contains(null) ? omitted(type, field, value) : null);
      }
    }
    return allKnown ? items(items) : null;
  }

  /** Puts the stated values into {@code given}, and says whether each names a field. */
  private boolean collectFields(
      Type.Struct type, List<Field> fields, Value value, Map<String, Value> given) {
    List<String> names = fields.stream().map(Field::name).toList();
    Set<String> known = new HashSet<>(names);
    Map<String, Span> seen = new HashMap<>();
    for (int i = 0; i < value.items().size(); i += 2) {
      Value name = value.items().get(i);
      Span first = seen.putIfAbsent(name.text(), name.span());
      if (first != null) {
        problems.repeated(quote(name.text()), name.span(), first);
      } else if (known.contains(name.text())) {
        given.put(name.text(), value.items().get(i + 1));
      } else {
        Diagnostic problem =
            DiagnosticCode.UNKNOWN_MEMBER.at(
                name.span(), "struct " + quote(type) + " has no field " + quote(name.text()));
        problems.add(NameSuggestions.suggestAmong(problem, name.text().replace("\"", ""), names));
      }
    }
    return known.containsAll(seen.keySet());
  }

  /** What a field that a struct's literal leaves out starts as. */
  private @Nullable Literal omitted(Type.Struct owner, Field field, Value literal) {
    Literal stated = field.defaultValue();
    Type type = field.declaredType();
    if (stated != null) {
      return count(stated) ? stated : null;
    } else if (type instanceof Type.Struct struct) {
      return literal(struct, new Value(Form.BRACES, literal.span(), List.of()));
    }
    size++;
    if (type.isNullable()) {
      return Literal.Null.NULL;
    } else if (type instanceof Type.Scalar scalar) {
      return atom(scalar == Type.Scalar.BOOL ? "false" : zero(scalar));
    } else if (type == Type.Builtin.STRING || type == Type.Builtin.BYTES) {
      return atom("");
    } else if (type instanceof Type.Enumeration enumeration) {
      return atom(enums.first(enumeration.name()));
    } else if (type instanceof Type.Sequence || type instanceof Type.Mapping) {
      return new Literal.Items(List.of());
    }
    problems.add(
        DiagnosticCode.INVALID_VALUE,
        literal.span(),
        quote(owner + "." + field.name()) + " can have no default, so neither can the struct",
        "leave out this default, or make that field " + quote(type + "?"));
    return null;
  }

  private static String zero(Type.Scalar number) {
    return number == Type.Scalar.FLOAT32 || number == Type.Scalar.FLOAT64 ? "0.0" : "0";
  }

  /** Adds a finished literal to {@link #size}, and says whether that is still within the limit. */
  private boolean count(Literal literal) {
    return ++size <= MAX_SIZE
        && (!(literal instanceof Literal.Items whole)
            || whole.items().stream().allMatch(this::count));
  }

  private static @Nullable Literal atom(@Nullable String text) {
    return text == null ? null : new Literal.Atom(text);
  }

  private static @Nullable Literal items(List<@Nullable Literal> items) {
    return items.contains(null) ? null : new Literal.Items(items);
  }

  private @Nullable Literal mismatch(Type type, Value value, String hint) {
    problems.add(LiteralParser.invalid(quote(type), value).withHint(hint));
    return null;
  }

  private @Nullable Literal tooLarge(Value value, String units) {
    String message = "this default has more than " + MAX_SIZE + " " + units;
    problems.add(DiagnosticCode.TOO_LARGE, value.span(), message, "set it from code");
    return null;
  }
}
