package dev.savegraph.schema.syntax;

import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a file says, before any name in it is looked up. */
public final class SyntaxTree {
  private SyntaxTree() {}

  /**
   * One file. It has every line that could be parsed, whatever is wrong with the others.
   *
   * @param packageLine the name of its package, with the span of the whole line
   * @param comments all of them, in the order of the text
   * @param unread the words of what a syntax error made the parser skip, which it may have declared
   * @param isCutShort whether the parser gave up, so that the rest may declare anything
   */
  public record File(
      Source source,
      @Nullable Word packageLine,
      List<SchemaLine> schemaLines,
      List<Head> migrations,
      List<Decl> declarations,
      List<Comment> comments,
      List<String> unread,
      boolean isCutShort) {
    /** Empty if the file names no package. */
    public String packageName() {
      return packageLine == null ? "" : packageLine.text();
    }
  }

  /** A comment. Its span includes its slashes and stars, but not the end of its line. */
  public record Comment(Style style, Span span) {
    /** A comment starts with three slashes, with two, or with a slash and a star. */
    public enum Style {
      DOC,
      LINE,
      BLOCK
    }
  }

  /**
   * An annotation as written. Its arguments have their escapes replaced, and the spans of their
   * quoted text.
   */
  public record AnnotationUse(Word name, List<Word> arguments, Span extent) {}

  /** A name, or the text of an annotation's argument. */
  public record Word(String text, Span span) {
    public static List<String> texts(List<Word> words) {
      return words.isEmpty() ? List.of() : words.stream().map(Word::text).toList();
    }

    /** The text as messages quote it. */
    @Override
    public String toString() {
      return DiagnosticCollector.quote(text);
    }
  }

  /**
   * What everything with a name has.
   *
   * @param extent the whole declaration, from its first annotation to the end of its line or body
   */
  public record Head(
      SymbolKind kind, Word name, String doc, List<AnnotationUse> annotations, Span extent) {
    /** The annotation that lists former names. */
    public static final String WAS = "was";

    public List<Word> formerNames() {
      return arguments(WAS);
    }

    /** The arguments of all uses of an annotation. */
    public List<Word> arguments(String annotation) {
      return annotations.stream()
          .filter(use -> use.name().text().equals(annotation))
          .flatMap(use -> use.arguments().stream())
          .toList();
    }
  }

  /** The line {@code schema Name version N;}. That of an add-on also names what it extends. */
  public record SchemaLine(Head head, Value version, @Nullable Word base) {}

  /**
   * A type, an extern, an extension or a top-level {@code removed} line.
   *
   * @param listed the parents of a class, or the parameters of an extern
   * @param storedAs the right side of an extern
   * @param isDamaged whether a syntax error may have hidden a member
   */
  public record Decl(
      Head head,
      boolean isAbstract,
      boolean isPartial,
      List<Word> listed,
      @Nullable TypeUse storedAs,
      List<Member> members,
      boolean isDamaged) {
    public String name() {
      return head.name().text();
    }

    public Span span() {
      return head.name().span();
    }

    public SymbolKind kind() {
      return head.kind();
    }

    public <T extends Member> List<T> members(Class<T> kind) {
      return members.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** This declaration with a body that ends at the index {@code end} of the text. */
    Decl withBody(List<Member> body, int end, boolean damaged) {
      Span extent = head.extent().source().span(head.extent().start(), end);
      Head whole = new Head(kind(), head.name(), head.doc(), head.annotations(), extent);
      return new Decl(whole, isAbstract, isPartial, listed, storedAs, body, damaged);
    }

    /** As in "struct `Vec3`". */
    @Override
    public String toString() {
      return kind().word() + " " + head.name();
    }
  }

  /** What stands in the body of a class, struct or enum. */
  public sealed interface Member {
    Head head();

    default String name() {
      return head().name().text();
    }

    default Span span() {
      return head().name().span();
    }
  }

  /** A field, with its default if it states one. */
  public record FieldLine(Head head, boolean isKey, TypeUse type, @Nullable Value value)
      implements Member {}

  /** A constant of an enum. */
  public record Constant(Head head) implements Member {}

  /** A {@code removed} line in a body. Only that of a constant has a replacement. */
  public record Removal(Head head, @Nullable Word replacement) implements Member {}

  /** A type as written, with the number of question marks after it. */
  public record TypeUse(Word name, List<TypeUse> arguments, int marks, Span span) {}

  /** A value as written. The items of braces are keys and values in turn. */
  public record Value(Form form, Span span, List<Value> items) {
    /** How a value is written. */
    public enum Form {
      NUMBER,
      STRING,
      CHAR,
      WORD,
      BRACKETS,
      BRACES
    }

    public String text() {
      return span.text();
    }

    public boolean is(String word) {
      return form == Form.WORD && text().equals(word);
    }
  }
}
