package dev.savegraph.schema.syntax;

import static java.util.stream.Collectors.joining;

import dev.savegraph.grammar.SaveLexer;
import dev.savegraph.grammar.SaveParser.AnnotationContext;
import dev.savegraph.grammar.SaveParser.ClassHeadContext;
import dev.savegraph.grammar.SaveParser.ConstantContext;
import dev.savegraph.grammar.SaveParser.EntryContext;
import dev.savegraph.grammar.SaveParser.ExternLineContext;
import dev.savegraph.grammar.SaveParser.FieldContext;
import dev.savegraph.grammar.SaveParser.MemberContext;
import dev.savegraph.grammar.SaveParser.NameContext;
import dev.savegraph.grammar.SaveParser.NamesContext;
import dev.savegraph.grammar.SaveParser.PackageLineContext;
import dev.savegraph.grammar.SaveParser.RemovedContext;
import dev.savegraph.grammar.SaveParser.SchemaLineContext;
import dev.savegraph.grammar.SaveParser.StatementContext;
import dev.savegraph.grammar.SaveParser.TypeContext;
import dev.savegraph.grammar.SaveParser.ValueContext;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree.AnnotationUse;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Member;
import dev.savegraph.schema.syntax.SyntaxTree.TypeUse;
import dev.savegraph.schema.syntax.SyntaxTree.Value;
import dev.savegraph.schema.syntax.SyntaxTree.Value.Form;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns parse trees into {@link SyntaxTree}, checking what needs no other line. */
final class SyntaxTreeBuilder {
  private final Tokens tokens;
  private final DiagnosticCollector problems;

  SyntaxTreeBuilder(Tokens tokens, DiagnosticCollector problems) {
    this.tokens = tokens;
    this.problems = problems;
  }

  SyntaxTree.SchemaLine schemaLine(SchemaLineContext line) {
    Value version = new Value(Form.NUMBER, tokens.span(line.NUMBER().getSymbol()), List.of());
    Word base = line.EXTENDS() == null ? null : declared(line.name(1));
    return new SyntaxTree.SchemaLine(head(SymbolKind.SCHEMA, line.name(0), line), version, base);
  }

  Head migration(StatementContext statement) {
    return head(SymbolKind.MIGRATION, statement.migrationLine().name(), statement);
  }

  Word packageName(PackageLineContext line) {
    String name = line.name().stream().map(part -> declared(part).text()).collect(joining("."));
    return new Word(name, tokens.span(line));
  }

  /** A declaration without its body. */
  Decl declaration(StatementContext statement) {
    if (statement.classHead() != null) {
      return classHead(statement.classHead(), statement);
    }
    if (statement.externLine() != null) {
      return extern(statement.externLine(), statement);
    }
    Head head;
    if (statement.structHead() != null) {
      head = head(SymbolKind.STRUCT, statement.structHead().name(), statement);
    } else if (statement.enumHead() != null) {
      head = head(SymbolKind.ENUM, statement.enumHead().name(), statement);
    } else if (statement.extendHead() != null) {
      head = head(SymbolKind.EXTENSION, statement.extendHead().name(), statement);
    } else if (statement.interfaceLine() != null) {
      head = head(SymbolKind.INTERFACE, statement.interfaceLine().name(), statement);
    } else {
      head = removal(statement.removed(), statement).head();
    }
    return new Decl(head, false, false, List.of(), null, List.of(), false);
  }

  private Decl classHead(ClassHeadContext rule, StatementContext statement) {
    Head head = head(SymbolKind.CLASS, rule.name(), statement);
    boolean isPartial = hasModifier(rule.PARTIAL());

    return new Decl(
        head, hasModifier(rule.ABSTRACT()), isPartial, words(rule.names()), null, List.of(), false);
  }

  private boolean hasModifier(List<TerminalNode> mentions) {
    if (mentions.size() > 1) {
      problems.repeated(
          DiagnosticCollector.quote(mentions.get(0).getText()),
          tokens.span(mentions.get(1).getSymbol()),
          tokens.span(mentions.get(0).getSymbol()));
    }
    return !mentions.isEmpty();
  }

