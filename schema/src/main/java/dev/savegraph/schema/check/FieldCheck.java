package dev.savegraph.schema.check;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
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

  private final Map<String, List<Field>> byOwner = new HashMap<>();
  private final TypeResolver types;
  private final DefaultValueCheck defaults;
  private final DiagnosticCollector problems;

  FieldCheck(
      DeclarationTable declarations, InheritanceCheck inheritance, DiagnosticCollector problems) {
    this.problems = problems;
    types = new TypeResolver(declarations, inheritance, problems);
    defaults = new DefaultValueCheck(new EnumCheck(declarations, problems), problems);
    List<Decl> valueTypes =
        declarations.all().stream()
            .filter(decl -> decl.kind() == SymbolKind.STRUCT || decl.kind() == SymbolKind.EXTERN)
            .toList();
    for (Decl decl : DependencyOrder.of(valueTypes, FieldCheck::mentions, this::cycle)) {
      if (decl.kind() == SymbolKind.EXTERN) {
        types.defineExtern(decl);
      } else {
        checkStruct(decl);
      }
    }
    declarations.all(SymbolKind.CLASS).forEach(this::checkClass);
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
    int most = SchemaLimits.MAX_SLOT - SchemaLimits.FIRST_SLOT + 1;
    if (check(decl, SchemaLimits.FIRST_SLOT).size() > most) {
      String message = decl + " declares more than " + most + " fields";
      problems.add(DiagnosticCode.TOO_LARGE, decl.span(), message, "move some to another class");
    }
  }

  private void checkStruct(Decl decl) {
    NameScope scope = new NameScope(decl.toString(), null, problems);
    decl.members().forEach(member -> scope.add(member.head()));
    List<FieldLine> lines = decl.members(FieldLine.class);
    List<TypeWithSizes> fieldTypes = check(decl, 0);
    if (lines.isEmpty() && !decl.isDamaged()) {
      problems.add(
          DiagnosticCode.EMPTY_TYPE,
          decl.span(),
          decl + " has no fields",
          "add one, or make it a class");
      return;
    }

    boolean isUsable = fieldTypes.size() == lines.size() && types.defineStruct(decl, fieldTypes);
    if (isUsable && !decl.isDamaged() && of(decl.name()).size() == lines.size()) {
      defaults.defineStruct(decl.name(), of(decl.name()));
    }
  }

  /** Keeps the fields that are valid, and returns the shapes of the types that are. */
  private List<TypeWithSizes> check(Decl owner, int firstSlot) {
    List<Field> fields = new ArrayList<>();
    List<TypeWithSizes> fieldTypes = new ArrayList<>();
    for (FieldLine line : owner.members(FieldLine.class)) {
      TypeWithSizes measured = types.resolve(line.type());
      if (measured == null) {
        continue;
      }
      fieldTypes.add(measured);
      if (line.isKey()) {
        checkKey(owner, line, measured.type());
      }
      Value value = line.value();
      Literal literal = value == null ? null : defaults.read(measured.type(), value);
      if (value == null || literal != null) {
        List<String> formerNames = Word.texts(line.head().formerNames());
        int slot = firstSlot + fields.size();
        fields.add(
            new Field(line.name(), slot, formerNames, measured.type(), line.isKey(), literal));
      }
    }
    byOwner.put(owner.name(), fields);
    return fieldTypes;
  }

  private void checkKey(Decl owner, FieldLine line, Type type) {
    Type stored = type.stored();
    if (owner.kind() == SymbolKind.STRUCT) {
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
