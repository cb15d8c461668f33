package dev.savegraph.schema.check;

import static java.util.Objects.requireNonNull;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.NameSuggestions;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.syntax.SyntaxTree.Constant;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Removal;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks enums, and knows their constants. */
final class EnumCheck {
  private record Checked(Decl decl, NameScope scope, Set<String> constants) {}

  private final Map<String, Checked> enums = new HashMap<>();
  private final DiagnosticCollector problems;

  EnumCheck(DeclarationTable declarations, DiagnosticCollector problems) {
    this.problems = problems;
    declarations.all(SymbolKind.ENUM).forEach(this::check);
  }

  private void check(Decl decl) {
    NameScope scope = new NameScope(decl.toString(), null, problems);
    decl.members().forEach(member -> scope.add(member.head()));
    Set<String> constants = new LinkedHashSet<>();
    decl.members(Constant.class).forEach(constant -> constants.add(constant.name()));
    enums.put(decl.name(), new Checked(decl, scope, constants));
    if (constants.isEmpty() && !decl.isDamaged()) {
      problems.add(
          DiagnosticCode.EMPTY_TYPE, decl.span(), decl + " has no constants", "add at least one");
    }
    int most = SchemaLimits.MAX_NUMBER + 1;
    if (constants.size() > most) {
      problems.add(
          DiagnosticCode.TOO_LARGE,
          decl.span(),
          decl + " has more than " + most + " constants",
          null);
    }
    for (Removal removal : decl.members(Removal.class)) {
      Word replacement = removal.replacement();
      if (replacement != null) {
        checkConstant(decl.name(), replacement);
      } else if (!constants.isEmpty()) {
        problems.add(
            DiagnosticCode.INVALID_REPLACEMENT,
            removal.span(),
            "old saves that hold " + removal.head().name() + " need a constant in its place",
            "write it like `removed " + removal.name() + " -> " + first(decl.name()) + ";`");
      }
    }
  }

  boolean has(String enumName, String constant) {
    return get(enumName).constants().contains(constant);
  }

  /** The constant that a field starts as, or null if an error has left the enum empty. */
  @Nullable String first(String enumName) {
    return get(enumName).constants().stream().findFirst().orElse(null);
  }

  /** Whether the enum has this constant. Reports if not, unless an earlier error explains it. */
  boolean checkConstant(String enumName, Word name) {
    Checked checked = get(enumName);
    boolean isPresent = checked.constants().contains(name.text());
    if (!isPresent && !checked.decl().isDamaged() && !checked.constants().isEmpty()) {
      Diagnostic problem =
          DiagnosticCode.UNKNOWN_MEMBER.at(
              name.span(), checked.decl() + " has no constant " + name);
      Diagnostic explained = checked.scope().withHistory(problem, name.text());
      problems.add(
          explained != null
              ? explained
              : NameSuggestions.suggestAmong(problem, name.text(), checked.constants()));
    }
    return isPresent;
  }

  private Checked get(String enumName) {
    return requireNonNull(enums.get(enumName));
  }
}