  private Decl extern(ExternLineContext rule, StatementContext statement) {
    Head head = head(SymbolKind.EXTERN, rule.name(), statement);

    List<Word> parameters = words(rule.names());
    parameters.forEach(this::checkSpelling);
    return new Decl(head, false, false, parameters, type(rule.type()), List.of(), false);
  }

  Member member(MemberContext member) {
    FieldContext field = member.field();
    if (field == null) {
      return removal(member.removed(), member);
    }
    return new SyntaxTree.FieldLine(
        head(SymbolKind.FIELD, field.name(), member),
        field.KEY() != null,
        type(field.type()),
        field.value() == null ? null : value(field.value()));
  }

  Member constant(ConstantContext constant) {
    return constant.removed() == null
        ? new SyntaxTree.Constant(head(SymbolKind.CONSTANT, constant.name(), constant))
        : removal(constant.removed(), constant);
  }

  private SyntaxTree.Removal removal(RemovedContext rule, ParserRuleContext line) {
    Head head = head(SymbolKind.REMOVED, rule.name(0), line);
    Word replacement = rule.ARROW() == null ? null : word(rule.name(1));
    if (replacement != null && !(line instanceof ConstantContext)) {
      problems.add(
          DiagnosticCode.INVALID_REPLACEMENT,
          replacement.span(),
          "only a removed constant has a replacement",
          "to rename, write `@was(\"%s\")` before %s; to drop the data, write `removed %1$s;`"
              .formatted(head.name().text(), replacement));
    }
    return new SyntaxTree.Removal(head, replacement);
  }

  private Head head(SymbolKind kind, NameContext name, ParserRuleContext line) {
    List<AnnotationUse> uses = new ArrayList<>();
    for (AnnotationContext annotation : line.getRuleContexts(AnnotationContext.class)) {
      List<Word> arguments = new ArrayList<>();
      for (TerminalNode quoted : annotation.STRING()) {
        Span span = tokens.span(quoted.getSymbol());
        String text = LiteralParser.unquote(span, problems);
        if (text != null) {
          arguments.add(new Word(text, span));
        }
      }
      // One with a broken argument is left out, or the wrong count would be a second error.
      if (arguments.size() == annotation.STRING().size()) {
        uses.add(new AnnotationUse(word(annotation.name()), arguments, tokens.span(annotation)));
      }
    }
    return new Head(kind, declared(name), tokens.doc(line), uses, tokens.span(line));
  }

  private TypeUse type(TypeContext rule) {
    List<TypeUse> arguments = new ArrayList<>();
    for (TypeContext argument : rule.type()) {
      arguments.add(type(argument));
    }
    return new TypeUse(word(rule.name()), arguments, rule.QUESTION().size(), tokens.span(rule));
  }

  private Value value(ValueContext rule) {
    List<Value> items = new ArrayList<>();
    for (ValueContext item : rule.value()) {
      items.add(value(item));
    }
    for (EntryContext entry : rule.entry()) {
      items.add(value(entry.value(0)));
      items.add(value(entry.value(1)));
    }
    Form form =
        switch (rule.start.getType()) {
          case SaveLexer.NUMBER -> Form.NUMBER;
          case SaveLexer.STRING -> Form.STRING;
          case SaveLexer.CHAR -> Form.CHAR;
          case SaveLexer.OPEN_BRACKET -> Form.BRACKETS;
          case SaveLexer.OPEN_BRACE -> Form.BRACES;
          default -> Form.WORD;
        };
    return new Value(form, tokens.span(rule), items);
  }

  private List<Word> words(@Nullable NamesContext names) {
    return names == null ? List.of() : names.name().stream().map(this::word).toList();
  }

  private Word declared(NameContext name) {
    Word word = word(name);
    checkSpelling(word);
    return word;
  }

  private void checkSpelling(Word name) {
    Diagnostic error = Identifiers.check(name.text(), name.span());
    if (error != null) {
      problems.add(error);
    }
  }

  private Word word(NameContext name) {
    Span span = tokens.span(name);
    return new Word(span.text(), span);
  }
}
