package dev.savegraph.schema.syntax;

import dev.savegraph.grammar.SaveLexer;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree.Comment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** The tokens of one file by index, with their places, comments and pairs of braces. */
public final class Tokens {
  static final int MAX = 1_000_000;

  private final Source source;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Comment> comments = new ArrayList<>();
  private final Map<Integer, List<Token>> docsBefore = new HashMap<>();
  private final Map<Integer, Integer> closingBrace = new HashMap<>();

  /** ANTLR counts code points and a span counts chars: these code points take two. */
  private final int[] supplementary;

  private boolean isComplete;

  public Tokens(Source source) {
    this.source = source;
    this.supplementary = supplementaryPositions(source.text());
    SaveLexer lexer = new SaveLexer(CharStreams.fromString(source.text()));
    Deque<Integer> open = new ArrayDeque<>();
    for (int count = 0; count <= MAX && !isComplete; count++) {
      Token token = lexer.nextToken();
      // Ordinary comments do not count towards the limit.
      while (token.getType() == SaveLexer.LINE_COMMENT
          || token.getType() == SaveLexer.BLOCK_COMMENT) {
        addComment(
            token.getType() == SaveLexer.LINE_COMMENT ? Comment.Style.LINE : Comment.Style.BLOCK,
            token);
        token = lexer.nextToken();
      }
      if (token.getType() == SaveLexer.DOC) {
        addComment(Comment.Style.DOC, token);
        docsBefore.computeIfAbsent(tokens.size(), index -> new ArrayList<>()).add(token);
        continue;
      }
      if (token.getType() == SaveLexer.OPEN_BRACE) {
        open.push(tokens.size());
      } else if (token.getType() == SaveLexer.CLOSE_BRACE && !open.isEmpty()) {
        closingBrace.put(open.pop(), tokens.size());
      }
      tokens.add(token);
      isComplete = token.getType() == Token.EOF;
    }
  }

  private void addComment(Comment.Style style, Token token) {
    comments.add(new Comment(style, span(token, token)));
  }

  private static int[] supplementaryPositions(String text) {
    IntStream.Builder positions = IntStream.builder();
    for (int index = 0, position = 0; index < text.length(); position++) {
      int chars = Character.charCount(text.codePointAt(index));
      if (chars == 2) {
        positions.add(position);
      }
      index += chars;
    }
    return positions.build().toArray();
  }

  /** False if the file has more than {@link #MAX} tokens. */
  boolean isComplete() {
    return isComplete;
  }

  int size() {
    return tokens.size();
  }

  public List<Comment> comments() {
    return comments;
  }

  TokenStream stream() {
    BufferedTokenStream stream = new BufferedTokenStream(new ListTokenSource(tokens));
    stream.fill();
    return stream;
  }

  /** The token at an index. Past the end, that is the end of the file. */
  public Token get(int index) {
    return tokens.get(Math.min(index, tokens.size() - 1));
  }

  public int type(int index) {
    return index < 0 ? Token.INVALID_TYPE : get(index).getType();
  }

  public String text(int index) {
    return get(index).getText();
  }

  public boolean isName(int index) {
    return isNameType(type(index));
  }

  /** The grammar lists the keywords, which are names too, right before {@code NAME}. */
  static boolean isNameType(int type) {
    return type >= SaveLexer.ABSTRACT && type <= SaveLexer.NAME;
  }

  boolean startsLine(int index) {
    return index == 0 || get(index).getLine() > get(index - 1).getLine();
  }

  /** The index of the brace that closes the one at {@code open}, or -1. */
  public int closingBrace(int open) {
    return closingBrace.getOrDefault(open, -1);
  }

  public Span span(int first, int last) {
    return span(get(first), get(last));
  }

  private Span span(Token first, Token last) {
    return source.span(offset(first.getStartIndex()), offset(last.getStopIndex() + 1));
  }

  public Span span(Token token) {
    return span(token, token);
  }

  public Span span(ParserRuleContext rule) {
    return span(rule.start.getTokenIndex(), rule.stop.getTokenIndex());
  }

  /** The empty place right after a token. */
  Span after(int index) {
    int end = span(index, index).end();
    return source.span(end, end);
  }

  private int offset(int position) {
    int found = Arrays.binarySearch(supplementary, position);
    return position + (found >= 0 ? found : -found - 1);
  }

  /** The doc comments before a rule, among its annotations, and after it on its last line. */
  String doc(ParserRuleContext rule) {
    int first = rule.start.getTokenIndex();
    int next = rule.stop.getTokenIndex() + 1;
    List<String> lines = new ArrayList<>();
    for (int index = first; index <= next; index++) {
      for (Token doc : docsBefore.getOrDefault(index, List.of())) {
        boolean trails =
            index > 0
                && get(index - 1).getLine() == doc.getLine()
                && type(index - 1) != SaveLexer.OPEN_BRACE;
        if (index == first ? !trails : (index < next || trails)) {
          String text = doc.getText();
          lines.add(text.substring(text.startsWith("/// ") ? 4 : 3).stripTrailing());
        }
      }
    }
    return String.join("\n", lines).strip();
  }
}
