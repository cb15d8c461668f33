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
import dev.savegraph.schema.check.AnnotationCheck;
import dev.savegraph.schema.check.NameScope;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Kind;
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
    return new SyntaxTree.SchemaLine(head(Kind.SCHEMA, line.name(), line), version);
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
      head = head(Kind.STRUCT, statement.structHead().name(), statement);
    } else if (statement.enumHead() != null) {
      head = head(Kind.ENUM, statement.enumHead().name(), statement);
    } else if (statement.interfaceLine() != null) {
      head = head(Kind.INTERFACE, statement.interfaceLine().name(), statement);
    } else {
      head = removal(statement.removed(), statement).head();
    }
    return new Decl(head, false, false, List.of(), null, List.of(), false);
  }

  private Decl classHead(ClassHeadContext rule, StatementContext statement) {
    Head head = head(Kind.CLASS, rule.name(), statement);
    boolean isPartial = hasModifier(rule.PARTIAL());
    if (isPartial && head.annotations().containsKey(AnnotationCheck.JAVA.word())) {
      problems.add(
          DiagnosticCode.INVALID_ANNOTATION,
          tokens.span(rule.PARTIAL(0).getSymbol()),
          "a class with `@java` cannot be `partial`",
          "`@java` binds an existing class and `partial` generates a base class; keep one");
    }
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
    Head head = head(Kind.EXTERN, rule.name(), statement);
    // An annotation that was refused may be a misspelled `@java`.
    boolean allAccepted = statement.annotation().size() == head.annotations().size();
    if (allAccepted && !head.annotations().containsKey(AnnotationCheck.JAVA.word())) {
      problems.add(
          DiagnosticCode.MISSING_JAVA_NAME,
          head.name().span(),
          "extern " + head.name() + " does not name its Java type",
          "write "
              + DiagnosticCollector.quote("@java(\"com.example." + head.name().text() + "\")")
              + " before it");
    }
    List<Word> parameters = words(rule.names());
    parameters.forEach(parameter -> NameScope.checkSpelling(parameter, problems));
    return new Decl(head, false, false, parameters, type(rule.type()), List.of(), false);
  }

  Member member(MemberContext member) {
    FieldContext field = member.field();
    if (field == null) {
      return removal(member.removed(), member);
    }
    return new SyntaxTree.FieldLine(
        head(Kind.FIELD, field.name(), member),
        field.KEY() != null,
        type(field.type()),
        field.value() == null ? null : value(field.value()));
  }

  Member constant(ConstantContext constant) {
    return constant.removed() == null
        ? new SyntaxTree.Constant(head(Kind.CONSTANT, constant.name(), constant))
        : removal(constant.removed(), constant);
  }

  private SyntaxTree.Removal removal(RemovedContext rule, ParserRuleContext line) {
    Head head = head(Kind.REMOVED, rule.name(0), line);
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

  private Head head(Kind kind, NameContext name, ParserRuleContext line) {
    List<AnnotationCheck.Use> uses = new ArrayList<>();
    for (AnnotationContext annotation : line.getRuleContexts(AnnotationContext.class)) {
      List<Span> arguments =
          annotation.STRING().stream().map(text -> tokens.span(text.getSymbol())).toList();
      uses.add(new AnnotationCheck.Use(word(annotation.name()), arguments));
    }
    return new Head(
        kind, declared(name), tokens.doc(line), AnnotationCheck.check(uses, kind, problems));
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
    NameScope.checkSpelling(word, problems);
    return word;
  }

  private Word word(NameContext name) {
    Span span = tokens.span(name);
    return new Word(span.text(), span);
  }
}
