package dev.savegraph.schema.check;

import static dev.savegraph.schema.diagnostic.DiagnosticCollector.quote;
import static java.util.Objects.requireNonNull;

import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.BuiltinTypes;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.TypeUse;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns types as written into types of the model, and refuses those that cannot work. A result of
 * null means that the reason has been reported, here or at the declaration of a part.
 */
final class TypeResolver {
  /** Generic externs are expanded by recursion, which must fit a small stack. */
  private static final int MAX_DEPTH = 80;

  /** Stands for a parameter while an extern is checked by itself. It is valid in every position. */
  private static final TypeWithSizes PARAMETER =
      TypeWithSizes.leaf(new Type.Reference(Type.Reference.Kind.STRONG, "<parameter>"));

  /**
   * Where a type is read.
   *
   * @param blame while a generic extern is expanded, the use of it that errors point at, since its
   *     arguments cause them
   */
  private record Context(Map<String, TypeWithSizes> parameters, @Nullable Span blame) {
    Span place(TypeUse use) {
      return blame == null ? use.span() : blame;
    }
  }

  private final DeclarationTable declarations;
  private final InheritanceCheck inheritance;
  private final DiagnosticCollector problems;

  /** The structs and externs that have been checked and are valid. */
  private final Map<String, TypeWithSizes> valueTypes = new HashMap<>();

  private int depth;

  TypeResolver(
      DeclarationTable declarations, InheritanceCheck inheritance, DiagnosticCollector problems) {
    this.declarations = declarations;
    this.inheritance = inheritance;
    this.problems = problems;
  }

  @Nullable TypeWithSizes resolve(TypeUse use) {
    return resolve(use, new Context(Map.of(), null));
  }

  /** Makes a struct usable, and says whether it is within the limits. */
  boolean defineStruct(Decl struct, List<TypeWithSizes> fields) {
    TypeWithSizes measured =
        withinLimits(TypeWithSizes.struct(struct.name(), fields), struct.span(), struct.toString());
    if (measured != null) {
      valueTypes.put(struct.name(), measured);
    }
    return measured != null;
  }

  /** Checks an extern and makes it usable. */
  void defineExtern(Decl extern) {
    Map<String, Word> seen = new HashMap<>();
    List<TypeWithSizes> arguments = new ArrayList<>();
    for (Word parameter : extern.listed()) {
      Word earlier = seen.putIfAbsent(parameter.text(), parameter);
      if (earlier != null) {
        problems.repeated("the parameter " + parameter, parameter.span(), earlier.span());
      }
      if (earlier != null || !declarations.checkNotReserved(parameter)) {
        return;
      }
      arguments.add(PARAMETER);
    }
    TypeWithSizes measured =
        withinLimits(expand(extern, arguments, null), extern.span(), extern.toString());
    if (measured != null) {
      valueTypes.put(extern.name(), measured);
    }
  }

