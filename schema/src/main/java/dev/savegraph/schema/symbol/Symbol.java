package dev.savegraph.schema.symbol;

import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import java.util.List;

/**
 * Something that a schema declares.
 *
 * @param span the place of its name
 * @param extent the whole declaration, with its annotations and its body
 * @param doc its doc comment; empty if it has none
 * @param members its fields, constants and {@code removed} lines, or the parameters of an extern
 */
public record Symbol(SymbolKind kind, Span span, Span extent, String doc, List<Symbol> members) {
  public Symbol {
    members = List.copyOf(members);
  }

  public String name() {
    return span.text();
  }
}
