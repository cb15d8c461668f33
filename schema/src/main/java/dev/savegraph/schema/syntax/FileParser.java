package dev.savegraph.schema.syntax;

import static dev.savegraph.grammar.SaveLexer.CLOSE_BRACE;
import static dev.savegraph.grammar.SaveLexer.COMMA;
import static dev.savegraph.grammar.SaveLexer.EQUALS;
import static dev.savegraph.grammar.SaveLexer.OPEN_BRACE;
import static dev.savegraph.grammar.SaveLexer.OPEN_PAREN;
import static dev.savegraph.grammar.SaveLexer.SEMICOLON;
import static dev.savegraph.grammar.SaveLexer.UNCLOSED_COMMENT;
import static org.antlr.v4.runtime.Token.EOF;

import dev.savegraph.grammar.SaveParser;
import dev.savegraph.grammar.SaveParser.ConstantContext;
import dev.savegraph.grammar.SaveParser.StatementContext;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Member;
import dev.savegraph.schema.syntax.SyntaxTree.SchemaLine;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Parses one file, a statement or member at a time, so that a mistake costs one error and hides
 * only the line that has it.
 */
public final class FileParser {
  /** Rules within rules: more than any allowed type or value needs, and safe on a small stack. */
  private static final int MAX_DEPTH = 100;

  private final Tokens tokens;
  private final TokenStream input;
  private final SaveParser parser;
  private final ErrorRecovery recovery;
  private final SyntaxErrors errors;
  private final SyntaxTreeBuilder builder;
  private final DiagnosticCollector problems;

  private final List<SchemaLine> schemaLines = new ArrayList<>();
  private final List<SyntaxTree.Head> migrations = new ArrayList<>();
  private final List<Decl> declarations = new ArrayList<>();
  private final List<String> unread = new ArrayList<>();
  private @Nullable Word packageLine;
  private boolean isCutShort;

  private FileParser(Tokens tokens, DiagnosticCollector problems) {
    this.tokens = tokens;
    this.problems = problems;
    input = tokens.stream();
    recovery = new ErrorRecovery(tokens);
    errors = new SyntaxErrors(tokens, recovery);
    builder = new SyntaxTreeBuilder(tokens, problems);
    parser = new SaveParser(input);
    parser.removeErrorListeners();
    parser.setErrorHandler(new StopAtFirstError());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
  }

  /** Reports the syntax errors of a file, and returns all that they leave readable. */
  public static SyntaxTree.File parse(Source source, DiagnosticCollector problems) {
    return new FileParser(new Tokens(source), problems).file(source);
  }

  private SyntaxTree.File file(Source source) {
    try {
      if (tokens.isComplete()) {
        statements();
      } else {
        isCutShort = true;
        problems.add(
            DiagnosticCode.TOO_LARGE,
            source.span(0, 0),
            "the file has more than " + Tokens.MAX + " words and signs",
            "split it into several files");
      }
    } catch (DiagnosticCollector.Overflow e) {
      isCutShort = true;
    }
    return new SyntaxTree.File(
        source,
        packageLine,
        schemaLines,
        migrations,
        declarations,
        tokens.comments(),
        unread,
        isCutShort);
  }

  private void statements() {
    while (next() != EOF) {
      // A semicolon after a closing brace is a habit from C++, and does no harm.
      if (next() == SEMICOLON) {
        input.consume();
        continue;
      }
      StatementContext statement = attempt(parser::statement, null);
      if (statement != null) {
        add(statement);
      }
    }
    isCutShort |= tokens.type(input.index() - 1) == UNCLOSED_COMMENT;
  }

  private void add(StatementContext statement) {
    if (statement.schemaLine() != null) {
      schemaLines.add(builder.schemaLine(statement.schemaLine()));
    } else if (statement.migrationLine() != null) {
      migrations.add(builder.migration(statement));
    } else if (statement.packageLine() != null) {
      Word name = builder.packageName(statement.packageLine());
      if (packageLine == null) {
        packageLine = name;
      } else {
        problems.repeated("the package of this file", name.span(), packageLine.span());
      }
    } else {
      Decl head = builder.declaration(statement);
      declarations.add(statement.stop.getType() == OPEN_BRACE ? withBody(head) : head);
    }
  }

