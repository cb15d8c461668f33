package dev.savegraph.schema;

import dev.savegraph.schema.check.SchemaChecker;
import dev.savegraph.schema.check.SchemaChecker.Base;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.extension.TargetLanguage;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.FileParser;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.SchemaLine;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
    return analyze(sources, targets, BaseSources.NONE);
  }

  /** The same for a schema that may be an add-on. Any other never asks {@code baseSources}. */
  public static SchemaAnalysis analyze(
      List<Source> sources, List<? extends TargetLanguage> targets, BaseSources baseSources) {
    DiagnosticCollector problems = new DiagnosticCollector();
    List<SyntaxTree.File> files = parse(sources, problems);
    List<Base> bases = new ArrayList<>();
    List<Diagnostic> diagnostics = new ArrayList<>();
    try {
      addBases(files, baseSources, bases, problems);
    } catch (SchemaException e) {
      diagnostics.addAll(e.diagnostics());
    }
    CheckedSchema schema =
        SchemaChecker.check(files, diagnostics.isEmpty() ? bases : null, targets, problems);
    UnaryOperator<String> asWritten = AddOnBase.asWritten(bases.stream().map(Base::name).toList());
    problems.inOrder().forEach(problem -> diagnostics.add(problem.reworded(asWritten)));
    List<SyntaxTree.File> baseFiles = new ArrayList<>();
    bases.forEach(base -> baseFiles.addAll(0, base.files()));
    return new SchemaAnalysis(files, baseFiles, diagnostics, schema);
  }

  /** The name of the schema that these files declare, whatever else is wrong with them. */
  public static @Nullable String nameOf(List<Source> sources) {
    SchemaLine line = schemaLine(parse(sources, new DiagnosticCollector()));
    return line == null ? null : line.head().name().text();
  }

  private static List<SyntaxTree.File> parse(List<Source> sources, DiagnosticCollector problems) {
    return sources.stream()
        .sorted(Comparator.comparing(Source::name).thenComparing(Source::text))
        .map(source -> FileParser.parse(source, problems))
        .toList();
  }

  private static @Nullable SchemaLine schemaLine(List<SyntaxTree.File> files) {
    return files.stream().flatMap(file -> file.schemaLines().stream()).findFirst().orElse(null);
  }

  /** Follows {@code extends} from schema to schema, and lists them with the game first. */
  private static void addBases(
      List<SyntaxTree.File> files,
      BaseSources baseSources,
      List<Base> bases,
      DiagnosticCollector problems)
      throws SchemaException {
    Set<String> seen = new LinkedHashSet<>();
    for (SchemaLine line = schemaLine(files); line != null && line.base() != null; ) {
      Word base = line.base();
      seen.add(line.head().name().text());
      if (seen.contains(base.text())) {
        String path = String.join(" -> ", seen) + " -> " + base.text();
        throw new SchemaException(
            DiagnosticCode.CYCLE.at(base.span(), "schema " + base + " extends itself: " + path));
      }
      List<SyntaxTree.File> found = parse(baseSources.find(base.text()), problems);
      if (found.isEmpty()) {
        throw new SchemaException(
            DiagnosticCode.UNKNOWN_BASE
                .at(base.span(), "the schema " + base + " is not found")
                .withHint(
                    "give its folder, or a jar or class folder that was built with it, as `--base PATH`;\n"
                        + "in a build, add that jar to the dependencies"));
      }
      bases.add(0, new Base(base.text(), found));
      line = schemaLine(found);
    }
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
