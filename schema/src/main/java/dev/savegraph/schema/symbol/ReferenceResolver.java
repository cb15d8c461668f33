package dev.savegraph.schema.symbol;

import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.BuiltinTypes;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
import dev.savegraph.schema.syntax.SyntaxTree.Removal;
import dev.savegraph.schema.syntax.SyntaxTree.TypeUse;
import dev.savegraph.schema.syntax.SyntaxTree.Value;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the names that declarations use, and what each means. Of two declarations of one name, the
 * first counts.
 */
final class ReferenceResolver {
  /** A declaration and its symbol. The members of a body are in the same order in both. */
  record Declared(Decl decl, Symbol symbol) {}

  private final Map<String, Declared> types = new HashMap<>();

  /**
   * The position of each field, constant and parameter in its owner, by the span of the owner's
   * name.
   */
  private final Map<Span, Map<String, Integer>> positions = new HashMap<>();

  private final List<SymbolReference> found = new ArrayList<>();

  private ReferenceResolver() {}

  static List<SymbolReference> resolve(List<Declared> declarations, List<Declared> ofBases) {
    ReferenceResolver resolver = new ReferenceResolver();
    for (Declared each : Stream.concat(declarations.stream(), ofBases.stream()).toList()) {
      if (each.decl().kind() != SymbolKind.REMOVED && each.decl().kind() != SymbolKind.EXTENSION) {
        resolver.types.putIfAbsent(each.decl().name(), each);
      }
    }
    declarations.forEach(resolver::visit);
    resolver.found.sort(Comparator.comparing(SymbolReference::span, Span.IN_TEXT_ORDER));
    return List.copyOf(resolver.found);
  }

  private void visit(Declared owner) {
    Decl decl = owner.decl();
    if (decl.storedAs() != null) {
      visitType(decl.storedAs(), owner);
    } else if (decl.kind() == SymbolKind.EXTENSION) {
      visitTypeName(decl.head().name(), owner);
    } else {
      decl.listed().forEach(parent -> visitTypeName(parent, owner));
    }
    for (SyntaxTree.Member member : decl.members()) {
      if (member instanceof FieldLine field) {
        visitType(field.type(), owner);
        if (field.value() != null) {
          visitValue(field.value(), field.type());
        }
      } else if (member instanceof Removal removal && removal.replacement() != null) {
        addMember(removal.replacement().span(), owner);
      }
    }
  }

  private void visitType(TypeUse type, Declared owner) {
    visitTypeName(type.name(), owner);
    type.arguments().forEach(argument -> visitType(argument, owner));
  }

  private void visitTypeName(Word name, Declared owner) {
    if (owner.decl().kind() == SymbolKind.EXTERN && position(name.text(), owner) != null) {
      addMember(name.span(), owner);
    } else if (!BuiltinTypes.isReserved(name.text())) {
      Declared type = types.get(name.text());
      found.add(new SymbolReference(name.span(), type == null ? null : type.symbol()));
    }
  }

  /**
   * A default names the constants of enums and the fields of structs. Its type says whose they are.
   */
  private void visitValue(Value value, TypeUse type) {
    List<Value> items = value.items();
    Declared declared = types.get(type.name().text());
    if (declared == null) {
      // A sequence has one type argument. A map has two, and its keys and values alternate.
      List<TypeUse> arguments = type.arguments();
      for (int i = 0; !arguments.isEmpty() && i < items.size(); i++) {
        visitValue(items.get(i), arguments.get(i % arguments.size()));
      }
    } else if (declared.decl().kind() == SymbolKind.ENUM && value.form() == Value.Form.WORD) {
      if (!(value.is("null") && type.marks() > 0)) {
        addMember(value.span(), declared);
      }
    } else if (declared.decl().kind() == SymbolKind.STRUCT && value.form() == Value.Form.BRACES) {
      for (int i = 0; i < items.size(); i += 2) {
        Integer position = addMember(items.get(i).span(), declared);
        if (position != null
            && declared.decl().members().get(position) instanceof FieldLine field) {
          visitValue(items.get(i + 1), field.type());
        }
      }
    }
  }

  /** Records the use of a member, and returns its position if the owner has it. */
  private @Nullable Integer addMember(Span name, Declared owner) {
    Integer position = position(name.text(), owner);
    found.add(
        new SymbolReference(
            name, position == null ? null : owner.symbol().members().get(position)));
    return position;
  }

  private @Nullable Integer position(String member, Declared owner) {
    return positions
        .computeIfAbsent(owner.symbol().span(), span -> positionsIn(owner.symbol()))
        .get(member);
  }

  private static Map<String, Integer> positionsIn(Symbol owner) {
    Map<String, Integer> byName = new HashMap<>();
    for (int i = 0; i < owner.members().size(); i++) {
      Symbol member = owner.members().get(i);
      if (member.kind() != SymbolKind.REMOVED) {
        byName.putIfAbsent(member.name(), i);
      }
    }
    return byName;
  }
}
