package dev.savegraph.schema.check;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.NameSuggestions;
import dev.savegraph.schema.extension.TargetLanguage;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.syntax.BuiltinTypes;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types and externs of all files, by name. */
final class DeclarationTable {
  private final Map<String, Decl> declared = new LinkedHashMap<>();
  private final Map<String, Decl> byLowerCase = new HashMap<>();
  private final NameScope scope;
  private final List<? extends TargetLanguage> targets;
  private final DiagnosticCollector problems;

  /**
   * Names whose declaration has an error. A use of one is not reported again as an unknown type.
   */
  private final Set<String> doubtful = new HashSet<>();

  DeclarationTable(
      List<SyntaxTree.File> files,
      List<? extends TargetLanguage> targets,
      DiagnosticCollector problems) {
    this.targets = targets;
    this.problems = problems;
    scope = new NameScope("this schema", null, problems);
    for (SyntaxTree.File file : files) {
      file.declarations().forEach(this::declare);
    }
    for (SyntaxTree.File file : files) {
      for (String name : file.unread()) {
        if (!declared.containsKey(name) && !BuiltinTypes.isReserved(name)) {
          doubtful.add(name);
        }
      }
    }
  }

  private void declare(Decl decl) {
    scope.add(decl.head());
    if (decl.kind() == SymbolKind.REMOVED) {
      return;
    }
    if (!checkNotReserved(decl.head().name()) || declared.putIfAbsent(decl.name(), decl) != null) {
      doubtful.add(decl.name());
    } else {
      Decl similar = byLowerCase.putIfAbsent(decl.name().toLowerCase(Locale.ROOT), decl);
      if (similar != null) {
        problems.add(
            DiagnosticCode.NAME_CLASH
                .at(decl.span(), decl + " and " + similar + " differ only in case")
                .withHint(
                    "rename one: their generated files would be one file on Windows and macOS")
                .withRelated(similar.span(), "the other is declared here"));
      }
    }
  }

  /** Whether a type or a type parameter may have this name. Reports why not. */
  boolean checkNotReserved(Word name) {
    boolean isReserved = BuiltinTypes.isReserved(name.text());
    if (isReserved) {
      problems.add(
          DiagnosticCode.RESERVED_NAME,
          name.span(),
          name + " is a built-in type",
          "choose another name");
    }
    return !isReserved;
  }

  /** The types and externs, in the order of declaration. */
  Collection<Decl> all() {
    return declared.values();
  }

  List<Decl> all(SymbolKind kind) {
    return all().stream().filter(decl -> decl.kind() == kind).toList();
  }

  boolean isDoubtful(String name) {
    return doubtful.contains(name);
  }

  @Nullable Decl find(String name) {
    return isDoubtful(name) ? null : declared.get(name);
  }

  /** The declaration that a name refers to, or null once the reason has been reported. */
  @Nullable Decl resolve(Word name) {
    Decl found = find(name.text());
    if (found == null && !isDoubtful(name.text())) {
      problems.add(
          withHint(
              DiagnosticCode.UNKNOWN_TYPE.at(name.span(), "unknown type " + name), name.text()));
    }
    return found;
  }

  private Diagnostic withHint(Diagnostic problem, String name) {
    Diagnostic history = scope.withHistory(problem, name);
    if (history != null) {
      return history;
    }
    Decl otherCase = byLowerCase.get(name.toLowerCase(Locale.ROOT));
    String meant = otherCase != null ? otherCase.name() : BuiltinTypes.respell(name);
    if (!meant.equals(name)) {
      return NameSuggestions.suggest(problem, meant);
    }
    if (name.equalsIgnoreCase("optional")) {
      return problem.withHint("an optional is written like `int32?`");
    }
    for (TargetLanguage target : targets) {
      String hint = target.hintForUnknownType(name);
      if (hint != null) {
        return problem.withHint(hint);
      }
    }
    List<String> candidates = new ArrayList<>();
    declared.values().forEach(decl -> candidates.add(decl.span().text()));
    candidates.addAll(BuiltinTypes.names());
    return NameSuggestions.suggest(problem, NameSuggestions.closest(name, candidates));
  }
}
