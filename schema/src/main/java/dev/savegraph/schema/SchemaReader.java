package dev.savegraph.schema;

import dev.savegraph.internal.schema.Bounds;
import dev.savegraph.schema.Syntax.Decl;
import dev.savegraph.schema.Syntax.Kind;
import dev.savegraph.schema.Syntax.SchemaLine;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the files of one schema. */
public final class SchemaReader {
  private static final int MAX_TYPES = Bounds.MAX_NUMBER - Bounds.FIRST_NUMBER + 1;

  private SchemaReader() {}

  /**
   * Parses and checks the sources, whose order does not matter.
   *
   * @throws SchemaException with every independent error, in the order of the text
   */
  public static CheckedSchema read(List<Source> sources) throws SchemaException {
    List<Source> sorted =
        sources.stream()
            .sorted(Comparator.comparing(Source::name).thenComparing(Source::text))
            .toList();
    Problems problems = new Problems();
    List<Diagnostic> diagnostics;
    try {
      CheckedSchema schema = check(sorted, problems);
      if (schema != null) {
        return schema;
      }
      diagnostics = problems.inOrder();
    } catch (Problems.Overflow e) {
      diagnostics = problems.inOrder();
      diagnostics.add(Code.TOO_MANY_ERRORS.at(null, "stopped after " + Problems.MAX + " errors"));
    }
    throw new SchemaException(diagnostics);
  }

  private static @Nullable CheckedSchema check(List<Source> sources, Problems problems) {
    List<Syntax.File> files =
        sources.stream().map(source -> FileParser.parse(source, problems)).toList();
    if (files.stream().anyMatch(Syntax.File::isCutShort)) {
      return null;
    }
    String version = checkSchemaLine(sources, files, problems);
    Namespace namespace = new Namespace(files, problems);
    List<Decl> types = namespace.all().stream().filter(decl -> decl.kind() != Kind.EXTERN).toList();
    if (types.size() > MAX_TYPES) {
      String message = "the schema has more than " + MAX_TYPES + " types";
      problems.add(Code.TOO_LARGE, types.get(MAX_TYPES).span(), message, null);
    }
    Hierarchy hierarchy = new Hierarchy(namespace, problems);
    Fields fields = new Fields(namespace, hierarchy, problems);
    return version == null || !problems.isEmpty()
        ? null
        : new ModelBuilder(hierarchy, fields).build(files, Integer.parseInt(version));
  }

  /** Checks that there is one schema line, and returns its version if that is valid. */
  private static @Nullable String checkSchemaLine(
      List<Source> sources, List<Syntax.File> files, Problems problems) {
    List<SchemaLine> lines = files.stream().flatMap(file -> file.schemaLines().stream()).toList();
    if (lines.isEmpty()) {
      // What a syntax error hides may be the schema line.
      if (files.stream().allMatch(file -> file.unread().isEmpty())) {
        problems.add(
            Code.MISSING_SCHEMA,
            sources.isEmpty() ? null : sources.get(0).span(0, 0),
            "no file names the schema",
            "start one file with a line like `schema Town version 1;`");
      }
      return null;
    }
    Span first = lines.get(0).head().name().span();
    for (SchemaLine line : lines.subList(1, lines.size())) {
      problems.add(
          Code.REPEATED
              .at(line.head().name().span(), "the schema is named twice")
              .withHint("all files that are compiled together form one schema; keep one such line")
              .withRelated(first, "first named here"));
    }
    return Atoms.unsigned("a version", Integer.SIZE - 1, lines.get(0).version(), problems);
  }
}
