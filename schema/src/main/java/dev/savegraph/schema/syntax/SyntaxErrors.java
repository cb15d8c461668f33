package dev.savegraph.schema.syntax;

import static dev.savegraph.grammar.SaveLexer.CLOSE_ANGLE;
import static dev.savegraph.grammar.SaveLexer.CLOSE_BRACE;
import static dev.savegraph.grammar.SaveLexer.CLOSE_BRACKET;
import static dev.savegraph.grammar.SaveLexer.COLON;
import static dev.savegraph.grammar.SaveLexer.COMMA;
import static dev.savegraph.grammar.SaveLexer.DOT;
import static dev.savegraph.grammar.SaveLexer.EQUALS;
import static dev.savegraph.grammar.SaveLexer.KEY;
import static dev.savegraph.grammar.SaveLexer.NAME;
import static dev.savegraph.grammar.SaveLexer.NUMBER;
import static dev.savegraph.grammar.SaveLexer.OPEN_ANGLE;
import static dev.savegraph.grammar.SaveLexer.OPEN_BRACKET;
import static dev.savegraph.grammar.SaveLexer.QUESTION;
import static dev.savegraph.grammar.SaveLexer.REMOVED;
import static dev.savegraph.grammar.SaveLexer.SEMICOLON;
import static dev.savegraph.grammar.SaveLexer.STRAY;
import static dev.savegraph.grammar.SaveLexer.STRING;
import static dev.savegraph.grammar.SaveLexer.UNCLOSED_COMMENT;
import static dev.savegraph.grammar.SaveLexer.UNCLOSED_TEXT;
import static dev.savegraph.grammar.SaveLexer.VOCABULARY;
import static org.antlr.v4.runtime.Token.EOF;

import dev.savegraph.grammar.SaveParser;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.Fix;
import dev.savegraph.schema.diagnostic.NameSuggestions;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with the syntax in the words of the language, and what to write. */
final class SyntaxErrors {
  private static final List<String> KEYWORDS =
      List.of(
          "schema",
          "package",
          "class",
          "abstract",
          "partial",
          "struct",
          "enum",
          "interface",
          "extern",
          "extend",
          "migration",
          "removed");

  private static final Map<Integer, String> EXAMPLES =
      Map.ofEntries(
          Map.entry(SaveParser.RULE_schemaLine, "write it like `schema Town version 1;`"),
          Map.entry(SaveParser.RULE_packageLine, "write it like `package com.example.town;`"),
          Map.entry(
              SaveParser.RULE_classHead,
              "write it like `class Person : Base, Interface { name: string; }`"),
          Map.entry(
              SaveParser.RULE_structHead,
              "write it like `struct Point { x: int32; }`; a struct has no base"),
          Map.entry(
              SaveParser.RULE_extendHead,
              "write it like `extend Person { mana: int32; }`; it adds only fields"),
          Map.entry(SaveParser.RULE_enumHead, "write it like `enum Job { IDLE, FARMER }`"),
          Map.entry(
              SaveParser.RULE_interfaceLine,
              "write it like `interface Task;`; an interface has no fields and no base"),
          Map.entry(SaveParser.RULE_externLine, "write it like `extern Mesh = string;`"),
          Map.entry(SaveParser.RULE_migrationLine, "write it like `migration AgeFromBirth;`"),
          Map.entry(SaveParser.RULE_annotation, "write it like `@was(\"old\", \"older\")`"),
          Map.entry(SaveParser.RULE_field, "write a field like `health: int32 = 100;`"));

  private final Tokens tokens;
  private final ErrorRecovery recovery;

  SyntaxErrors(Tokens tokens, ErrorRecovery recovery) {
    this.tokens = tokens;
    this.recovery = recovery;
  }

