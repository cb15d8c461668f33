package dev.savegraph.schema.check;

import dev.savegraph.internal.schema.Bounds;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
import dev.savegraph.schema.syntax.SyntaxTree.Kind;
import dev.savegraph.schema.syntax.SyntaxTree.TypeUse;
import dev.savegraph.schema.syntax.SyntaxTree.Value;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks the fields of structs and classes, and the externs that they use. */
final class FieldCheck {
  /** What the JVM allows the constructor of a record, beside {@code this}. */
  private static final int MAX_STRUCT_UNITS = 254;

  /** What is a {@code long} or {@code double} in Java, and so takes two units. */
  private static final Set<Type.Scalar> WIDE =
      Set.of(Type.Scalar.INT64, Type.Scalar.UINT64, Type.Scalar.UINT32, Type.Scalar.FLOAT64);

  private final Map<String, List<Field>> byOwner = new HashMap<>();
  private final TypeResolver types;
  private final DefaultValueCheck defaults;
  private final DiagnosticCollector problems;

  FieldCheck(SymbolTable namespace, InheritanceCheck hierarchy, DiagnosticCollector problems) {
    this.problems = problems;
    types = new TypeResolver(namespace, hierarchy, problems);
    defaults = new DefaultValueCheck(new EnumCheck(namespace, problems), problems);
    List<Decl> valueTypes =
        namespace.all().stream()
            .filter(decl -> decl.kind() == Kind.STRUCT || decl.kind() == Kind.EXTERN)
            .toList();
    for (Decl decl : DependencyOrder.of(valueTypes, FieldCheck::mentions, this::cycle)) {
      if (decl.kind() == Kind.EXTERN) {
        types.defineExtern(decl);
      } else {
        checkStruct(decl);
      }
    }
    namespace.all(Kind.CLASS).forEach(this::checkClass);
  }

  /** The fields that a class or struct declares. */
  List<Field> of(String owner) {
    return byOwner.getOrDefault(owner, List.of());
  }

  private static List<Word> mentions(Decl decl) {
    List<Word> names = new ArrayList<>();
    if (decl.storedAs() != null) {
      collect(decl.storedAs(), names);
    }
    decl.members(FieldLine.class).forEach(field -> collect(field.type(), names));
    Set<String> parameters = decl.listed().stream().map(Word::text).collect(Collectors.toSet());
    names.removeIf(name -> parameters.contains(name.text()));
    return names;
  }

  private static void collect(TypeUse use, List<Word> names) {
    names.add(use.name());
    for (TypeUse argument : use.arguments()) {
      collect(argument, names);
    }
  }

  private void cycle(Decl first, Word closing, String path) {
    problems.add(
        DiagnosticCode.CYCLE,
        closing.span(),
        first + " holds itself: " + path,
        "a value cannot hold itself, even in a collection or an optional; a class can");
  }

  private void checkClass(Decl decl) {
    int most = Bounds.MAX_SLOT - Bounds.FIRST_SLOT + 1;
    if (check(decl, Bounds.FIRST_SLOT).size() > most) {
      String message = decl + " declares more than " + most + " fields";
      problems.add(DiagnosticCode.TOO_LARGE, decl.span(), message, "move some to another class");
    }
  }

  private void checkStruct(Decl decl) {
    NameScope scope = new NameScope(decl.toString(), null, problems);
    decl.members().forEach(member -> scope.add(member.head()));
    List<FieldLine> lines = decl.members(FieldLine.class);
    List<MeasuredType> shapes = check(decl, 0);
    if (lines.isEmpty() && !decl.isDamaged()) {
      problems.add(
          DiagnosticCode.EMPTY_TYPE,
          decl.span(),
          decl + " has no fields",
          "add one, or make it a class");
      return;
    }
    long wide =
        shapes.stream().filter(s -> s.type() instanceof Type.Scalar n && WIDE.contains(n)).count();
    if (lines.size() + wide > MAX_STRUCT_UNITS) {
      problems.add(
          DiagnosticCode.TOO_LARGE,
          decl.span(),
          decl + " has more fields than a Java record can take",
          "split it or make it a class: the limit is %s, and each int64, uint32, uint64 or float64 counts twice"
              .formatted(MAX_STRUCT_UNITS));
      return;
    }
    boolean isUsable = shapes.size() == lines.size() && types.defineStruct(decl, shapes);
    if (isUsable && !decl.isDamaged() && of(decl.name()).size() == lines.size()) {
      defaults.defineStruct(decl.name(), of(decl.name()));
    }
  }

  /** Keeps the fields that are valid, and returns the shapes of the types that are. */
  private List<MeasuredType> check(Decl owner, int firstSlot) {
    List<Field> fields = new ArrayList<>();
    List<MeasuredType> shapes = new ArrayList<>();
    for (FieldLine line : owner.members(FieldLine.class)) {
      MeasuredType shape = types.resolve(line.type());
      if (shape == null) {
        continue;
      }
      shapes.add(shape);
      if (line.isKey()) {
        checkKey(owner, line, shape.type());
      }
      Value value = line.value();
      Literal literal = value == null ? null : defaults.read(shape.type(), value);
      if (value == null || literal != null) {
        List<String> formerNames = Word.texts(line.head().formerNames());
        int slot = firstSlot + fields.size();
        fields.add(new Field(line.name(), slot, formerNames, shape.type(), line.isKey(), literal));
      }
    }
    byOwner.put(owner.name(), fields);
    return shapes;
  }

  private void checkKey(Decl owner, FieldLine line, Type type) {
    Type stored = type.stored();
    if (owner.kind() == Kind.STRUCT) {
      problems.add(
          DiagnosticCode.INVALID_KEY,
          line.span(),
          "a struct is a value, so it has no key",
          "leave out `key`, or make " + owner.head().name() + " a class");
    } else if (stored != Type.Builtin.STRING
        && !(stored instanceof Type.Scalar s && s.isInteger())) {
      problems.add(
          DiagnosticCode.INVALID_KEY,
          line.type().span(),
          "a key is an integer or a string, not " + DiagnosticCollector.quote(type),
          type instanceof Type.Maybe ? "every object needs its key: leave out the `?`" : null);
    }
  }
}
