package dev.savegraph.schema.syntax;

import dev.savegraph.grammar.SaveLexer;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What an editor can learn from the words and signs of a text that may not parse. */
public final class Lexemes {
  private Lexemes() {}

  /** The words and signs in their order, without the comments. */
  public static List<Span> of(Source source) {
    Tokens tokens = new Tokens(source);
    return IntStream.range(0, tokens.size())
        .filter(index -> tokens.type(index) != Token.EOF)
        .mapToObj(index -> tokens.span(index, index))
        .toList();
  }

  /** The name in the first {@code schema NAME version}. It reads no further than that. */
  public static @Nullable String schemaName(Source source) {
    SaveLexer lexer = new SaveLexer(CharStreams.fromString(source.text()));
    int twoBefore = Token.INVALID_TYPE;
    Token before = null;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        if (before != null) {
          if (twoBefore == SaveLexer.SCHEMA
              && Tokens.isNameType(before.getType())
              && token.getType() == SaveLexer.VERSION) {
            return before.getText();
          }
          twoBefore = before.getType();
        }
        before = token;
      }
    }
    return null;
  }
}
