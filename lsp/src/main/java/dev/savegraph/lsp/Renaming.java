package dev.savegraph.lsp;

import dev.savegraph.compiler.Backends;
import dev.savegraph.schema.SchemaAnalysis;
import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.symbol.Symbol;
import dev.savegraph.schema.syntax.Identifiers;
import dev.savegraph.schema.syntax.SourceReader;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;

/**
 * Renames a symbol in all its uses, and writes what keeps old saves and Java classes bound to it.
 */
final class Renaming {
  private static final String JAVA = "java";
  private static final Set<String> CLASHES = Set.of("name-clash", "reserved-name", "syntax");

  private final Documents documents;
  private final Analyses analyses;

  Renaming(Documents documents, Analyses analyses) {
    this.documents = documents;
    this.analyses = analyses;
  }

  Range prepare(Cursor cursor) {
    renamable(cursor);
    return documents.range(cursor.word());
  }

  WorkspaceEdit rename(Cursor cursor, String name) {
    Symbol symbol = renamable(cursor);
    Diagnostic invalid = Identifiers.check(name, symbol.span());
    if (invalid != null) {
      throw RequestQueue.refusal(invalid.message());
    } else if (name.equals(symbol.name())) {
      return documents.edit(List.of());
    }
    String file = symbol.span().source().name();
    AnalyzedSchema home = analyses.of(file);
    List<SourceEdit> edits = new ArrayList<>(List.of(new SourceEdit(symbol.span(), name)));
    analyses.usesOf(symbol).forEach(use -> edits.add(new SourceEdit(use, name)));
    cursor.schema().headAt(symbol.span()).ifPresent(head -> annotate(head, name, home, edits));
    List<SourceEdit> joined = SourceEdit.joined(edits);
    for (AnalyzedSchema schema : analyses.dependents(file)) {
      refuseUnreadUses(schema, symbol.name(), edits);
      refuseClashes(schema, joined);
    }
    return documents.edit(joined);
  }

  private Symbol renamable(Cursor cursor) {
    Symbol symbol = cursor.symbol();
    if (symbol == null) {
      throw RequestQueue.refusal("there is nothing here to rename");
    } else if (symbol.kind() == SymbolKind.SCHEMA || symbol.kind() == SymbolKind.REMOVED) {
      throw RequestQueue.refusal("saves carry this name, so it cannot change");
    } else if (documents.location(symbol.span()) == null) {
      throw RequestQueue.refusal("`" + symbol.name() + "` is declared in a compiled base");
    }
    return symbol;
  }

  private static void annotate(
      Head head, String name, AnalyzedSchema home, List<SourceEdit> edits) {
    String old = head.name().text();
    Set<String> former = new LinkedHashSet<>(Word.texts(head.formerNames()));
    boolean changes = former.remove(name);
    // Saves hold only what an extern is stored as.
    if (head.kind() != SymbolKind.EXTERN && mayBeInLock(old, home)) {
      changes |= former.add(old);
    }
    if (changes) {
      String was = former.isEmpty() ? "" : "@was(\"" + String.join("\", \"", former) + "\")";
      edits.addAll(SourceEdit.formerNames(head, was));
    }
    // A member of an existing type is bound by its name, unless it states the Java name.
    boolean isBoundByName =
        head.arguments(JAVA).isEmpty()
            && home.declarationAt(head.name().span())
                .filter(owner -> !owner.head().arguments(JAVA).isEmpty())
                .isPresent();
    if (isBoundByName) {
      edits.add(SourceEdit.annotate(head, "@java(\"" + old + "\")"));
    }
  }

  /**
   * Whether the lock has the name anywhere. A closer look would need a schema without errors, and a
   * needless {@code @was} loses nothing.
   */
  private static boolean mayBeInLock(String name, AnalyzedSchema schema) {
    Optional<File> lock =
        schema
            .schemaLines()
            .map(line -> new File(line.head().extent().source().name()))
            .map(file -> new File(file.getParentFile(), Lock.FILE_NAME))
            .findFirst();
    try {
      return lock.isEmpty()
          || (lock.get().exists()
              && word(name).matcher(SourceReader.read(lock.get().toPath()).text()).find());
    } catch (IOException | SchemaException e) {
      return true;
    }
  }

  /** The parser skips text after a syntax error, so a use there would keep the old name. */
  private static void refuseUnreadUses(AnalyzedSchema schema, String name, List<SourceEdit> edits) {
    Set<Source> seen = new HashSet<>();
    for (Diagnostic problem : schema.analysis().diagnostics()) {
      Span error = problem.span();
      if (error != null && problem.code().equals("syntax") && seen.add(error.source())) {
        Source source = error.source();
        Set<Integer> renamed =
            edits.stream()
                .map(SourceEdit::span)
                .filter(span -> span.source().name().equals(source.name()))
                .map(Span::start)
                .collect(Collectors.toSet());
        if (word(name)
            .matcher(source.text())
            .results()
            .anyMatch(it -> !renamed.contains(it.start()))) {
          throw RequestQueue.refusal(
              "the syntax error at " + error + " may hide a use of `" + name + "`; mend it first");
        }
      }
    }
  }

  private static Pattern word(String name) {
    return Pattern.compile("\\b" + Pattern.quote(name) + "\\b");
  }

  /** Tries the edits out, since only the checker knows all the scopes of a name. */
  private void refuseClashes(AnalyzedSchema schema, List<SourceEdit> edits) {
    SchemaAnalysis before = schema.analysis();
    List<Source> sources = before.files().stream().map(SyntaxTree.File::source).toList();
    SchemaAnalysis after =
        SchemaReader.analyze(
            SourceEdit.apply(edits, sources),
            Backends.ALL,
            base -> SourceEdit.apply(edits, analyses.findBase(base, sources.get(0).name())));
    List<String> clashes = clashes(after);
    if (clashes.size() > clashes(before).size()) {
      clashes.removeAll(clashes(before));
      throw RequestQueue.refusal(clashes.isEmpty() ? "that name is taken" : clashes.get(0));
    }
  }

  private static List<String> clashes(SchemaAnalysis analysis) {
    return analysis.diagnostics().stream()
        .filter(problem -> CLASHES.contains(problem.code()))
        .map(Diagnostic::message)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