  private Decl withBody(Decl owner) {
    int open = input.index() - 1;
    boolean isClosed = tokens.closingBrace(open) >= 0;
    List<Member> members = new ArrayList<>();
    boolean isDamaged = false;
    boolean lastFailed = false;
    while (next() != CLOSE_BRACE) {
      int start = input.index();
      boolean isDeclaration = recovery.startsDeclaration(start);
      if (next() == EOF || (isDeclaration && !isClosed)) {
        // An unclosed text or comment takes the brace with it.
        if (!lastFailed) {
          problems.add(
              errors
                  .expected("`}`", start, true, null)
                  .withRelated(tokens.span(open, open), owner + " starts here"));
        }
        return owner.withBody(members, tokens.after(start - 1).end(), true);
      }
      if (isDeclaration) {
        skipNestedDeclaration(owner);
        isDamaged = true;
        continue;
      }
      Member member = owner.kind() == SymbolKind.ENUM ? constant() : field(owner);
      lastFailed = member == null;
      isDamaged |= lastFailed;
      if (member != null) {
        members.add(member);
      }
    }
    input.consume();
    return owner.withBody(members, tokens.after(input.index() - 1).end(), isDamaged);
  }

  private void skipNestedDeclaration(Decl owner) {
    int start = input.index();
    int keyword = recovery.afterAnnotations(start);
    problems.add(
        DiagnosticCode.SYNTAX,
        tokens.span(keyword, keyword + 1),
        "this cannot be declared inside " + owner,
        "move it to the top level");
    int end = recovery.afterDeclaration(start);
    unread.addAll(recovery.names(start, end));
    input.seek(tokens.type(end) == SEMICOLON ? end + 1 : end);
  }

  private @Nullable Member field(Decl owner) {
    SaveParser.MemberContext member = attempt(parser::member, owner.kind());
    return member == null ? null : builder.member(member);
  }

  private @Nullable Member constant() {
    ConstantContext constant = attempt(parser::constant, SymbolKind.ENUM);
    if (constant == null) {
      return null;
    }
    int index = input.index();
    boolean isSeparated =
        constant.stop.getType() == COMMA
            || constant.stop.getType() == SEMICOLON
            || constant.removed() != null
            || next() == CLOSE_BRACE
            || next() == EOF
            || recovery.startsRemoval(index)
            || recovery.startsDeclaration(index);
    if (isSeparated) {
      return builder.constant(constant);
    }
    boolean hasValue = next() == EQUALS || next() == OPEN_PAREN;
    String hint = hasValue ? "a constant is only a name; the lock gives it a number" : null;
    problems.add(errors.expected("`,` or `}`", index, true, hint));
    input.seek(recovery.nextMember(index, index, true));
    return null;
  }

  /** Parses one rule, or reports why it fails and skips it. */
  private <T> @Nullable T attempt(Supplier<T> rule, @Nullable SymbolKind within) {
    int start = input.index();
    try {
      return rule.get();
    } catch (ParseCancellationException e) {
      int error = input.index();
      if (e.getCause() instanceof RecognitionException failure) {
        error = failure.getOffendingToken().getTokenIndex();
        problems.add(errors.explain(failure, start, within));
      } else {
        problems.add(NestingLimit.exceeded(tokens.span(error, error), "this"));
      }
      int end =
          within == null
              ? recovery.nextStatement(start, error)
              : recovery.nextMember(start, error, within == SymbolKind.ENUM);
      if (within == null) {
        unread.addAll(recovery.names(start, end));
      }
      input.seek(end);
      return null;
    }
  }

  private int next() {
    return tokens.type(input.index());
  }

  private static final class StopAtFirstError extends BailErrorStrategy {
    /** The parser calls this before every choice, so also before it goes a level deeper. */
    @Override
    public void sync(Parser recognizer) {
      if (recognizer.getContext().depth() > MAX_DEPTH) {
        throw new ParseCancellationException();
      }
    }

    @Override
    public void reportError(Parser recognizer, RecognitionException e) {
      // SyntaxErrors words the message.
    }
  }
}
