package dev.savegraph.schema.symbol;

import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The symbols of a schema and all references to them. It is built from the syntax alone, so no
 * failed check hides any.
 */
public final class SymbolIndex {
  private final List<Symbol> symbols = new ArrayList<>();
  private final List<SymbolReference> references;

  /** References may lead into {@code baseFiles}, which are not indexed themselves. */
  public SymbolIndex(List<SyntaxTree.File> files, List<SyntaxTree.File> baseFiles) {
    List<ReferenceResolver.Declared> declarations = new ArrayList<>();
    for (SyntaxTree.File file : files) {
      file.schemaLines().forEach(line -> symbols.add(symbol(line.head(), List.of())));
      file.migrations().forEach(head -> symbols.add(symbol(head, List.of())));
      for (Decl decl : file.declarations()) {
        Symbol symbol = symbol(decl.head(), members(decl));
        symbols.add(symbol);
        declarations.add(new ReferenceResolver.Declared(decl, symbol));
      }
    }
    symbols.sort(Comparator.comparing(Symbol::span, Span.IN_TEXT_ORDER));
    references =
        ReferenceResolver.resolve(
            declarations,
            baseFiles.stream()
                .flatMap(file -> file.declarations().stream())
                .map(
                    decl ->
                        new ReferenceResolver.Declared(decl, symbol(decl.head(), members(decl))))
                .toList());
  }

  /** What the files declare at their top level, in the order of the text. */
  public List<Symbol> symbols() {
    return List.copyOf(symbols);
  }

  /** Every use of a name, in the order of the text. */
  public List<SymbolReference> references() {
    return references;
  }

  /** The symbol that is declared or used under a cursor at this index of a source's text. */
  public @Nullable Symbol symbolAt(Source source, int index) {
    for (SymbolReference use : references) {
      if (use.span().touches(source, index)) {
        return use.target();
      }
    }
    return symbols.stream()
        .flatMap(symbol -> Stream.concat(Stream.of(symbol), symbol.members().stream()))
        .filter(symbol -> symbol.span().touches(source, index))
        .findFirst()
        .orElse(null);
  }

  private static List<Symbol> members(Decl decl) {
    if (decl.kind() == SymbolKind.EXTERN) {
      return decl.listed().stream()
          .map(name -> new Symbol(SymbolKind.PARAMETER, name.span(), name.span(), "", List.of()))
          .toList();
    }
    return decl.members().stream().map(member -> symbol(member.head(), List.of())).toList();
  }

  private static Symbol symbol(Head head, List<Symbol> members) {
    return new Symbol(head.kind(), head.name().span(), head.extent(), head.doc(), members);
  }
}
