package dev.savegraph.schema.syntax;

import dev.savegraph.schema.check.AnnotationCheck;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.source.Span;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file says, before any name in it is looked up. */
public final class SyntaxTree {
  private SyntaxTree() {}

  /** What a name is declared as. */
  public enum Kind {
    SCHEMA,
    CLASS,
    STRUCT,
    ENUM,
    INTERFACE,
    EXTERN,
    FIELD,
    CONSTANT,
    REMOVED;

    public String word() {
      return this == REMOVED ? "`removed` line" : name().toLowerCase(Locale.ROOT);
    }

    public String withArticle() {
      return (this == ENUM || this == INTERFACE || this == EXTERN ? "an " : "a ") + word();
    }
  }

  /**
   * @param unread the words of what a syntax error made the parser skip, which it may have declared
   * @param isCutShort whether the parser gave up, so that the rest may declare anything
   */
  public record File(
      String javaPackage,
      List<SchemaLine> schemaLines,
      List<Decl> declarations,
      List<String> unread,
      boolean isCutShort) {}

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

  /** What everything with a name has. */
  public record Head(Kind kind, Word name, String doc, Map<String, List<Word>> annotations) {
    public List<Word> formerNames() {
      return annotations.getOrDefault(AnnotationCheck.WAS.word(), List.of());
    }
  }

  /** The line {@code schema Name version N;}. */
  public record SchemaLine(Head head, Value version) {}

  /**
   * A type, an extern or a top-level {@code removed} line.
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

    public Kind kind() {
      return head.kind();
    }

    public <T extends Member> List<T> members(Class<T> kind) {
      return members.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    Decl withBody(List<Member> body, boolean damaged) {
      return new Decl(head, isAbstract, isPartial, listed, storedAs, body, damaged);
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
