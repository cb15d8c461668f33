package dev.savegraph.cli;

import static dev.savegraph.schema.diagnostic.DiagnosticRenderer.printable;

import dev.savegraph.derive.SchemaDeriver;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "derive", description = "Writes or extends a schema from compiled classes.")
final class DeriveCommand extends Subcommand {
  @Parameters(paramLabel = "CLASS", arity = "1..*", description = "A class to save, in full.")
  List<String> roots = new ArrayList<>();

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "CP",
      required = true,
      description = "Folders and jars, as for java.")
  String classPath = "";

  @Option(
      names = "--name",
      paramLabel = "SCHEMA",
      required = true,
      description = "The schema's name.")
  String name = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder of the schema's files.")
  Path folder = Path.of("");

  @Option(
      names = "--ignore",
      paramLabel = "NAME",
      split = ",",
      description = "A member (Node.sprite), class or package (com.acme.ui.*) to leave out.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--extern",
      paramLabel = "CLASS",
      split = ",",
      description = "A class to save through an adapter, not by its fields.")
  List<String> externs = new ArrayList<>();

  @Override
  public Integer call() throws IOException, SchemaException {
    List<Path> entries = ClassPathOption.entries(classPath, folder.getFileSystem());
    SchemaDeriver.Result result =
        SchemaDeriver.derive(
            new SchemaDeriver.Request(entries, name, roots, ignored, externs, folder));
    result.summary().forEach(out()::println);
    out().flush();
    result.problems().forEach(problem -> err().println("error: " + printable(problem)));
    return result.problems().isEmpty() ? OK : FAILED;
  }
}
