package dev.savegraph.lsp;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.SchemaAnalysis;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.LockCache;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.symbol.SymbolIndex;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Member;
import dev.savegraph.schema.syntax.SyntaxTree.SchemaLine;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One state of a schema. What is more than its analysis is worked out when first asked for. */
final class AnalyzedSchema {
  private final SchemaAnalysis analysis;
  private final List<Diagnostic> unread;
  private final @Nullable List<Backend> targets;
  private final LockCache locks;
  private final Set<String> fileNames;
  private @Nullable SymbolIndex index;
  private @Nullable List<Diagnostic> diagnostics;

  /**
   * {@code unread} has the errors of the files that could not be read. {@code targets} is null for
   * a text that is no file, and so has neither a lock nor a build.
   */
  AnalyzedSchema(
      SchemaAnalysis analysis,
      List<Diagnostic> unread,
      @Nullable List<Backend> targets,
      LockCache locks) {
    this.locks = locks;
    this.analysis = analysis;
    this.unread = unread;
    this.targets = targets;
    fileNames = filesAndBases().map(file -> file.source().name()).collect(Collectors.toSet());
  }

  SchemaAnalysis analysis() {
    return analysis;
  }

  SymbolIndex index() {
    if (index == null) {
      index = analysis.indexSymbols();
    }
    return index;
  }

  /** What {@code savegraph check} would report, if all were saved. */
  List<Diagnostic> diagnostics() {
    if (diagnostics == null) {
      diagnostics = unread.isEmpty() ? check() : unread;
    }
    return diagnostics;
  }

  private List<Diagnostic> check() {
    try {
      return targets == null || analysis.schema() == null
          ? analysis.diagnostics()
          : SchemaCompiler.check(analysis, targets, locks).warnings();
    } catch (SchemaException e) {
      return e.diagnostics();
    } catch (IOException e) {
      return List.of(Documents.unreadable(e));
    }
  }

  /** Whether the file is one of this schema or of its bases. */
  boolean restsOn(String fileName) {
    return fileNames.contains(fileName);
  }

  /** Those of this schema first, since they hide those of its bases. */
  Stream<Decl> declarations() {
    return filesAndBases().flatMap(file -> file.declarations().stream());
  }

  Stream<SchemaLine> schemaLines() {
    return analysis.files().stream().flatMap(file -> file.schemaLines().stream());
  }

  /** The declaration that a span names or lies in. */
  Optional<Decl> declarationAt(Span place) {
    return declarations()
        .filter(decl -> contains(decl.head().extent(), place))
        .reduce((first, second) -> second);
  }

  Optional<Member> memberAt(Span name) {
    return declarationAt(name).stream()
        .flatMap(decl -> decl.members().stream())
        .filter(member -> contains(member.span(), name))
        .findFirst();
  }

  /** The type, member or migration that a span is the name of. */
  Optional<Head> headAt(Span name) {
    return Stream.of(
            memberAt(name).stream().map(Member::head),
            declarationAt(name).stream().map(Decl::head),
            filesAndBases().flatMap(file -> file.migrations().stream()))
        .flatMap(heads -> heads)
        .filter(head -> contains(head.name().span(), name))
        .findFirst();
  }

  /** Goes by the file's name, as two analyses each read a file that is not open. */
  private static boolean contains(Span outer, Span inner) {
    return outer.start() <= inner.start()
        && inner.end() <= outer.end()
        && outer.source().name().equals(inner.source().name());
  }

  private Stream<SyntaxTree.File> filesAndBases() {
    return Stream.concat(analysis.files().stream(), analysis.baseFiles().stream());
  }
}
