package dev.savegraph.compiler.java.annotation;

import static dev.savegraph.schema.model.SymbolKind.CLASS;
import static dev.savegraph.schema.model.SymbolKind.CONSTANT;
import static dev.savegraph.schema.model.SymbolKind.ENUM;
import static dev.savegraph.schema.model.SymbolKind.EXTERN;
import static dev.savegraph.schema.model.SymbolKind.FIELD;
import static dev.savegraph.schema.model.SymbolKind.INTERFACE;
import static dev.savegraph.schema.model.SymbolKind.STRUCT;

import dev.savegraph.binding.DirectBinding;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.extension.AnnotationDef;
import dev.savegraph.schema.extension.AnnotationDef.ArgumentRule;
import dev.savegraph.schema.extension.AnnotationDef.Arity;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.type.Declaration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The annotations for Java, most of which bind a schema to existing types. */
public final class JavaAnnotations {
  private static final Arity ONE = new Arity(1, 1, "one Java name");
  private static final Arity SOME = new Arity(1, Integer.MAX_VALUE, "one or more Java names");
  private static final Arity ANY = new Arity(0, Integer.MAX_VALUE, "any number of Java names");

  public static final List<AnnotationDef> ALL =
      List.of(
          withNames(
              "java",
              ONE,
              "\"com.example.Mesh\"",
              CLASS,
              STRUCT,
              ENUM,
              INTERFACE,
              EXTERN,
              FIELD,
              CONSTANT),
          withNames("ignore", SOME, "\"cache\", \"sprite\"", CLASS, STRUCT, ENUM),
          marker("copied", FIELD, CLASS, STRUCT, EXTERN),
          marker("sealed", CLASS, INTERFACE),
          marker("refilled", FIELD),
          marker("unmodifiable", FIELD),
          marker("unordered", FIELD, CLASS),
          withNames("anonymous", SOME, "\"com.example.Node$3\", \"update\"", CLASS),
          withNames("constants", SOME, "\"com.example.Items\"", CLASS, INTERFACE),
          withNames("variables", SOME, "\"com.example.Game.selected\"", CLASS, INTERFACE),
          marker("fixed", CLASS),
          marker("serialized", CLASS),
          withNames("adapter", ONE, "\"com.example.Adapters.MESH\"", CLASS, EXTERN),
          withNames("constructor", SOME, "\"width\", \"height\"", CLASS),
          withNames("renews", SOME, "\"cache\", \"java.util.HashMap\"", CLASS),
          withNames("replaces", SOME, "\"style\"", CLASS),
          withNames("initializes", SOME, "\"sprite\"", CLASS),
          withNames("direct", ANY, "\"new\", \"health\"", CLASS, STRUCT),
          withNames("package", ONE, "\"com.example\"", CLASS, STRUCT));

  private JavaAnnotations() {}

  /** The existing Java type, field or constant that {@code @java} names; null if there is none. */
  public static @Nullable String javaName(Origin origin) {
    return origin.argument("java");
  }

  /** The Java class of an extern, in a schema that has passed {@link #checkTypeNames}. */
  public static String javaName(CheckedSchema schema, ExternDef extern) {
    return Objects.requireNonNull(javaName(schema.origin(extern.name())), extern.name());
  }

  /** Finds the declarations for which it is not clear which Java type they stand for. */
  public static List<Diagnostic> checkTypeNames(CheckedSchema schema) {
    List<Diagnostic> problems = new ArrayList<>();
    for (Declaration type : schema.schema().declarations()) {
      Origin origin = schema.origin(type.name());
      if (origin.isPartial() && javaName(origin) != null) {
        problems.add(
            DiagnosticCode.INVALID_ANNOTATION
                .at(origin.span(), "a class with `@java` cannot be `partial`")
                .withHint(
                    "`@java` binds an existing class and `partial` generates a base class; keep one"));
      }
    }
    for (ExternDef extern : schema.externs()) {
      Origin origin = schema.origin(extern.name());
      if (javaName(origin) == null) {
        String message = "extern `" + extern.name() + "` does not name its Java type";
        problems.add(
            Diagnostic.of("missing-java-name", message, origin.span())
                .withHint("write `@java(\"com.example." + extern.name() + "\")` before it"));
      }
    }
    return problems;
  }

  private static AnnotationDef marker(String name, SymbolKind... appliesTo) {
    return new AnnotationDef(name, "@" + name, Set.of(appliesTo), Arity.NONE, ArgumentRule.ANY);
  }

  private static AnnotationDef withNames(
      String name, Arity arity, String exampleArguments, SymbolKind... appliesTo) {
    String example = "@" + name + "(" + exampleArguments + ")";
    ArgumentRule rule =
        (text, place) -> {
          boolean isConstructor =
              name.equals("direct") && text.equals(DirectBinding.FULL_CONSTRUCTOR);
          if (isConstructor
              || Arrays.stream(text.split("\\.", -1)).allMatch(JavaAnnotations::isIdentifier)) {
            return null;
          }
          return DiagnosticCode.INVALID_ANNOTATION
              .at(place, DiagnosticCollector.quote(text) + " is not a Java name")
              .withHint("write it like `" + example + "`, without type arguments");
        };
    return new AnnotationDef(name, example, Set.of(appliesTo), arity, rule);
  }

  private static boolean isIdentifier(String part) {
    return !part.isEmpty()
        && Character.isJavaIdentifierStart(part.codePointAt(0))
        && part.codePoints()
            .allMatch(
                c -> Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
  }
}