  /** Explains the failure of the statement or member that begins at token {@code start}. */
  Diagnostic explain(RecognitionException failure, int start, @Nullable SymbolKind within) {
    int error = failure.getOffendingToken().getTokenIndex();
    int first = recovery.afterAnnotations(start);
    if (within != null && within != SymbolKind.ENUM && error >= first) {
      Diagnostic reversed = typeBeforeName(first);
      if (reversed != null) {
        return reversed;
      }
    }
    String hint = hint(error, first, within);
    if (hint == null && !(tokens.startsLine(error) && expects(failure, SEMICOLON))) {
      hint = example(failure.getCtx());
    }
    Diagnostic problem = expected(wanted(failure, within), error, error > start, hint);
    if (within == null && error == first && tokens.isName(error) && keywordHint(error) == null) {
      return NameSuggestions.suggest(problem, meantKeyword(error));
    }
    boolean endsLine = tokens.startsLine(error) || tokens.type(error) == CLOSE_BRACE;
    return error > start && endsLine && expects(failure, SEMICOLON)
        ? problem.withFixes(Fix.Action.REPLACE.at(tokens.after(error - 1), ";"))
        : problem;
  }

  /**
   * @param isUnfinished whether what is missing belongs to the tokens before
   */
  Diagnostic expected(String wanted, int error, boolean isUnfinished, @Nullable String hint) {
    Span span = tokens.span(error, error);
    int type = tokens.type(error);
    if (type == UNCLOSED_COMMENT) {
      return DiagnosticCode.SYNTAX
          .at(span.source().span(span.start(), span.start() + 2), "this comment never ends")
          .withHint("end it with `*/`");
    }
    if (type == UNCLOSED_TEXT) {
      return DiagnosticCode.SYNTAX
          .at(span, "this text has no closing quote on its line")
          .withHint("end it with `" + span.text().charAt(0) + "`; write a line break as `\\n`");
    }
    if (type == STRAY) {
      return stray(span);
    }
    String found = type == EOF ? "the end of the file" : DiagnosticCollector.quote(span.text());
    boolean pointsBack = isUnfinished && (type == EOF || tokens.startsLine(error));
    return DiagnosticCode.SYNTAX
        .at(pointsBack ? tokens.after(error - 1) : span, "expected " + wanted + ", found " + found)
        .withHint(hint);
  }

  private static Diagnostic stray(Span span) {
    int point = span.text().codePointAt(0);
    String shown =
        DiagnosticCollector.quote(span.text()) + (point < 0x7F ? "" : " (U+%04X)".formatted(point));
    String hint =
        switch (Character.getType(point)) {
          case Character.INITIAL_QUOTE_PUNCTUATION, Character.FINAL_QUOTE_PUNCTUATION ->
              "use straight quotes: `\"`";
          case Character.SPACE_SEPARATOR -> "use an ordinary space";
          case Character.CONTROL, Character.FORMAT -> "it is invisible; delete it";
          default -> point == '#' || point == '/' ? "a comment starts with `//`" : null;
        };
    return DiagnosticCode.SYNTAX.at(span, "unexpected character " + shown).withHint(hint);
  }

  /** Recognizes a field in the order of Java or C#, such as {@code private Person partner;}. */
  private @Nullable Diagnostic typeBeforeName(int first) {
    int start = first;
    boolean isKey = false;
    while (tokens.isName(start + 1)
        && List.of("key", "public", "protected", "private", "final").contains(tokens.text(start))) {
      isKey |= tokens.type(start++) == KEY;
    }
    int end = start;
    while (isPartOfType(end) && (end == start || !tokens.startsLine(end))) {
      end++;
    }
    int name = end - 1;
    if (name <= start
        || !tokens.isName(start)
        || !tokens.isName(name)
        || tokens.type(start) == REMOVED
        || tokens.type(name - 1) == COMMA
        || (tokens.type(end) != SEMICOLON && tokens.type(end) != EQUALS)) {
      return null;
    }
    // `health int32;` only lacks its colon.
    boolean inOrder =
        name == start + 1
            && BuiltinTypes.isReserved(tokens.text(name))
            && !BuiltinTypes.isReserved(tokens.text(start))
            && Character.isLowerCase(tokens.text(start).charAt(0));
    String field =
        inOrder
            ? tokens.text(start) + ": " + tokens.text(name)
            : tokens.text(name) + ": " + respelled(start, name);
    String ending = tokens.type(end) == EQUALS ? " = ...;" : ";";
    String written = (isKey ? "key " : "") + field;
    return DiagnosticCode.SYNTAX
        .at(tokens.span(first, name), "a field is written as its name, a colon and its type")
        .withHint("write " + DiagnosticCollector.quote(written + ending))
        .withReplacement(written);
  }

