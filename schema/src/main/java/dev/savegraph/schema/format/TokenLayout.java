package dev.savegraph.schema.format;

import static dev.savegraph.grammar.SaveLexer.AT;
import static dev.savegraph.grammar.SaveLexer.CLOSE_ANGLE;
import static dev.savegraph.grammar.SaveLexer.CLOSE_BRACE;
import static dev.savegraph.grammar.SaveLexer.CLOSE_BRACKET;
import static dev.savegraph.grammar.SaveLexer.CLOSE_PAREN;
import static dev.savegraph.grammar.SaveLexer.COLON;
import static dev.savegraph.grammar.SaveLexer.COMMA;
import static dev.savegraph.grammar.SaveLexer.DOT;
import static dev.savegraph.grammar.SaveLexer.ENUM;
import static dev.savegraph.grammar.SaveLexer.EOF;
import static dev.savegraph.grammar.SaveLexer.MINUS;
import static dev.savegraph.grammar.SaveLexer.OPEN_ANGLE;
import static dev.savegraph.grammar.SaveLexer.OPEN_BRACE;
import static dev.savegraph.grammar.SaveLexer.OPEN_BRACKET;
import static dev.savegraph.grammar.SaveLexer.OPEN_PAREN;
import static dev.savegraph.grammar.SaveLexer.QUESTION;
import static dev.savegraph.grammar.SaveLexer.REMOVED;
import static dev.savegraph.grammar.SaveLexer.SEMICOLON;

import dev.savegraph.schema.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;

/** Walks through the tokens of a file, and says what white space belongs before each. */
final class TokenLayout {
  /** What a token is to the lines of a file. */
  enum Role {
    /** It starts a statement, and so a line. */
    STATEMENT,
    /** It starts a member, and so a line unless the whole body is on one. */
    MEMBER,
    /** It closes a body, on a line of its own unless the whole body is on one. */
    BODY_END,
    /** It follows an annotation, on the same line or the next. */
    ANNOTATED,
    /** It is an item or the end of a list, which may be spread over lines. */
    ITEM,
    /** It continues its line. */
    INNER
  }

  private final Tokens tokens;

  /** The indexes of the brackets that are open before the current token, the innermost first. */
  private final Deque<Integer> open = new ArrayDeque<>();

  private int index;

  TokenLayout(Tokens tokens) {
    this.tokens = tokens;
  }

  int index() {
    return index;
  }

  boolean isDone() {
    return tokens.type(index) == EOF;
  }

  void advance() {
    if (opens()) {
      open.push(index);
    } else if (closes()) {
      open.poll();
    }
    index++;
  }

  /** The index of the innermost open bracket, or -1 at the top level. */
  int bracket() {
    return open.isEmpty() ? -1 : open.peek();
  }

  /** Whether the innermost open bracket is the brace of a declaration. */
  boolean isInBody() {
    return open.size() == 1 && tokens.type(bracket()) == OPEN_BRACE;
  }

  boolean closes() {
    return switch (tokens.type(index)) {
      case CLOSE_ANGLE, CLOSE_BRACE, CLOSE_BRACKET, CLOSE_PAREN -> true;
      default -> false;
    };
  }

  Role role() {
    int before = tokens.type(index - 1);
    int type = tokens.type(index);
    if (type == SEMICOLON || type == COMMA) {
      return Role.INNER;
    } else if (open.isEmpty() && (index == 0 || before == SEMICOLON || before == CLOSE_BRACE)) {
      return Role.STATEMENT;
    } else if (isInBody() && type == CLOSE_BRACE) {
      return Role.BODY_END;
    } else if (before == CLOSE_PAREN || (tokens.type(index - 2) == AT && type != OPEN_PAREN)) {
      return Role.ANNOTATED;
    } else if (isInBody()) {
      return startsMember() ? Role.MEMBER : Role.INNER;
    }
    boolean isItem = before == COMMA || (!open.isEmpty() && (bracket() == index - 1 || closes()));
    return isItem && tokens.type(bracket()) != OPEN_ANGLE ? Role.ITEM : Role.INNER;
  }

  private boolean startsMember() {
    int before = tokens.type(index - 1);
    if (before == OPEN_BRACE || before == SEMICOLON || before == COMMA) {
      return true;
    }
    // In an enum, a `removed` line needs no separator before or after it.
    boolean isEnum = tokens.type(bracket() - 2) == ENUM;
    return isEnum
        && tokens.isName(index - 1)
        && before != REMOVED
        && (tokens.isName(index) || tokens.type(index) == AT);
  }

  /** Whether a space separates the token from the one before it on the same line. */
  boolean hasSpace() {
    boolean isApart =
        switch (tokens.type(index - 1)) {
          case AT, DOT, MINUS, OPEN_ANGLE, OPEN_BRACKET, OPEN_PAREN -> false;
          case OPEN_BRACE -> isInBody() && !closes();
          default -> true;
        };
    return isApart && !clings();
  }

  /** Whether the token follows anything without a space. */
  boolean clings() {
    return switch (tokens.type(index)) {
      case CLOSE_ANGLE, CLOSE_BRACKET, CLOSE_PAREN, OPEN_ANGLE, OPEN_PAREN -> true;
      case COMMA, DOT, QUESTION, SEMICOLON -> true;
      case COLON -> !open.isEmpty();
      case CLOSE_BRACE -> !isInBody();
      default -> false;
    };
  }

  boolean opensBody() {
    return open.isEmpty() && tokens.type(index) == OPEN_BRACE;
  }

  boolean opens() {
    return switch (tokens.type(index)) {
      case OPEN_ANGLE, OPEN_BRACE, OPEN_BRACKET, OPEN_PAREN -> true;
      default -> false;
    };
  }
}
