package dev.savegraph.schema.check;

import dev.savegraph.internal.schema.Bounds;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.FileParser;
import dev.savegraph.schema.syntax.LiteralParser;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Kind;
import dev.savegraph.schema.syntax.SyntaxTree.SchemaLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the checks of the language in their order. */
public final class SchemaChecker {
  private static final int MAX_TYPES = Bounds.MAX_NUMBER - Bounds.FIRST_NUMBER + 1;

  private SchemaChecker() {}

  public static @Nullable CheckedSchema check(List<Source> sources, DiagnosticCollector problems) {
    List<SyntaxTree.File> files =
        sources.stream().map(source -> FileParser.parse(source, problems)).toList();
    if (files.stream().anyMatch(SyntaxTree.File::isCutShort)) {
      return null;
    }
    String version = checkSchemaLine(sources, files, problems);
    SymbolTable namespace = new SymbolTable(files, problems);
    List<Decl> types = namespace.all().stream().filter(decl -> decl.kind() != Kind.EXTERN).toList();
    if (types.size() > MAX_TYPES) {
      String message = "the schema has more than " + MAX_TYPES + " types";
      problems.add(DiagnosticCode.TOO_LARGE, types.get(MAX_TYPES).span(), message, null);
    }
    InheritanceCheck hierarchy = new InheritanceCheck(namespace, problems);
    FieldCheck fields = new FieldCheck(namespace, hierarchy, problems);
    return version == null || !problems.isEmpty()
        ? null
        : new ModelBuilder(hierarchy, fields).build(files, Integer.parseInt(version));
  }

  /** Checks that there is one schema line, and returns its version if that is valid. */
  private static @Nullable String checkSchemaLine(
      List<Source> sources, List<SyntaxTree.File> files, DiagnosticCollector problems) {
    List<SchemaLine> lines = files.stream().flatMap(file -> file.schemaLines().stream()).toList();
    if (lines.isEmpty()) {
      // What a syntax error hides may be the schema line.
      if (files.stream().allMatch(file -> file.unread().isEmpty())) {
        problems.add(
            DiagnosticCode.MISSING_SCHEMA,
            sources.isEmpty() ? null : sources.get(0).span(0, 0),
            "no file names the schema",
            "start one file with a line like `schema Town version 1;`");
      }
      return null;
    }
    Span first = lines.get(0).head().name().span();
    for (SchemaLine line : lines.subList(1, lines.size())) {
      problems.add(
          DiagnosticCode.REPEATED
              .at(line.head().name().span(), "the schema is named twice")
              .withHint("all files that are compiled together form one schema; keep one such line")
              .withRelated(first, "first named here"));
    }
    return LiteralParser.unsigned("a version", Integer.SIZE - 1, lines.get(0).version(), problems);
  }
}