  private boolean isPartOfType(int index) {
    return switch (tokens.type(index)) {
      case OPEN_ANGLE, CLOSE_ANGLE, COMMA, QUESTION, OPEN_BRACKET, CLOSE_BRACKET -> true;
      default -> tokens.isName(index);
    };
  }

  /** A type of another language in this one's words. */
  private String respelled(int from, int to) {
    StringBuilder type = new StringBuilder();
    int dimensions = 0;
    for (int index = from; index < to; index++) {
      switch (tokens.type(index)) {
        case OPEN_BRACKET -> dimensions++;
        case CLOSE_BRACKET -> {}
        case COMMA -> type.append(", ");
        default -> type.append(BuiltinTypes.respell(tokens.text(index)));
      }
    }
    return "array<".repeat(dimensions) + type + ">".repeat(dimensions);
  }

  private @Nullable String hint(int error, int first, @Nullable SymbolKind within) {
    int type = tokens.type(error);
    if (within == null) {
      return error == first && tokens.isName(error) ? keywordHint(error) : null;
    }
    if (type == OPEN_BRACKET && tokens.type(error + 1) == CLOSE_BRACKET) {
      return "an array is written like `array<int32>`";
    }
    if (type == DOT && tokens.isName(error + 1)) {
      return "write a type without its package, and a constant without its enum";
    }
    return type == COMMA && within != SymbolKind.ENUM && tokens.type(error + 2) == COLON
        ? "each field has its own type and ends with `;`"
        : null;
  }

  private @Nullable String keywordHint(int index) {
    return switch (tokens.text(index)) {
      case "import", "include", "using" -> "there are no imports: all files form one schema";

      case "extends" -> "write it in the schema line: `schema Magic version 1 extends Town;`";

      case "public", "private", "final", "static" ->
          "leave out " + DiagnosticCollector.quote(tokens.text(index));
      case "schema", "package" -> "this line takes no annotation";
      default -> null;
    };
  }

  private @Nullable String meantKeyword(int index) {
    return switch (tokens.text(index)) {
      case "table", "message" -> "class";
      case "record" -> "struct";
      case "namespace" -> "package";
      default -> NameSuggestions.closest(tokens.text(index), KEYWORDS);
    };
  }

  private static @Nullable String example(RuleContext failed) {
    for (RuleContext rule = failed; rule != null; rule = rule.parent) {
      if (EXAMPLES.containsKey(rule.getRuleIndex())) {
        return EXAMPLES.get(rule.getRuleIndex());
      }
    }
    return null;
  }

  private static boolean expects(RecognitionException failure, int type) {
    return failure.getExpectedTokens().contains(type);
  }

  private static String wanted(RecognitionException failure, @Nullable SymbolKind within) {
    RuleContext rule = failure.getCtx();
    if (failure instanceof NoViableAltException choice) {
      if (rule instanceof SaveParser.ValueContext) {
        return "a value";
      }
      if (within == null) {
        return "a declaration";
      }
      if (choice.getStartToken().getTokenIndex() < choice.getOffendingToken().getTokenIndex()) {
        return within == SymbolKind.ENUM ? "`,` or a name" : "`:` or a name";
      }
      return within == SymbolKind.ENUM ? "a constant" : "a field";
    }
    IntervalSet types = failure.getExpectedTokens();
    if (types.contains(NAME)) {
      return rule.parent instanceof SaveParser.TypeContext ? "a type" : "a name";
    }
    int type = types.getMinElement();
    return switch (type) {
      case NUMBER -> "a number";
      case STRING -> "text in double quotes";
      default -> VOCABULARY.getDisplayName(type).replace('\'', '`');
    };
  }
}
