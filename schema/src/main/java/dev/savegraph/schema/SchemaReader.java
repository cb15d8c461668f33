package dev.savegraph.schema;

import dev.savegraph.schema.check.SchemaChecker;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.extension.TargetLanguage;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.FileParser;
import dev.savegraph.schema.syntax.SyntaxTree;
import java.util.Comparator;
import java.util.List;

/** The entry point of the front end: reads the files of one schema, whose order does not matter. */
public final class SchemaReader {
  private SchemaReader() {}

  /**
   * Parses and checks the sources. Whatever they hold, it returns all that can be known about them.
   *
   * @param targets the languages whose annotations the schema may use
   */
  public static SchemaAnalysis analyze(
      List<Source> sources, List<? extends TargetLanguage> targets) {
    DiagnosticCollector problems = new DiagnosticCollector();
    List<SyntaxTree.File> files =
        sources.stream()
            .sorted(Comparator.comparing(Source::name).thenComparing(Source::text))
            .map(source -> FileParser.parse(source, problems))
            .toList();
    CheckedSchema schema = SchemaChecker.check(files, targets, problems);
    return new SchemaAnalysis(files, problems.inOrder(), schema);
  }

  /**
   * Reads a schema that uses the annotations of no target.
   *
   * @throws SchemaException with every independent error, in the order of the text
   */
  public static CheckedSchema read(List<Source> sources) throws SchemaException {
    return analyze(sources, List.of()).checked();
  }
}
