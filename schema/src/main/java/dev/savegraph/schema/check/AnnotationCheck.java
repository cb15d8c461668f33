package dev.savegraph.schema.check;

import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.NameSuggestions;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.LiteralParser;
import dev.savegraph.schema.syntax.SyntaxTree.Kind;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The annotations that the language knows. One that is added here reaches the back ends through
 * {@link Origin#annotations}.
 */
public enum AnnotationCheck {
  WAS(
      Arguments.NAMES,
      "@was(\"old\", \"older\")",
      Kind.CLASS,
      Kind.STRUCT,
      Kind.ENUM,
      Kind.INTERFACE,
      Kind.FIELD,
      Kind.CONSTANT,
      Kind.REMOVED),
  JAVA(
      Arguments.JAVA_TYPE,
      "@java(\"com.example.Mesh\")",
      Kind.CLASS,
      Kind.STRUCT,
      Kind.ENUM,
      Kind.INTERFACE,
      Kind.EXTERN,
      Kind.FIELD,
      Kind.CONSTANT),
  IGNORE(
      Arguments.JAVA_MEMBERS, "@ignore(\"cache\", \"sprite\")", Kind.CLASS, Kind.STRUCT, Kind.ENUM),
  COPIED(Arguments.NONE, "@copied", Kind.FIELD, Kind.CLASS, Kind.STRUCT, Kind.EXTERN),
  REFILLED(Arguments.NONE, "@refilled", Kind.FIELD),
  UNMODIFIABLE(Arguments.NONE, "@unmodifiable", Kind.FIELD),
  CONSTANTS(
      Arguments.JAVA_MEMBERS, "@constants(\"com.example.Items\")", Kind.CLASS, Kind.INTERFACE),
  DIRECT(Arguments.ALL_OR_MEMBERS, "@direct(\"new\", \"health\")", Kind.CLASS, Kind.STRUCT),
  PACKAGE(Arguments.JAVA_TYPE, "@package(\"com.example\")", Kind.CLASS, Kind.STRUCT);

  /** What stands between the parentheses. */
  private enum Arguments {
    NAMES("one or more names", 1, Integer.MAX_VALUE),
    JAVA_TYPE("one Java name", 1, 1),
    JAVA_MEMBERS("one or more Java names", 1, Integer.MAX_VALUE),
    ALL_OR_MEMBERS("any number of Java names", 0, Integer.MAX_VALUE),
    NONE("no arguments", 0, 0);

    final String description;
    final int least;
    final int most;

    Arguments(String description, int least, int most) {
      this.description = description;
      this.least = least;
      this.most = most;
    }
  }

  /** An annotation as written, with the places of its quoted arguments. */
  public record Use(Word name, List<Span> arguments) {}

  private final Arguments arguments;
  private final String example;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Kind> targets;

  AnnotationCheck(Arguments arguments, String example, Kind... targets) {
    this.arguments = arguments;
    this.example = example;
    this.targets = Set.of(targets);
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The valid arguments of the valid annotations, by name. */
  public static Map<String, List<Word>> check(
      List<Use> uses, Kind target, DiagnosticCollector problems) {
    if (uses.isEmpty()) {
      return Map.of();
    }
    Map<String, List<Word>> found = new HashMap<>();
    Map<AnnotationCheck, Span> firstUses = new HashMap<>();
    for (Use use : uses) {
      AnnotationCheck known = find(use.name(), problems);
      if (known == null || !known.fits(use, target, problems)) {
        continue;
      }
      Span first = firstUses.putIfAbsent(known, use.name().span());
      if (first != null && known.arguments.most <= 1) {
        problems.repeated("`@" + known.word() + "`", use.name().span(), first);
        continue;
      }
      List<Word> words = found.computeIfAbsent(known.word(), name -> new ArrayList<>());
      for (Span span : use.arguments()) {
        String text = LiteralParser.unquote(span, problems);
        if (text != null && known.accepts(new Word(text, span), problems)) {
          words.add(new Word(text, span));
        }
      }
    }
    return found;
  }

  private static @Nullable AnnotationCheck find(Word name, DiagnosticCollector problems) {
    for (AnnotationCheck known : values()) {
      if (known.word().equals(name.text())) {
        return known;
      }
    }
    List<String> all = Arrays.stream(values()).map(known -> "@" + known.word()).toList();
    String written = "@" + name.text();
    problems.add(
        DiagnosticCode.UNKNOWN_ANNOTATION,
        name.span(),
        "unknown annotation " + DiagnosticCollector.quote(written),
        NameSuggestions.closestOrAll(written, all));
    return null;
  }

  private boolean fits(Use use, Kind target, DiagnosticCollector problems) {
    Span span = use.name().span();
    if (!targets.contains(target)) {
      String message = "`@" + word() + "` does not apply to " + target.withArticle();
      problems.add(DiagnosticCode.INVALID_ANNOTATION, span, message, null);
      return false;
    }
    int count = use.arguments().size();
    if (count < arguments.least || count > arguments.most) {
      String message = "`@" + word() + "` takes " + arguments.description;
      problems.add(
          DiagnosticCode.INVALID_ANNOTATION, span, message, "write it like `" + example + "`");
      return false;
    }
    return true;
  }

  private boolean accepts(Word argument, DiagnosticCollector problems) {
    if (arguments == Arguments.NAMES) {
      return NameScope.checkSpelling(argument, problems);
    }
    if (Arrays.stream(argument.text().split("\\.", -1)).allMatch(AnnotationCheck::isJavaIdentifier)
        || (this == DIRECT && argument.text().equals("new(...)"))) {
      return true;
    }
    problems.add(
        DiagnosticCode.INVALID_ANNOTATION,
        argument.span(),
        argument + " is not a Java name",
        "write it like `" + example + "`, without type arguments");
    return false;
  }

  private static boolean isJavaIdentifier(String part) {
    return !part.isEmpty()
        && Character.isJavaIdentifierStart(part.codePointAt(0))
        && part.codePoints()
            .allMatch(
                c -> Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
  }
}
