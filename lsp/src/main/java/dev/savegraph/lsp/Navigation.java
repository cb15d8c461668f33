package dev.savegraph.lsp;

import dev.savegraph.schema.format.SchemaFormatter;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.symbol.Symbol;
import dev.savegraph.schema.syntax.Lexemes;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.jspecify.annotations.Nullable;

/** Hover, definition, references and the outline. */
final class Navigation {
  private final Documents documents;
  private final Analyses analyses;

  Navigation(Documents documents, Analyses analyses) {
    this.documents = documents;
    this.analyses = analyses;
  }

  @Nullable Hover hover(Cursor cursor) {
    Symbol symbol = cursor.symbol();
    if (symbol == null) {
      return null;
    }
    // A fence of tildes cannot be closed by text on the one line inside it.
    String text = "~~~savegraph\n" + signature(symbol) + "\n~~~\n" + symbol.doc();
    return new Hover(
        new MarkupContent(MarkupKind.MARKDOWN, text.strip()), documents.range(cursor.word()));
  }

  List<Location> definition(Cursor cursor) {
    return locations(Stream.ofNullable(cursor.symbol()).map(Symbol::span));
  }

  List<Location> references(Cursor cursor, boolean withDeclaration) {
    Symbol symbol = cursor.symbol();
    if (symbol == null) {
      return List.of();
    }
    Stream<Span> declaration = withDeclaration ? Stream.of(symbol.span()) : Stream.empty();
    return locations(Stream.concat(declaration, analyses.usesOf(symbol).stream()));
  }

  List<DocumentSymbol> outline(Source source) {
    return analyses.of(source.name()).index().symbols().stream()
        .filter(symbol -> symbol.span().source().equals(source))
        .map(this::outline)
        .toList();
  }

  private DocumentSymbol outline(Symbol symbol) {
    return new DocumentSymbol(
        symbol.name(),
        icon(symbol),
        documents.range(symbol.extent()),
        documents.range(symbol.span()),
        symbol.kind().word().replace("`", ""),
        symbol.members().stream().map(this::outline).toList());
  }

  private static org.eclipse.lsp4j.SymbolKind icon(Symbol symbol) {
    return switch (symbol.kind()) {
      case SCHEMA -> org.eclipse.lsp4j.SymbolKind.Module;
      case MIGRATION -> org.eclipse.lsp4j.SymbolKind.Event;
      case CLASS, EXTERN, EXTENSION -> org.eclipse.lsp4j.SymbolKind.Class;
      case STRUCT -> org.eclipse.lsp4j.SymbolKind.Struct;
      case ENUM -> org.eclipse.lsp4j.SymbolKind.Enum;
      case INTERFACE -> org.eclipse.lsp4j.SymbolKind.Interface;
      case PARAMETER -> org.eclipse.lsp4j.SymbolKind.TypeParameter;
      case FIELD -> org.eclipse.lsp4j.SymbolKind.Field;
      case CONSTANT -> org.eclipse.lsp4j.SymbolKind.EnumMember;
      case REMOVED -> org.eclipse.lsp4j.SymbolKind.Null;
    };
  }

  /** The declaration on one line, without its comments and its body. */
  private static String signature(Symbol symbol) {
    Source declaration = new Source("", symbol.extent().text());
    int end =
        Lexemes.of(declaration).stream()
            .filter(token -> symbol.kind() != SymbolKind.FIELD && token.text().equals("{"))
            .mapToInt(Span::start)
            .findFirst()
            .orElse(declaration.text().length());
    String line = SchemaFormatter.withoutComments(new Source("", declaration.span(0, end).text()));
    return line.strip().replaceFirst("[;,]+$", "");
  }

  private List<Location> locations(Stream<Span> spans) {
    return spans.flatMap(span -> Stream.ofNullable(documents.location(span))).toList();
  }
}
