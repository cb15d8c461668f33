package dev.savegraph.derive;

import dev.savegraph.grammar.SaveLexer;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * Writes what was derived into a schema file. It only inserts text, so the user's edits and
 * comments survive.
 */
final class SchemaEditor {
  private static final int LINE_WIDTH = 100;
  private static final Set<Integer> ENDS = Set.of(SaveLexer.CLOSE_BRACE, SaveLexer.SEMICOLON);

  private final Source source;
  private final List<? extends Token> tokens;
  private final Map<Integer, Integer> tokenAt = new HashMap<>();
  private final TreeMap<Integer, String> insertions = new TreeMap<>();
  private final StringBuilder appended = new StringBuilder();

  SchemaEditor(Source source) {
    this.source = source;
    // ANTLR counts code points, so each that takes two chars is replaced by two that take one.
    String text = source.text().replaceAll("[^\\x{0}-\\x{FFFF}]", "__");
    tokens =
        new SaveLexer(CharStreams.fromString(text))
            .getAllTokens().stream()
                .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
                .toList();
    for (int i = 0; i < tokens.size(); i++) {
      tokenAt.put(tokens.get(i).getStartIndex(), i);
    }
  }

  /** Adds a paragraph at the end of the file. */
  void append(String paragraph) {
    appended.append('\n').append(paragraph).append('\n');
  }

  /** What {@code @java} calls a class. An anonymous or local one has only its binary name. */
  static String javaName(Class<?> type) {
    return Objects.requireNonNullElse(type.getCanonicalName(), type.getName());
  }

  void declare(DerivedType derived) {
    String java = "@java(\"" + javaName(derived.java) + "\")";
    List<String> annotations = new ArrayList<>(List.of(java));
    derived.addedAnnotations.forEach((name, words) -> annotations.add("@" + name + quoted(words)));
    String keyword = derived.kind.name().toLowerCase(Locale.ROOT);

    String head = (derived.isAbstract ? "abstract " : "") + keyword + " " + derived.name;
    String rest =
        switch (derived.kind) {
          case INTERFACE -> ";";
          case EXTERN -> list("<", derived.parameters, ">") + " = " + derived.storedAs + ";";
          case CLASS, STRUCT, ENUM -> list(" : ", derived.addedParents, "") + body(derived, head);
        };
    String line = String.join(" ", annotations);
    append(
        (line.length() > LINE_WIDTH ? String.join("\n", annotations) : line) + "\n" + head + rest);
  }

  private static String body(DerivedType derived, String head) {
    String oneLine = list(" { ", derived.added.values(), " }");
    if (derived.kind == DerivedType.Kind.ENUM && head.length() + oneLine.length() <= LINE_WIDTH) {
      return oneLine;
    }
    return derived.added.isEmpty() ? " {}" : " {\n" + lines(derived, "  ") + "}";
  }

  private static String lines(DerivedType derived, String indent) {
    String end = derived.kind == DerivedType.Kind.ENUM ? ",\n" : "\n";
    return derived.added.values().stream().map(m -> indent + m + end).collect(Collectors.joining());
  }

  private static String quoted(List<String> arguments) {
    return list("(", arguments.stream().map(each -> '"' + each + '"').toList(), ")");
  }

  private static String list(String before, Collection<String> items, String after) {
    return items.isEmpty() ? "" : before + String.join(", ", items) + after;
  }

  /** Adds to the declaration of a class, struct or enum whose name is at {@code name}. */
  void extend(DerivedType derived, Span name) {
    int nameAt = Objects.requireNonNull(tokenAt.get(name.start()));
    int open = nameAt;
    while (type(open) != SaveLexer.OPEN_BRACE) {
      open++;
    }
    derived.addedAnnotations.forEach((word, arguments) -> annotate(nameAt, word, arguments));
    insert(end(open - 1), list(open == nameAt + 1 ? " : " : ", ", derived.addedParents, ""));
    if (!derived.added.isEmpty()) {
      addMembers(derived, open);
    }
  }

  /** Gives more arguments to an annotation of the declaration, or adds it. */
  private void annotate(int nameAt, String word, List<String> arguments) {
    int first = nameAt - 1;
    while (type(first - 1) == SaveLexer.ABSTRACT || type(first - 1) == SaveLexer.PARTIAL) {
      first--;
    }
    // Only a declaration before this one has a brace or a semicolon.
    for (int at = first - 1; at > 0 && !ENDS.contains(type(at)); at--) {
      if (text(at - 1).equals("@") && text(at).equals(word)) {
        boolean isBare = !text(at + 1).equals("(");
        while (!isBare && !text(at + 1).equals(")")) {
          at++;
        }
        insert(
            end(at), isBare ? quoted(arguments) : ", \"" + String.join("\", \"", arguments) + '"');
        return;
      }
    }
    String annotation = "@" + word + quoted(arguments);
    insert(tokens.get(first).getStartIndex(), annotation + (startsLine(first) ? "\n" : " "));
  }

  private String text(int token) {
    return tokens.get(token).getText();
  }

  private void addMembers(DerivedType derived, int open) {
    int close = open;
    for (int depth = 1; depth > 0; ) {
      close++;
      depth += type(close) == SaveLexer.OPEN_BRACE ? 1 : 0;
      depth -= type(close) == SaveLexer.CLOSE_BRACE ? 1 : 0;
    }
    boolean isEnum = derived.kind == DerivedType.Kind.ENUM;
    if (isEnum && type(close - 1) != SaveLexer.COMMA && type(close - 1) != SaveLexer.SEMICOLON) {
      insert(end(close - 1), ",");
    }
    if (startsLine(close)) {
      String indent = close > open + 1 && startsLine(open + 1) ? before(open + 1) : "  ";
      insert(source.line(tokens.get(close).getLine()).start(), lines(derived, indent));
    } else {
      String members = " " + String.join(isEnum ? ", " : " ", derived.added.values());
      boolean isTight = end(close - 1) == tokens.get(close).getStartIndex();
      insert(end(close - 1), members + (isTight ? " " : ""));
    }
  }

  private int type(int token) {
    return token < 0 ? Token.INVALID_TYPE : tokens.get(token).getType();
  }

  private int end(int token) {
    return tokens.get(token).getStopIndex() + 1;
  }

  /** What stands on a token's line before it. */
  private String before(int token) {
    Token found = tokens.get(token);
    return source.text().substring(source.line(found.getLine()).start(), found.getStartIndex());
  }

  private boolean startsLine(int token) {
    return before(token).isBlank();
  }

  private void insert(int position, String text) {
    insertions.merge(position, text, String::concat);
  }

  Source result() {
    StringBuilder text = new StringBuilder(source.text());
    insertions.descendingMap().forEach(text::insert);
    if (!appended.isEmpty() && !source.text().endsWith("\n")) {
      text.append('\n');
    }
    return new Source(source.name(), text.append(appended).toString());
  }
}
