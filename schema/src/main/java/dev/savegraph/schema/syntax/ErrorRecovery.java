package dev.savegraph.schema.syntax;

import static dev.savegraph.grammar.SaveLexer.ABSTRACT;
import static dev.savegraph.grammar.SaveLexer.AT;
import static dev.savegraph.grammar.SaveLexer.CLASS;
import static dev.savegraph.grammar.SaveLexer.CLOSE_BRACE;
import static dev.savegraph.grammar.SaveLexer.COLON;
import static dev.savegraph.grammar.SaveLexer.COMMA;
import static dev.savegraph.grammar.SaveLexer.ENUM;
import static dev.savegraph.grammar.SaveLexer.EXTEND;
import static dev.savegraph.grammar.SaveLexer.EXTERN;
import static dev.savegraph.grammar.SaveLexer.INTERFACE;
import static dev.savegraph.grammar.SaveLexer.KEY;
import static dev.savegraph.grammar.SaveLexer.MIGRATION;
import static dev.savegraph.grammar.SaveLexer.OPEN_BRACE;
import static dev.savegraph.grammar.SaveLexer.OPEN_PAREN;
import static dev.savegraph.grammar.SaveLexer.PACKAGE;
import static dev.savegraph.grammar.SaveLexer.PARTIAL;
import static dev.savegraph.grammar.SaveLexer.REMOVED;
import static dev.savegraph.grammar.SaveLexer.SCHEMA;
import static dev.savegraph.grammar.SaveLexer.SEMICOLON;
import static dev.savegraph.grammar.SaveLexer.STRING;
import static dev.savegraph.grammar.SaveLexer.STRUCT;
import static org.antlr.v4.runtime.Token.EOF;

import java.util.ArrayList;
import java.util.List;

/** Finds where parsing can go on after a syntax error without reporting that error again. */
final class ErrorRecovery {
  private final Tokens tokens;

  ErrorRecovery(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Where the statement after the broken one at {@code start} begins. */
  int nextStatement(int start, int error) {
    int index = Math.max(error, start + 1);
    while (tokens.type(index) != EOF && !resumesStatement(index)) {
      index = skip(index);
    }
    return index;
  }

  private boolean resumesStatement(int index) {
    boolean followsEnd =
        tokens.type(index - 1) == SEMICOLON || tokens.type(index - 1) == CLOSE_BRACE;
    if (startsDeclaration(index) || startsRemoval(index)) {
      return followsEnd || tokens.startsLine(index);
    }
    // Two words, as in `clas Agent`, are another broken statement rather than a part of this one.
    return followsEnd
        && tokens.isName(index)
        && tokens.type(index) != KEY
        && tokens.isName(index + 1);
  }

  /** Where the member after the broken one at {@code start} begins, or else the body ends. */
  int nextMember(int start, int error, boolean inEnum) {
    for (int index = start; ; index = skip(index)) {
      int type = tokens.type(index);
      if (type == EOF || type == CLOSE_BRACE) {
        return index;
      }
      if (index >= error && (type == SEMICOLON || (inEnum && type == COMMA))) {
        return index + 1;
      }
      if (index >= error && index > start && tokens.startsLine(index) && resumesMember(index)) {
        return index;
      }
    }
  }

  private boolean resumesMember(int index) {
    int name = tokens.type(index) == KEY && tokens.isName(index + 1) ? index + 1 : index;
    return tokens.type(index) == AT
        || (tokens.isName(name) && tokens.type(name + 1) == COLON)
        || startsRemoval(index)
        || startsDeclaration(index);
  }

  /** Where a declaration inside a body ends. */
  int afterDeclaration(int start) {
    for (int index = start; ; index++) {
      int type = tokens.type(index);
      if (type == EOF || type == CLOSE_BRACE) {
        return index;
      }
      if (type == SEMICOLON || type == OPEN_BRACE) {
        return skip(index);
      }
    }
  }

  /** Whether something that only the top level may have starts here. */
  boolean startsDeclaration(int start) {
    int index = afterAnnotations(start);
    return switch (tokens.type(index)) {
      case ABSTRACT, PARTIAL, CLASS, STRUCT, ENUM, INTERFACE, EXTERN, MIGRATION, SCHEMA, PACKAGE ->
          tokens.isName(index + 1);
      case EXTEND -> tokens.isName(index + 1) && tokens.type(index + 2) == OPEN_BRACE;
      default -> false;
    };
  }

  boolean startsRemoval(int start) {
    int index = afterAnnotations(start);
    return tokens.type(index) == REMOVED && tokens.isName(index + 1);
  }

  int afterAnnotations(int start) {
    int index = start;
    // The count is limited so that looking ahead from every token of a broken file stays quick.
    for (int count = 0; count < 16 && tokens.type(index) == AT; count++) {
      index += 2;
      if (tokens.type(index) == OPEN_PAREN) {
        do {
          index++;
        } while (tokens.type(index) == STRING || tokens.type(index) == COMMA);
        index++;
      }
    }
    return index;
  }

  /** The names outside braces in a range of tokens. */
  List<String> names(int from, int to) {
    List<String> names = new ArrayList<>();
    for (int index = from; index < to; index = skip(index)) {
      if (tokens.isName(index)) {
        names.add(tokens.text(index));
      }
    }
    return names;
  }

  /** The index after a token, or after the pair of braces that it opens. */
  private int skip(int index) {
    return Math.max(index, tokens.closingBrace(index)) + 1;
  }
}
