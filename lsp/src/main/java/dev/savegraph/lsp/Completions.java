package dev.savegraph.lsp;

import dev.savegraph.compiler.Backends;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.BuiltinTypes;
import dev.savegraph.schema.syntax.Lexemes;
import dev.savegraph.schema.syntax.SyntaxTree.Comment;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.jspecify.annotations.Nullable;

/**
 * What can be written at a cursor. It goes by the tokens before the cursor, since the line that is
 * being typed is seldom whole enough to be in the syntax tree.
 */
final class Completions {
  private static final List<String> STATEMENTS =
      List.of(
          "abstract",
          "class",
          "enum",
          "extend",
          "extern",
          "interface",
          "migration",
          "package",
          "partial",
          "removed",
          "schema",
          "struct");
  private static final Set<SymbolKind> PARENTS = Set.of(SymbolKind.CLASS, SymbolKind.INTERFACE);
  private static final Set<SymbolKind> TYPES =
      Set.of(
          SymbolKind.CLASS,
          SymbolKind.INTERFACE,
          SymbolKind.STRUCT,
          SymbolKind.ENUM,
          SymbolKind.EXTERN);

  private final Map<String, Decl> types = new LinkedHashMap<>();
  private final Map<String, CompletionItem> items = new LinkedHashMap<>();

  /** The tokens of the current statement up to the cursor or its body, without annotations. */
  private final List<String> statement = new ArrayList<>();

  /** The same for the current member; null outside a body. */
  private @Nullable List<String> member;

  private Completions(AnalyzedSchema schema) {
    schema
        .declarations()
        .filter(decl -> TYPES.contains(decl.kind()))
        .forEach(decl -> types.putIfAbsent(decl.name(), decl));
  }

  static List<CompletionItem> at(Cursor cursor) {
    int start = cursor.word().start();
    List<Span> before =
        Lexemes.of(cursor.source()).stream().takeWhile(token -> token.start() < start).toList();
    Span last = before.isEmpty() ? null : before.get(before.size() - 1);
    if (isInComment(cursor) || (last != null && isInText(last, start))) {
      return List.of();
    }
    Completions completions = new Completions(cursor.schema());
    if (last != null && last.text().equals("@")) {
      completions.addAnnotations();
    } else {
      completions.read(before.stream().map(Span::text).toList());
      completions.addWhatFits();
    }
    return List.copyOf(completions.items.values());
  }

  private static boolean isInComment(Cursor cursor) {
    return cursor.schema().analysis().files().stream()
        .flatMap(file -> file.comments().stream())
        .anyMatch(
            comment ->
                comment.span().touches(cursor.source(), cursor.index())
                    && cursor.index() > comment.span().start()
                    && (comment.style() != Comment.Style.BLOCK
                        || cursor.index() < comment.span().end()));
  }

  /** A string, a number, or a comment that has no end yet. */
  private static boolean isInText(Span token, int index) {
    return token.end() > index
        || (token.end() == index && token.text().matches("(?s)([\"']|/\\*).*"));
  }