  private @Nullable TypeWithSizes expand(
      Decl extern, List<TypeWithSizes> arguments, @Nullable Span blame) {
    Map<String, TypeWithSizes> parameters = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      parameters.put(extern.listed().get(i).text(), arguments.get(i));
    }
    Context context = new Context(parameters, blame);
    TypeUse right = requireNonNull(extern.storedAs());
    TypeWithSizes stored = resolve(right, context);
    if (stored != null && stored.type().isNullable()) {
      return refuse(
          DiagnosticCode.INVALID_OPTIONAL,
          context.place(right),
          extern + " cannot be stored as " + quote(stored.type()) + ", which may be null",
          "put the `?` where it is used: " + quote(extern.name() + "?"));
    }
    return stored == null ? null : stored.asExtern(extern.name(), arguments);
  }

  private @Nullable TypeWithSizes resolve(TypeUse use, Context context) {
    Span place = context.place(use);
    if (depth == MAX_DEPTH) {
      return refuse(
          DiagnosticCode.TOO_LARGE,
          place,
          "this type nests more than " + MAX_DEPTH + " levels deep with its externs spelled out",
          "store the outer externs as what the inner ones stand for");
    }
    depth++;
    TypeWithSizes measured = withoutMarks(use, context);
    depth--;
    if (measured != null && use.marks() > 0) {
      Type type = measured.type();
      if (type.isNullable() || use.marks() > 1) {
        String nullable = quote(type.isNullable() ? type : new Type.Maybe(type));
        return refuse(
            DiagnosticCode.INVALID_OPTIONAL,
            place,
            nullable + " may already be null",
            "write " + nullable);
      }
      measured = TypeWithSizes.around(new Type.Maybe(type), List.of(measured));
    }
    return withinLimits(measured, place, "this type");
  }

  private @Nullable TypeWithSizes withoutMarks(TypeUse use, Context context) {
    String name = use.name().text();
    TypeWithSizes parameter = context.parameters().get(name);
    boolean isBuiltIn = BuiltinTypes.isReserved(name) && !declarations.isDoubtful(name);
    Decl decl = parameter != null || isBuiltIn ? null : declarations.resolve(use.name());
    List<TypeWithSizes> arguments = new ArrayList<>();
    for (TypeUse argument : use.arguments()) {
      TypeWithSizes measured = resolve(argument, context);
      if (measured != null) {
        arguments.add(measured);
      } else if (context.blame() != null) {
        return null; // One error for one use of an extern is enough.
      }
    }
    boolean isKnown = parameter != null || isBuiltIn || decl != null;
    if (!isKnown || !checkArity(use, decl) || arguments.size() < use.arguments().size()) {
      return null;
    }
    if (parameter != null) {
      return parameter;
    }
    return decl == null
        ? builtIn(use, arguments, context)
        : declared(decl, use, arguments, context);
  }

  private boolean checkArity(TypeUse use, @Nullable Decl decl) {
    String name = use.name().text();
    List<String> parameters =
        decl != null && decl.kind() == SymbolKind.EXTERN
            ? Word.texts(decl.listed())
            : switch (BuiltinTypes.arity(name)) {
              case 0 -> List.of();
              case 1 -> List.of("T");
              default -> List.of("K", "V");
            };
    int count = parameters.size();
    if (use.arguments().size() != count) {
      String takes =
          count == 1 ? "1 type argument" : (count == 0 ? "no" : count) + " type arguments";
      String form = count == 0 ? name : name + "<" + String.join(", ", parameters) + ">";
      problems.add(
          DiagnosticCode.TYPE_ARGUMENTS,
          use.span(),
          use.name() + " takes " + takes,
          "write " + quote(form));
    }
    return use.arguments().size() == count;
  }

  private @Nullable TypeWithSizes declared(
      Decl decl, TypeUse use, List<TypeWithSizes> arguments, Context context) {
    return switch (decl.kind()) {
      case CLASS, INTERFACE ->
          TypeWithSizes.leaf(new Type.Reference(Type.Reference.Kind.STRONG, decl.name()));
      case ENUM -> TypeWithSizes.leaf(new Type.Enumeration(decl.name()));
      default -> {
        TypeWithSizes defined = valueTypes.get(decl.name());
        yield defined == null || arguments.isEmpty()
            ? defined
            : expand(decl, arguments, context.place(use));
      }
    };
  }

  private @Nullable TypeWithSizes builtIn(
      TypeUse use, List<TypeWithSizes> arguments, Context context) {
    String name = use.name().text();
    if (arguments.isEmpty()) {
      return TypeWithSizes.leaf(requireNonNull(BuiltinTypes.type(name)));
    }
    TypeWithSizes first = arguments.get(0);
    Span place = context.place(use.arguments().get(0));
    Type.Reference.Kind reference = BuiltinTypes.reference(name);
    if (reference != null) {
      return reference(reference, name, first, place);
    }
    Type.Sequence.Kind sequence = BuiltinTypes.sequence(name);
    if (sequence == null) {
      Type map = new Type.Mapping(first.type(), arguments.get(1).type());
      return checkHashable(first, "the key of a map", place)
          ? TypeWithSizes.around(map, arguments)
          : null;
    }
    if (sequence == Type.Sequence.Kind.QUEUE && first.type() instanceof Type.Maybe) {
      return refuse(
          DiagnosticCode.INVALID_OPTIONAL,
          place,
          "a queue cannot hold null",
          "leave out the `?`, or write " + quote("list<" + first.type() + ">"));
    }
    if (sequence == Type.Sequence.Kind.SET && !checkHashable(first, "the item of a set", place)) {
      return null;
    }
    return TypeWithSizes.around(new Type.Sequence(sequence, first.type()), arguments);
  }

  private boolean checkHashable(TypeWithSizes key, String role, Span place) {
    Type held = key.unhashable();
    // A key that is itself weak takes its entry with it when it is cleared.
    if (held == null || TypeParts.isWeak(key.type())) {
      return true;
    }
    String cause = held.equals(key.type()) ? "" : ", since it holds " + quote(held);
    problems.add(
        DiagnosticCode.INVALID_COLLECTION_KEY,
        place,
        quote(key.type()) + " cannot be " + role + cause,
        TypeParts.isWeak(held)
            ? "clearing it could make two keys equal; use a plain reference or a `link`"
            : "arrays, queues and `bytes` are not compared by content; use a `list` or a `string`");
    return false;
  }

  private @Nullable TypeWithSizes reference(
      Type.Reference.Kind kind, String word, TypeWithSizes target, Span place) {
    if (!(target.type() instanceof Type.Reference plain)
        || plain.kind() != Type.Reference.Kind.STRONG) {
      String hint = "only objects have an identity to refer to";
      if (target.type() instanceof Type.Maybe maybe && maybe.value() instanceof Type.Reference) {
        String mark = kind == Type.Reference.Kind.WEAK ? "" : "?";
        hint = "write " + quote(word + "<" + maybe.value() + ">" + mark);
      }
      String takes = kind == Type.Reference.Kind.LINK ? "a class" : "a class or an interface";
      String message = quote(word) + " takes " + takes + ", not " + quote(target.type());
      return refuse(DiagnosticCode.INVALID_TARGET, place, message, hint);
    }
    if (kind == Type.Reference.Kind.LINK && !target.equals(PARAMETER)) {
      InheritanceCheck.Lineage lineage = inheritance.of(plain.target());
      if (lineage == null || (lineage.key() == null && !lineage.isDamaged())) {
        return refuse(
            DiagnosticCode.INVALID_TARGET,
            place,
            "a link stores the key of its target, and " + quote(plain) + " has none",
            lineage == null
                ? "an interface has no key; link to a class"
                : "give the class a field like `key id: int64;`");
      }
    }
    return TypeWithSizes.leaf(new Type.Reference(kind, plain.target()));
  }

  private @Nullable TypeWithSizes withinLimits(
      @Nullable TypeWithSizes measured, Span place, String subject) {
    Diagnostic excess = measured == null ? null : measured.excess(place, subject);
    if (excess == null) {
      return measured;
    }
    problems.add(excess);
    return null;
  }

  private @Nullable TypeWithSizes refuse(
      DiagnosticCode code, Span place, String message, String hint) {
    problems.add(code, place, message, hint);
    return null;
  }
}
