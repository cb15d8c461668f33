package dev.savegraph.schema.check;

import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.extension.TargetLanguage;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.LiteralParser;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.SchemaLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the checks of the language in their order. */
public final class SchemaChecker {
  private static final int MAX_TYPES = SchemaLimits.MAX_NUMBER - SchemaLimits.FIRST_NUMBER + 1;

  /** A schema that an add-on extends, directly or through another add-on. */
  public record Base(String name, List<SyntaxTree.File> files) {}

  private SchemaChecker() {}

  /**
   * Reports all that is wrong in the files, and returns the model only if there is no error.
   *
   * @param bases the game first; null if one is missing, which has been reported
   */
  public static @Nullable CheckedSchema check(
      List<SyntaxTree.File> files,
      @Nullable List<Base> bases,
      List<? extends TargetLanguage> targets,
      DiagnosticCollector problems) {
    try {
      return checkInOrder(files, bases, targets, problems);
    } catch (DiagnosticCollector.Overflow e) {
      return null;
    }
  }

  private static @Nullable CheckedSchema checkInOrder(
      List<SyntaxTree.File> files,
      @Nullable List<Base> bases,
      List<? extends TargetLanguage> targets,
      DiagnosticCollector problems) {
    files.forEach(new AnnotationCheck(targets, problems)::check);
    // What the parser did not reach may declare any name, so errors about names would be guesses.
    if (files.stream().anyMatch(SyntaxTree.File::isCutShort)) {
      return null;
    }
    String version = checkSchemaLine(files, problems);
    MigrationCheck.check(files, version, problems);
    if (bases == null) {
      return null;
    }
    bases.forEach(base -> base.files().forEach(new AnnotationCheck(targets, problems)::check));
    BaseMerger merged = new BaseMerger(bases, files, problems);
    DeclarationTable declarations = new DeclarationTable(merged.files(), targets, problems);
    merged.reportUnknown(declarations);
    List<Decl> types =
        declarations.all().stream().filter(decl -> decl.kind() != SymbolKind.EXTERN).toList();
    if (types.size() > MAX_TYPES) {
      String message = "the schema has more than " + MAX_TYPES + " types";
      problems.add(DiagnosticCode.TOO_LARGE, types.get(MAX_TYPES).span(), message, null);
    }
    InheritanceCheck inheritance = new InheritanceCheck(declarations, problems);
    FieldCheck fields = new FieldCheck(declarations, inheritance, problems);
    if (version == null || problems.hasErrors()) {
      return null;
    }
    List<String> lineage = bases.stream().map(Base::name).toList();
    CheckedSchema schema =
        new ModelBuilder(inheritance, fields)
            .build(files, lineage, merged, Integer.parseInt(version));
    AddOnBase base = schema.base();
    if (base != null) {
      AddOnCheck.check(schema, base, problems);
    }
    return problems.hasErrors() ? null : schema;
  }

  /** Checks that there is one schema line, and returns its version if that is valid. */
  private static @Nullable String checkSchemaLine(
      List<SyntaxTree.File> files, DiagnosticCollector problems) {
    List<SchemaLine> lines = files.stream().flatMap(file -> file.schemaLines().stream()).toList();
    if (lines.isEmpty()) {
      // What a syntax error hides may be the schema line.
      if (files.stream().allMatch(file -> file.unread().isEmpty())) {
        problems.add(
            DiagnosticCode.MISSING_SCHEMA,
            files.isEmpty() ? null : files.get(0).source().span(0, 0),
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