  private void read(List<String> tokens) {
    int valueDepth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      boolean endsConstant = token.equals(",") && statement.contains("enum");
      if (token.equals("@")) {
        i = endOfAnnotation(tokens, i);
      } else if (member == null) {
        if (token.equals("{")) {
          member = new ArrayList<>();
        } else if (token.equals(";") || token.equals("}")) {
          statement.clear();
        } else {
          statement.add(token);
        }
      } else if (token.equals(";") || endsConstant) {
        member.clear();
        valueDepth = 0;
      } else if (token.equals("}") && valueDepth == 0) {
        member = null;
        statement.clear();
      } else {
        valueDepth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
        member.add(token);
      }
    }
  }

  private static int endOfAnnotation(List<String> tokens, int at) {
    int end = at + 1;
    if (end + 1 < tokens.size() && tokens.get(end + 1).equals("(")) {
      do {
        end++;
      } while (end + 1 < tokens.size() && tokens.get(end + 1).matches("[\",)].*"));
    }
    return end;
  }

  private void addWhatFits() {
    List<String> line = member == null ? statement : member;
    String last = line.isEmpty() ? "" : line.get(line.size() - 1);
    if (member == null) {
      addInStatement(last);
    } else if (last.equals("->") && statement.size() > 1) {
      addMembers(types.get(statement.get(1)));
    } else if (line.isEmpty()) {
      addKeywords(statement.contains("class") ? List.of("key", "removed") : List.of("removed"));
    } else if (line.contains("=")) {
      addValues(
          line.subList(line.indexOf(":") + 1, line.size()).stream()
              .takeWhile(it -> !it.equals("="))
              .toList());
    } else if (List.of(":", "<", ",").contains(last)) {
      addTypeArgument(line);
    }
  }

  private void addInStatement(String last) {
    if (statement.isEmpty()) {
      addKeywords(STATEMENTS);
    } else if (last.equals("abstract") || last.equals("partial")) {
      addKeywords(List.of("abstract", "class", "partial"));
    } else if (statement.equals(List.of("extend"))) {
      addTypes(Set.of(SymbolKind.CLASS));
    } else if (statement.get(0).equals("schema") && statement.size() % 2 == 0) {
      addKeywords(List.of(statement.size() == 2 ? "version" : "extends"));
    } else if (statement.contains("=") && List.of("=", "<", ",").contains(last)) {
      addTypeArgument(statement);
    } else if (statement.contains(":") && List.of(":", ",").contains(last)) {
      addTypes(PARENTS);
    }
  }

  private void addTypeArgument(List<String> line) {
    if (line.size() > 1
        && line.get(line.size() - 1).equals("<")
        && BuiltinTypes.reference(line.get(line.size() - 2)) != null) {
      addTypes(PARENTS);
    } else {
      addTypes(TYPES);
      addKeywords(BuiltinTypes.names());
    }
  }

  /** Offers the words of every type that a field's type names, at any depth. */
  private void addValues(List<String> type) {
    Deque<String> waiting = new ArrayDeque<>(type);
    Set<String> seen = new HashSet<>();
    while (!waiting.isEmpty()) {
      String part = waiting.pop();
      Decl decl = types.get(part);
      if (!seen.add(part)) {
        continue;
      }
      if (decl == null) {
        addKeywords(
            switch (part) {
              case "bool" -> List.of("true", "false");
              case "float32", "float64" -> List.of("inf", "nan");
              case "?", "weak" -> List.of("null");
              default -> List.of();
            });
      } else if (decl.kind() == SymbolKind.ENUM || decl.kind() == SymbolKind.STRUCT) {
        addMembers(decl);
        for (FieldLine field : decl.members(FieldLine.class)) {
          Lexemes.of(new Source("", field.type().span().text()))
              .forEach(token -> waiting.add(token.text()));
        }
      }
    }
  }

  private void addAnnotations() {
    add(Head.WAS, CompletionItemKind.Property, "@was(\"old\")", "");
    Backends.ALL.stream()
        .flatMap(backend -> backend.annotations().stream())
        .forEach(it -> add(it.name(), CompletionItemKind.Property, it.example(), ""));
  }

  private void addTypes(Set<SymbolKind> kinds) {
    types.values().stream().filter(it -> kinds.contains(it.kind())).forEach(it -> add(it.head()));
  }

  private void addMembers(@Nullable Decl owner) {
    if (owner != null) {
      owner.members().stream()
          .map(Member::head)
          .filter(head -> head.kind() != SymbolKind.REMOVED)
          .forEach(this::add);
    }
  }

  private void addKeywords(List<String> words) {
    words.forEach(word -> add(word, CompletionItemKind.Keyword, "", ""));
  }

  private void add(Head head) {
    CompletionItemKind icon =
        switch (head.kind()) {
          case STRUCT -> CompletionItemKind.Struct;
          case ENUM -> CompletionItemKind.Enum;
          case INTERFACE -> CompletionItemKind.Interface;
          case FIELD -> CompletionItemKind.Field;
          case CONSTANT -> CompletionItemKind.EnumMember;
          default -> CompletionItemKind.Class;
        };
    add(head.name().text(), icon, head.kind().word(), head.doc());
  }

  private void add(String label, CompletionItemKind icon, String detail, String doc) {
    CompletionItem item = new CompletionItem(label);
    item.setKind(icon);
    item.setDetail(detail);
    if (!doc.isEmpty()) {
      item.setDocumentation(doc);
    }
    items.putIfAbsent(label, item);
  }
}
