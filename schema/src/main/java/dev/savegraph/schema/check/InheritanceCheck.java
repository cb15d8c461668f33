package dev.savegraph.schema.check;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.syntax.BuiltinTypes;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what classes inherit: their bases and interfaces, the names of fields, and keys. */
final class InheritanceCheck {
  /**
   * A class with what it inherits.
   *
   * @param depth the number of classes in its lineage
   * @param isDamaged whether an error may hide a part of its lineage
   */
  record Lineage(
      @Nullable String base,
      List<String> interfaces,
      int depth,
      NameScope fields,
      @Nullable FieldLine key,
      boolean isDamaged) {}

  private final Map<String, Lineage> lineages = new HashMap<>();
  private final DeclarationTable declarations;
  private final DiagnosticCollector problems;

  InheritanceCheck(DeclarationTable declarations, DiagnosticCollector problems) {
    this.declarations = declarations;
    this.problems = problems;
    for (Decl decl :
        DependencyOrder.of(declarations.all(SymbolKind.CLASS), Decl::listed, this::cycle)) {
      lineages.put(decl.name(), check(decl));
    }
  }

  @Nullable Lineage of(String className) {
    return lineages.get(className);
  }

  private void cycle(Decl first, Word closing, String path) {
    problems.add(
        DiagnosticCode.CYCLE, closing.span(), first + " inherits from itself: " + path, null);
  }

  private Lineage check(Decl decl) {
    List<Word> bases = new ArrayList<>();
    List<String> interfaces = new ArrayList<>();
    boolean isDamaged = !sortParents(decl, bases, interfaces) || decl.isDamaged();
    if (interfaces.size() > SchemaLimits.MAX_INTERFACES) {
      String message = decl + " lists more than " + SchemaLimits.MAX_INTERFACES + " interfaces";
      problems.add(DiagnosticCode.TOO_LARGE, decl.span(), message, null);
    }
    String baseName = bases.isEmpty() ? null : bases.get(0).text();
    // Bases are checked first, so one without a lineage is part of a cycle.
    Lineage base = baseName == null ? null : lineages.get(baseName);
    isDamaged |= baseName != null && (base == null || base.isDamaged());
    int depth = base == null ? 1 : base.depth() + 1;
    if (depth == SchemaLimits.MAX_LINEAGE + 1) {
      String message = "the line of inheritance of %s has more than %s classes";
      problems.add(
          DiagnosticCode.TOO_DEEP,
          decl.span(),
          message.formatted(decl, SchemaLimits.MAX_LINEAGE),
          null);
    }
    NameScope inherited = base == null || depth > SchemaLimits.MAX_LINEAGE ? null : base.fields();
    NameScope fields = new NameScope(decl.toString(), inherited, problems);
    decl.members().forEach(member -> fields.add(member.head()));
    FieldLine key = key(decl, base == null ? null : base.key());
    return new Lineage(baseName, interfaces, depth, fields, key, isDamaged);
  }

  /** Sorts what a class lists into classes and interfaces, and says whether all is valid. */
  private boolean sortParents(Decl decl, List<Word> bases, List<String> interfaces) {
    Map<String, Word> seen = new HashMap<>();
    boolean isValid = true;
    for (Word name : decl.listed()) {
      Word earlier = seen.putIfAbsent(name.text(), name);
      if (earlier != null) {
        problems.repeated(name.toString(), name.span(), earlier.span());
        continue;
      }
      boolean isBuiltIn = BuiltinTypes.isReserved(name.text());
      Decl parent = isBuiltIn ? null : declarations.resolve(name);
      if (parent != null && parent.kind() == SymbolKind.INTERFACE) {
        interfaces.add(parent.name());
      } else if (parent != null && parent.kind() == SymbolKind.CLASS && bases.isEmpty()) {
        bases.add(name);
      } else {
        isValid = false;
        if (parent != null && parent.kind() == SymbolKind.CLASS) {
          problems.add(
              DiagnosticCode.INVALID_PARENT,
              name.span(),
              decl + " already has the base class " + bases.get(0),
              "a class has one base class, and any number of interfaces");
        } else if (parent != null || isBuiltIn) {
          problems.add(
              DiagnosticCode.INVALID_PARENT,
              name.span(),
              "a class cannot inherit from " + (parent == null ? name : parent),
              "list a class or an interface here, or hold the value in a field");
        }
      }
    }
    return isValid;
  }

  private @Nullable FieldLine key(Decl decl, @Nullable FieldLine inherited) {
    FieldLine key = inherited;
    for (FieldLine field : decl.members(FieldLine.class)) {
      if (field.isKey() && key == null) {
        key = field;
      } else if (field.isKey() && key != null && !key.name().equals(field.name())) {
        problems.add(
            DiagnosticCode.INVALID_KEY
                .at(field.span(), decl + " already has the key " + key.head().name())
                .withHint("a class and its bases have one key between them")
                .withRelated(key.span(), "the key is declared here"));
      }
    }
    return key;
  }
}
