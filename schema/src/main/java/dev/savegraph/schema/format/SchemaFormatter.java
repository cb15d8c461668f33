package dev.savegraph.schema.format;

import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.format.TokenLayout.Role;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.FileParser;
import dev.savegraph.schema.syntax.SyntaxTree.Comment;
import dev.savegraph.schema.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lays out a file in the one style, and changes nothing but white space. A comment starts a line
 * exactly if it did so before, since that decides what a doc comment documents.
 */
public final class SchemaFormatter {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
  private static final String BOM = "\uFEFF";
  private static final int INDENT = 2;
  private static final int CONTINUATION = 4;

  /** A line of the result. A block comment in its code may hold further line ends. */
  private static final class Line {
    final StringBuilder code = new StringBuilder();
    int indent;

    /** The comment that follows the code and runs to the end of the line. */
    String remark = "";

    int width() {
      int start = code.lastIndexOf("\n") + 1;
      return (start == 0 ? indent : 0) + code.codePointCount(start, code.length());
    }
  }

  private final String text;
  private final Tokens tokens;
  private final TokenLayout layout;
  private final List<Line> lines = new ArrayList<>();

  /** The indent of the line on which each bracket opened, by the index of its token. */
  private final Map<Integer, Integer> bracketIndents = new HashMap<>();

  private int nextComment;

  /** The index in the text up to which all has been written. */
  private int written;

  private SchemaFormatter(Source source) {
    text = source.text();
    tokens = new Tokens(source);
    layout = new TokenLayout(tokens);
  }

  /**
   * Formats the content of a file. It keeps a BOM, and ends all lines as the first one ends.
   *
   * @throws SchemaException if the file has syntax errors. No other error matters
   */
  public static String format(String fileName, String content) throws SchemaException {
    Source source = new Source(fileName, content);
    DiagnosticCollector problems = new DiagnosticCollector();
    FileParser.parse(source, problems);
    SchemaException.throwIfErrors(problems.inOrder());
    Matcher lineEnd = LINE_END.matcher(content);
    String formatted = new SchemaFormatter(source).format();
    return (content.startsWith(BOM) ? BOM : "")
        + formatted.replace("\n", lineEnd.find() ? lineEnd.group() : "\n");
  }

  /**
   * The words and signs of a file, with a line for each statement. Neither the comments nor the
   * layout of the file make a difference to it.
   */
  public static String withoutComments(Source source) {
    Tokens tokens = new Tokens(source);
    StringBuilder out = new StringBuilder();
    for (TokenLayout layout = new TokenLayout(tokens); !layout.isDone(); layout.advance()) {
      if (layout.index() > 0) {
        out.append(layout.role() == Role.STATEMENT ? "\n" : layout.hasSpace() ? " " : "");
      }
      out.append(tokens.text(layout.index()));
    }
    return out.append('\n').toString();
  }

  private String format() {
    for (; !layout.isDone(); layout.advance()) {
      writeToken();
    }
    writeComments(text.length(), 0);
    return join();
  }

  private void writeToken() {
    int index = layout.index();
    Span span = tokens.span(index, index);
    Role role = layout.role();
    int outer = bracketIndents.getOrDefault(layout.bracket(), -INDENT);
    boolean continues =
        (role == Role.INNER || role == Role.ITEM) && (layout.bracket() < 0 || layout.isInBody());
    int inner = outer + INDENT + (continues ? CONTINUATION : 0);

    int linesBefore = lines.size();
    boolean followsComment = writeComments(span.start(), inner);
    int breaks = breaksBefore(span.start());
    boolean mustBreak =
        switch (role) {
          case STATEMENT -> true;
          case MEMBER -> isBodySpread();
          case BODY_END -> isBodySpread() && (followsComment || layout.bracket() != index - 1);
          default -> false;
        };
    boolean mayBreak = followsComment || role == Role.ANNOTATED || role == Role.ITEM;
    // A block comment that starts a line stays before what follows it there.
    boolean hasBroken = lines.size() > linesBefore && role != Role.BODY_END;
    if (lines.isEmpty() || (mustBreak && !hasBroken) || (mayBreak && breaks > 0)) {
      startLine(layout.closes() ? outer : inner, breaks > 1 && !layout.closes());
    } else if (followsComment ? !layout.clings() || layout.closes() : layout.hasSpace()) {
      last().code.append(' ');
    }
    last().code.append(span.text());
    written = span.end();
    if (layout.opens()) {
      bracketIndents.put(index, layout.opensBody() ? 0 : last().indent);
    }
  }

  private boolean isBodySpread() {
    int open = layout.bracket();
    return tokens.get(open).getLine() != tokens.get(tokens.closingBrace(open)).getLine();
  }

  /** Writes the comments before an index of the text, and says whether there were any. */
  private boolean writeComments(int end, int indent) {
    List<Comment> comments = tokens.comments();
    int first = nextComment;
    for (; nextComment < comments.size(); nextComment++) {
      Comment comment = comments.get(nextComment);
      if (comment.span().start() >= end) {
        break;
      }
      String words = comment.span().text().stripTrailing();
      int breaks = breaksBefore(comment.span().start());
      if (lines.isEmpty() || breaks > 0) {
        startLine(indent, breaks > 1);
        last().code.append(words);
      } else if (comment.style() == Comment.Style.BLOCK) {
        last().code.append(' ').append(words);
      } else {
        last().remark = words;
      }
      written = comment.span().end();
    }
    return nextComment > first;
  }

  private int breaksBefore(int end) {
    return (int) text.substring(written, end).chars().filter(c -> c == '\n').count();
  }

  private void startLine(int indent, boolean afterBlank) {
    // An empty line is kept between statements, members and comments, and nowhere else.
    Role role = layout.role();
    boolean followsComment =
        nextComment > 0 && tokens.comments().get(nextComment - 1).span().end() == written;
    boolean followsBracket = layout.bracket() >= 0 && layout.bracket() == layout.index() - 1;
    boolean separates = role != Role.INNER && role != Role.ANNOTATED && !followsBracket;
    if (afterBlank && !lines.isEmpty() && (separates || followsComment)) {
      lines.add(new Line());
    }
    lines.add(new Line());
    last().indent = indent;
  }

  private Line last() {
    return lines.get(lines.size() - 1);
  }

  /** Joins the lines, and puts the remarks of neighbouring lines into one column. */
  private String join() {
    StringBuilder out = new StringBuilder();
    int column = 0;
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      out.append(" ".repeat(line.indent)).append(line.code);
      if (line.remark.isEmpty()) {
        column = 0;
      } else {
        column = column > 0 ? column : remarkColumn(i);
        out.append(" ".repeat(column - line.width())).append(line.remark);
      }
      out.append('\n');
    }
    return out.toString();
  }

  private int remarkColumn(int first) {
    int widest = 0;
    for (int i = first; i < lines.size() && !lines.get(i).remark.isEmpty(); i++) {
      widest = Math.max(widest, lines.get(i).width());
    }
    return widest + 1;
  }
}
