package dev.savegraph.schema.check;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.NameSuggestions;
import dev.savegraph.schema.extension.AnnotationDef;
import dev.savegraph.schema.extension.TargetLanguage;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.Identifiers;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.AnnotationUse;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks each use of an annotation against its definition, which is the language's own or a
 * target's.
 */
final class AnnotationCheck {
  private static final AnnotationDef WAS =
      new AnnotationDef(
          Head.WAS,
          "@was(\"old\", \"older\")",
          Set.of(
              SymbolKind.CLASS,
              SymbolKind.STRUCT,
              SymbolKind.ENUM,
              SymbolKind.INTERFACE,
              SymbolKind.FIELD,
              SymbolKind.CONSTANT,
              SymbolKind.MIGRATION,
              SymbolKind.REMOVED),
          new AnnotationDef.Arity(1, Integer.MAX_VALUE, "one or more names"),
          Identifiers::check);

  private final Map<String, AnnotationDef> known = new LinkedHashMap<>();
  private final DiagnosticCollector problems;

  AnnotationCheck(List<? extends TargetLanguage> targets, DiagnosticCollector problems) {
    this.problems = problems;
    define(WAS);
    targets.forEach(target -> target.annotations().forEach(this::define));
  }

  private void define(AnnotationDef annotation) {
    if (known.putIfAbsent(annotation.name(), annotation) != null) {
      throw new IllegalArgumentException("@" + annotation.name() + " is defined twice");
    }
  }

  void check(SyntaxTree.File file) {
    file.migrations().forEach(this::check);
    for (SyntaxTree.Decl decl : file.declarations()) {
      check(decl.head());
      decl.members().forEach(member -> check(member.head()));
    }
  }

  private void check(Head head) {
    Map<String, Span> firstUses = new HashMap<>();
    for (AnnotationUse use : head.annotations()) {
      AnnotationDef definition = find(use.name());
      if (definition == null || !fits(use, definition, head.kind())) {
        continue;
      }
      Span first = firstUses.putIfAbsent(definition.name(), use.name().span());
      if (first != null && definition.arity().most() <= 1) {
        problems.repeated("`@" + definition.name() + "`", use.name().span(), first);
        continue;
      }
      // The former names of a migration have forms of their own, which MigrationCheck knows.
      for (Word argument :
          head.kind() == SymbolKind.MIGRATION ? List.<Word>of() : use.arguments()) {
        Diagnostic error = definition.rule().check(argument.text(), argument.span());
        if (error != null) {
          problems.add(error);
        }
      }
    }
  }

  private @Nullable AnnotationDef find(Word name) {
    AnnotationDef found = known.get(name.text());
    if (found == null) {
      Diagnostic problem =
          DiagnosticCode.UNKNOWN_ANNOTATION.at(
              name.span(), "unknown annotation " + DiagnosticCollector.quote("@" + name.text()));
      problems.add(NameSuggestions.suggestAmong(problem, "@", name.text(), known.keySet()));
    }
    return found;
  }

  /** Whether the place and the number of arguments are right. Reports what is not. */
  private boolean fits(AnnotationUse use, AnnotationDef definition, SymbolKind kind) {
    Span span = use.name().span();
    if (!definition.appliesTo().contains(kind)) {
      String message = "`@" + definition.name() + "` does not apply to " + kind.withArticle();
      problems.add(DiagnosticCode.INVALID_ANNOTATION, span, message, null);
      return false;
    }
    AnnotationDef.Arity arity = definition.arity();
    int count = use.arguments().size();
    if (count < arity.least() || count > arity.most()) {
      String message = "`@" + definition.name() + "` takes " + arity.description();
      problems.add(
          DiagnosticCode.INVALID_ANNOTATION,
          span,
          message,
          "write it like `" + definition.example() + "`");
      return false;
    }
    return true;
  }
}
